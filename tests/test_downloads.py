import csv
import io
import json
from html.parser import HTMLParser

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from corpus.models import Blog
from suggestions.deciding import batches
from suggestions.deciding.decisions import Choice, record
from tests.samples import BAKERY, post
from tests.support import import_posts

KINDS = ["csv", "json", "bookmarks", "redirects"]


def fetch(client, blog, kind):
    return client.get(reverse("download", args=[blog.pk, kind])).getvalue().decode()


def rows(client, blog):
    text = fetch(client, blog, "csv")
    assert text.startswith("\ufeff")
    return {row["id"]: row for row in csv.DictReader(io.StringIO(text[1:]))}


def links(client, blog):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(fetch(client, blog, "bookmarks"))
    assert {tag for tag, _ in found} <= {"meta", "title", "h1", "dl", "p", "dt", "a"}
    return {one["href"].rpartition("/")[2]: one for tag, one in found if tag == "a"}


def addressed(uid, tags, **more):
    return post(uid, f"<b>{uid}", f"Text {uid}", tags, url=f"https://a.example/{uid}", **more)


def test_renames_removals_and_accepts_are_applied(signed_in, blogger):
    blog = import_posts(blogger, "bakery", BAKERY)
    first = blog.posts.get(uid="1").pk
    record(blog, [Choice(first, "Öl, kalt", "accepted"), Choice(first, "no", "rejected")], blogger)
    batches.rename(blog, ["Sourdough", "rye"], "levain", blogger)
    batches.remove(blog, ["starter"], blogger)
    posts = {one["id"]: one for one in json.loads(fetch(signed_in, blog, "json"))["posts"]}
    assert list(posts) == list("7654321")
    assert (posts["1"]["tags"], posts["2"]["tags"]) == (["levain", "Öl, kalt"], ["levain"])
    assert (posts["1"]["accepted"], posts["1"]["removed"]) == (["Öl, kalt"], ["starter"])
    assert rows(signed_in, blog)["1"]["tags"] == 'levain, "Öl, kalt"'


def test_a_spreadsheet_sees_only_text(signed_in, blogger):
    marked = ["=1+1", "-fno", "@work", "+1", "＝1", "1.10", "007", "1e5", "3/4", "March 1", "TRUE"]
    plain = ["C++", "2024", "web 2.0", "3D", "Marketing 101"]
    cells = {name: f"'{name}" for name in marked} | {name: name for name in plain}
    cells["a;=1+1"] = "a;'=1+1"
    posts = [post(f"p{n}", f"\t{name}", f"Text {n}", [name]) for n, name in enumerate(cells)]
    found = rows(signed_in, import_posts(blogger, "odd", posts))
    for number, cell in enumerate(cells.values()):
        assert (found[f"p{number}"]["title"], found[f"p{number}"]["tags"]) == (cell, cell)


def test_bookmarks_have_one_word_tags_and_keep_secrets(signed_in, blogger):
    names = ["rye bread", "rye-bread", "Paris, France", ".NET", 'a"><b>', "x" * 99]
    posts = [
        addressed("open", names, date="2024-01-01"),
        addressed("paid", ["a"], restricted=True),
        addressed("draft", ["secret"], draft=True),
        post("nowhere", "No address", "Text"),
    ]
    blog = import_posts(blogger, "marks", posts)
    found = links(signed_in, blog)
    assert {name: one["private"] for name, one in found.items()} == {"open": "0", "paid": "1"}
    assert found["open"]["tags"] == f'rye-bread,Paris-France,dotNET,a"><b>,{"x" * 64}'
    assert found["open"]["add_date"] == "1704067200"
    assert "address is not known: 1" in fetch(signed_in, blog, "bookmarks")
    Blog.objects.update(private=True)
    assert links(signed_in, blog)["open"]["private"] == "1"


@pytest.mark.parametrize(
    ("title", "header"),
    [
        ('../a"; b=\r\nc.exe', 'filename="a-b-c-exe-tags.csv"'),
        ("Bröt\u202e", "filename*=utf-8''Br%C3%B6t-tags.csv"),
        ("🍞", 'filename="tags.csv"'),
    ],
)
def test_a_title_cannot_bend_the_file_name(signed_in, blogger, title, header):
    blog = Blog.objects.create(owner=blogger, name="b", title=title)
    response = signed_in.get(reverse("download", args=[blog.pk, "csv"]))
    assert response["Content-Disposition"] == f"attachment; {header}"
    assert json.loads(fetch(signed_in, blog, "json"))["posts"] == []


def test_only_the_owner_downloads(signed_in, blogger, neighbour):
    blog = import_posts(neighbour, "bakery", BAKERY)
    for url in (reverse("download", args=[blog.pk, kind]) for kind in KINDS):
        assert signed_in.get(url).status_code == 404
        assert Client().get(url).url.startswith("/sign-in/")
    Blog.objects.update(owner=blogger)
    assert signed_in.get(reverse("download", args=[blog.pk, "pdf"])).status_code == 404


def test_more_posts_take_no_more_queries(signed_in, blogger):
    def queries(count):
        posts = [addressed(f"{count}-{n}", [f"tag {n}"]) for n in range(count)]
        blog = import_posts(blogger, f"blog {count}", posts)
        with CaptureQueriesContext(connection) as made:
            texts = [fetch(signed_in, blog, kind) for kind in KINDS]
        assert texts[2].count("<DT>") == count
        return len(made)

    assert queries(2) == queries(40)
