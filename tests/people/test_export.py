import io
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command

from corpus.models import Blog, Tagging
from corpus.writing.models import Connection
from suggestions.api import tokens
from suggestions.api.models import Token
from suggestions.deciding import batches
from suggestions.deciding.subjects import Subject
from suggestions.discovery import reader_tags
from tests.people.support import act, client_of, exported, rows
from tests.samples import GARDEN, post
from tests.support import command, decide, import_posts, post_url


def test_the_posts_come_back_whole_through_import_blog(bakery, neighbour, signed_in, tmp_path):
    import_posts(bakery.owner, "bakery", [post("8", "Unsent", "One\u2028two", draft=True)])
    decide(signed_in, post_url(bakery, "7"), "accept", "bread")
    before = command("export_corpus")
    import_posts(neighbour, "garden", GARDEN)
    (file := tmp_path / "posts.jsonl").write_text(exported(signed_in)["posts"], "utf-8")
    Blog.objects.all().delete()
    call_command("import_blog", file, stdout=io.StringIO(), stderr=io.StringIO())
    assert command("export_corpus") == before


def test_it_holds_their_work_but_no_secret_and_no_readers_name(bakery, blogger, neighbour):
    garden = import_posts(neighbour, "garden", [GARDEN[0] | {"url": "https://garden.example/1"}])
    reader_tags.add(Subject(garden, garden.posts.get()), "compost", blogger)
    reader_tags.add(Subject(bakery), "tasty, regretted", neighbour)
    reader_tags.take_back(Tagging.objects.get(name="regretted"))
    batches.rename(bakery, ["ovens"], "Baking", blogger)
    batches.remove(bakery, ["rye"], blogger)
    Connection.objects.create(blog=bakery, platform="ghost", sealed_secret=b"sealed-key")
    blogger.set_password("a long password")
    blogger.save()
    tokens.make(blogger, "editor")

    files = exported(client_of(blogger))
    assert rows(files["reader_tags"])[0]["url"] == "https://garden.example/1"
    assert rows(files["renames"])[0]["name"] == "Baking"
    assert {"post": "2", "tag": "rye", "by": "blogger"}.items() <= rows(files["decisions"])[
        0
    ].items()
    assert "tasty" in files["taggings"]
    assert "editor" in files["api_tokens"]
    secrets = [blogger.password, Token.objects.get().digest, "sealed", "regretted", '"neighbour",']
    assert not [word for word in secrets if word in "".join(files.values())]


def test_a_member_gets_their_decisions_and_after_leaving_nothing_of_the_blog(bakery, member):
    decide(member, post_url(bakery, "7"), "accept", "bread")
    files = exported(member)
    assert (files["posts"], rows(files["decisions"])[0]["blog"]) == ("", "bakery")
    act(member, "leave_blog", bakery.pk)
    everything = "".join(exported(member).values())
    assert "bread" in everything
    assert "bakery" not in everything


def test_the_command_overwrites_nothing(bakery, tmp_path):
    call_command("export_account", "blogger", file := tmp_path / "all.zip")
    with pytest.raises(CommandError, match="File exists"):
        call_command("export_account", "blogger", file)
    assert len(ZipFile(file).read("posts.jsonl").splitlines()) == 7
    assert all(member.date_time[0] > 2020 for member in ZipFile(file).infolist())
