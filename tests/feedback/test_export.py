import csv
import io
import json

from django.urls import reverse

from corpus.models import Blog, Post
from suggestions.deciding import batches
from suggestions.deciding.decisions import Choice, record
from tests.feedback.support import Review
from tests.samples import post
from tests.support import command, import_posts


def download(researcher, suffix):
    return b"".join(researcher.get(reverse(f"decisions_{suffix}")).streaming_content).decode()


def accept(blog, uid, *names):
    post = blog.posts.get(uid=uid).pk if uid else None
    record(blog, [Choice(post, name, "accepted") for name in names], blog.owner)


def test_the_page_and_the_command_give_every_decision(signed_in, bakery, url, researcher):
    review = Review(signed_in, url, "lsa")
    review.do("rejected", "rye", "lsa")
    review.do("accepted", "rye", "lsa")
    bulk = [Choice(review.board.showing.post_id, "Sourdough", "accepted")]
    batches.decide_together(bakery, "bulk", bulk, bakery.owner)
    rows = command("export_decisions")
    facts = ("tag_name", "action", "in_force", "origin", "counted_lsa", "counted_autotag")
    assert [tuple(row[fact] for fact in facts) for row in rows] == [
        ("rye", "rejected", False, "review", False, False),
        ("rye", "accepted", True, "review", True, False),
        ("sourdough", "accepted", True, "bulk", False, False),
    ]
    assert rows[1]["rank_lsa"] == rows[1]["position"] == review.lists["lsa"].index("rye") + 1
    assert list(map(json.loads, download(researcher, "jsonl").splitlines())) == rows
    table = list(csv.DictReader(io.StringIO(download(researcher, "csv").removeprefix("\ufeff"))))
    assert [list(row) for row in table] == [list(row) for row in rows]
    assert [(row["post"], row["in_force"]) for row in table][1] == (rows[1]["post"], "1")


def test_nothing_names_a_person_a_blog_a_post_or_a_hidden_tag(blogger, neighbour, researcher):
    posts = [
        post("zq-open", "Zq title", "Open text.", ["shared"]),
        post("zq-draft", "Zq draft", "Draft text.", ["zq-drafted"], draft=True),
        post("zq-paid", "Zq paid", "Paid text.", restricted=True),
    ]
    blog = import_posts(blogger, "zq-blog", posts)
    diary = import_posts(neighbour, "zq-diary", [post("1", "Zq diary", "Private text.")])
    Blog.objects.filter(pk=diary.pk).update(private=True)
    accept(blog, "zq-draft", "zq-one", "turning")
    accept(blog, "zq-paid", "zq-two")
    accept(diary, "1", "zq-three", "turning")
    accept(diary, None, "zq-four", "shared")
    accept(blog, "zq-open", "turning")
    record(blog, [Choice(blog.posts.get(uid="zq-open").pk, "zq-drafted", "rejected")], blogger)

    text = download(researcher, "csv") + download(researcher, "jsonl")
    assert not any(word in text.lower() for word in ("zq", "blogger", "neighbour", "shared"))
    rows = command("export_decisions")
    [named] = [row for row in rows if row["tag_name"]]
    assert (len(rows), [row["tag"] for row in rows].count(named["tag"])) == (9, 1)
    Post.objects.filter(uid="zq-open").update(draft=True)
    assert "turning" not in download(researcher, "csv")


def test_pseudonyms_last_and_depend_on_the_secret_key(blogger, settings):
    accept(import_posts(blogger, "blog", [post("1", "Title", "Text.")]), "1", "rye")
    [first], [second] = command("export_decisions"), command("export_decisions")
    settings.SECRET_KEY = "another installation's"
    [other] = command("export_decisions")
    assert first == second
    assert all(first[one] != other[one] for one in ("reviewer", "blog", "post", "tag"))


def test_a_tag_stays_text_in_a_spreadsheet(blogger, researcher):
    accept(import_posts(blogger, "blog", [post("1", "Title", "Text.")]), "1", "=1+1", "007")
    table = csv.DictReader(io.StringIO(download(researcher, "csv")))
    assert [row["tag_name"] for row in table] == ["'=1+1", "'007"]
