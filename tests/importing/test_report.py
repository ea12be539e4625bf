import io
from dataclasses import asdict, replace

import pytest
from django.core.management import call_command

from corpus.importers.records import Skipped
from corpus.importing.summary import BlogSummary, BookmarkSummary, Summary
from corpus.intake import is_address
from corpus.management.commands import import_blog
from corpus.models import Blog
from tagger_site.jobs.models import Job
from tests.samples import BAKERY, wordpress_export


def printed(*arguments):
    output = io.StringIO()
    call_command("import_blog", *map(str, arguments), stdout=output, stderr=io.StringIO())
    return output.getvalue().splitlines()


def page(client, owner, summary):
    job = Job.objects.create(
        task=Job.Task.IMPORT, owner=owner, state="done", result=asdict(summary)
    )
    return client.get(f"/import/{job.pk}/").text


def test_the_command_counts_drafts_and_what_is_not_a_post(blogger, tmp_path):
    export = wordpress_export([*BAKERY[:2], BAKERY[2] | {"status": "draft"}])
    (tmp_path / "export.xml").write_text(export.replace("type>post<", "type>page<", 1))
    assert printed(tmp_path / "export.xml") == [
        "Crumb Diary: 2 added",
        "Kept from other users: 1 draft.",
        "Left out as not posts: 1 page.",
    ]


def test_a_long_report_is_summed_up_and_loses_no_reason(blogger, signed_in, monkeypatch):
    blogs = Blog.objects.bulk_create(Blog(owner=blogger, name=n, title=n) for n in range(200))
    summary = Summary(
        [BlogSummary(blog.pk, str(blog.name), "<b>Blog</b>", added=10) for blog in blogs],
        [Skipped(f"{n}.md", "not text") for n in range(5000)] + [Skipped("<i>.md", "bad date")],
    )
    monkeypatch.setattr(import_blog, "import_file", lambda *_: summary)
    lines = printed("site")
    assert len(lines) < 40
    assert "In all, 200 blogs: 2,000 added" in lines
    assert lines[-2:] == ["Skipped <i>.md: bad date", "… and 4,990 more, which -v 2 lists."]
    assert len(printed("site", "-v", 2)) == 200 + 2 + 5001
    text = page(signed_in, blogger, summary)
    assert (text.count("Not text"), text.count("<b>"), text.count("&lt;i&gt;.md")) == (1, 0, 1)
    assert "5,001 neighbours could not" in page(
        signed_in, blogger, replace(summary, neighbours=True)
    )


def test_the_page_counts_bookmarks(blogger, signed_in):
    text = page(signed_in, blogger, Summary(bookmarks=BookmarkSummary(1, 1200, 0, 3)))
    assert "1 bookmark matched a post or blog here, and gave 3 new reader tags." in text
    assert "1,200 bookmarks that matched nothing" in text


@pytest.mark.parametrize(
    "argument", ["https://a.example", "a.example/feed.xml", "example.org", "localhost:81"]
)
def test_an_address_is_told_from_a_path(argument):
    assert is_address(argument)


@pytest.mark.parametrize(
    "argument", ["export.xml", "site.zip", "./a.example", "posts", "manage.py"]
)
def test_a_path_is_not_taken_for_an_address_even_if_missing(argument):
    assert not is_address(argument)
