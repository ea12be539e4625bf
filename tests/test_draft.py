import logging

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from corpus.importers import pasted
from corpus.importers.records import PostRecord, Source
from corpus.importing import saved_drafts
from corpus.importing.destination import Destination
from corpus.importing.run import import_source
from corpus.importing.turns import turn_to_import
from corpus.models import Post
from suggestions.deciding import batches
from suggestions.models import Decision
from tests.samples import BAKERY, post, wordpress_export
from tests.support import command, import_path, import_posts

TITLE, TEXT = "Rye again", "I fed the sourdough starter with rye flour."


@pytest.fixture
def send(signed_in, bakery):
    def send(action, text=TEXT, *steps, title="", **more):
        fields = {"title": title, "text": text, "step": steps} | more
        return signed_in.post(reverse(f"draft_{action}", args=[bakery.pk]), fields)

    return send


@pytest.mark.parametrize(
    "content",
    [
        f"# {TITLE}\r\n\r\n{TEXT}",
        f"\ufeff---\ntitle: {TITLE}\n---\n{TEXT.replace('rye', '**rye**')}\n",
        f'+++\ntitle = "{TITLE}"\n+++\n<p>{TEXT}</p>',
        f"<h1 class=a>{TITLE}</h1>\n\n    <p>{TEXT}[gallery]</p>",
        f"<!doctype html><head><title>{TITLE}</title></head><body>{TEXT}<script>x</script></body>",
    ],
)
def test_every_way_to_write_a_post_reads_alike(content):
    read = pasted.read("", content).post
    assert (read.title, read.text) == (TITLE, TEXT)


def test_chosen_tags_are_evidence_and_are_not_offered_again(send):
    def scores(*steps):
        return {one.name: one.score for _, one in send("suggest", TEXT, *steps).context["offers"]}

    before, after = scores(), scores("choose:sourdough")
    assert "Sourdough" in before.keys() - after.keys()
    assert after["rye"] != before["rye"]


def test_steps_change_the_front_matters_tags_in_the_blogs_spelling(send, bakery, blogger):
    batches.rename(bakery, ["ovens"], "Heat", blogger)
    text = f"---\ntags: [SOURDOUGH, old, 'a, b']\n---\n{TEXT}"
    answer = send("suggest", text, "drop:Old", "type:ovens, no,", "type:,", "choose:<i>")
    assert answer.context["copies"] == {
        "list": "Sourdough\na, b\nHeat\nno\n<i>",
        "yaml": 'tags: ["Sourdough", "a, b", "Heat", "no", "<i>"]',
        "toml": 'tags = ["Sourdough", "a, b", "Heat", "no", "<i>"]',
    }
    assert "<i>" not in answer.text
    assert send("suggest", TEXT, "type:x").context["copies"]["toml"] == '+++\ntags = ["x"]\n+++'


def test_a_new_tag_keeps_its_comma_in_quotes(send):
    answer = send("suggest", TEXT, "type:“Salt, fat” ", "type:acid, heat")
    assert answer.context["copies"]["list"] == "Salt, fat\nacid\nheat"


def test_a_tag_may_be_called_items(send):
    assert 'aria-label="Remove items"' in send("suggest", TEXT, "type:items").text


def test_nothing_is_stored_or_logged_unless_saved(send, data_dir, caplog):
    def files():
        return {path: path.read_bytes() for path in data_dir.rglob("*") if path.is_file()}

    caplog.set_level(logging.INFO)
    before = files()
    with CaptureQueriesContext(connection) as queries:
        answers = [send("suggest", text, "type:zebra") for text in ("zebra", "---\nzebra")]
    assert [one.status_code for one in answers] == [200, 422]
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert files() == before
    assert "zebra" not in caplog.text
    assert all("no-store" in one["Cache-Control"] and not one.cookies for one in answers)


@pytest.mark.parametrize(
    ("text", "steps", "cause"),
    [
        ("---\ntitle: a", [], "no closing ---"),
        ("a" * (pasted.MAX_CHARACTERS + 1), [], "at most 200,000 characters"),
        (TEXT, ["type:" + "a" * 201], "at most 200 characters"),
        (TEXT, [f"choose:{number}" for number in range(101)], "at most 100 tags"),
        (" ", ["type:rye"], "Type or paste a post first"),
    ],
    ids=range(5),
)
def test_bad_input_is_explained_and_saves_nothing(send, text, steps, cause):
    answer = send("save", text, *steps)
    assert answer.status_code == 422
    assert cause in answer.text
    assert Post.objects.count() == len(BAKERY)


def test_saving_twice_makes_one_private_draft(send):
    first, second = (send("save", TEXT, "type:RYE, secret", title=TITLE) for _ in range(2))
    assert first["Location"] == second["Location"]
    [saved] = command("export_corpus")[len(BAKERY) :]
    assert (saved["draft"], saved["tags"], saved["accepted"]) == (True, [], ["rye", "secret"])
    assert (Decision.objects.count(), Post.objects.public().count()) == (2, len(BAKERY))


@pytest.mark.parametrize(
    ("title", "text", "drafts"),
    [
        (TITLE, f"{TEXT} It rose overnight, and smelled of apples by the morning.", 1),
        ("A better title", TEXT, 1),
        ("Shopping", "The rye flour ran out, so I bought a loaf.", 2),
    ],
)
def test_saving_again_replaces_a_draft_only_if_no_text_is_lost(send, title, text, drafts):
    send("save", TEXT, "type:rye", title=TITLE)
    send("save", text, title=title)
    saved = command("export_corpus")[len(BAKERY) :]
    assert (len(saved), saved[0]["accepted"]) == (drafts, ["rye"])
    assert (saved[-1]["title"], saved[-1]["text"], saved[-1]["draft"]) == (title, text, True)


@pytest.mark.parametrize("replace", [True, False])
@pytest.mark.parametrize(
    ("title", "text"),
    [
        (TITLE, TEXT.replace("fed", "woke")),
        (TITLE, "The rye flour ran out, so I bought a loaf."),
        ("Wheat again", TEXT.replace("rye", "wheat")),
    ],
)
def test_the_writer_says_whether_a_like_draft_is_a_revision(send, title, text, replace):
    send("save", TEXT, "type:rye", title=TITLE)
    send("save", "Kayaks need a dry shed.", title="Boats")
    before, asked = command("export_corpus"), send("save", text, title=title)
    assert (asked.status_code, command("export_corpus")) == (409, before)
    send("save", text, title=title, replacing=asked.context["earlier"].pk if replace else 0)
    first, _, *added = command("export_corpus")[len(BAKERY) :]
    assert [one["text"] for one in (first, *added)] == ([text] if replace else [TEXT, text])
    assert first["accepted"] == ["rye"]


def test_a_draft_never_overwrites_a_post_of_the_same_title(send, bakery):
    send("save", title=BAKERY[0]["title"], replacing=bakery.posts.get(uid="1").pk)
    assert (bakery.posts.get(uid="1").text, bakery.posts.count()) == (BAKERY[0]["text"], 8)


def test_a_stranger_cannot_ask_or_save(bakery, neighbour):
    stranger = Client()
    stranger.force_login(neighbour)
    for name in ("draft_suggest", "draft_save"):
        assert stranger.post(reverse(name, args=[bakery.pk]), {"text": TEXT}).status_code == 404


def test_saving_does_not_wait_for_a_long_import(send, bakery, monkeypatch):
    monkeypatch.setattr(saved_drafts, "PATIENCE_SECONDS", 0)
    with turn_to_import(bakery.owner_id):
        assert "An import is under way" in send("save").text


@pytest.mark.parametrize(
    ("title", "text"),
    [(TITLE, TEXT), ("", TEXT), ("Working title", TEXT), ("", f"{TITLE}\n{TEXT}")],
)
def test_a_draft_outlives_full_imports_until_it_is_published(blogger, tmp_path, title, text):
    def import_export(posts):
        (tmp_path / "export.xml").write_text(wordpress_export(posts))
        return import_path(tmp_path / "export.xml", Destination(blogger)).blogs[0]

    import_export(BAKERY)
    saved = saved_drafts.add_draft(blogger.blogs.get(), pasted.read(title, text).post)
    assert import_export(BAKERY).hidden == 0
    assert import_export([*BAKERY, post("8", TITLE, TEXT, ["rye"])]).added == 0
    published = Post.objects.public().get(uid="8")
    assert (published.pk, published.title, published.text) == (saved.pk, TITLE, TEXT)
    assert published.taggings.get().name == "rye"


@pytest.mark.parametrize("excerpt", [False, True])
def test_a_feed_publishes_a_draft_only_with_its_own_text(send, bakery, blogger, excerpt):
    send("save", f"{TEXT} Cut this.", title=TITLE)
    entry = PostRecord(TITLE, TEXT, url="https://crumbs.example/rye", excerpt=excerpt)
    import_source(Source("feed", "", iter([entry])), Destination(blogger, blog=bakery), print)
    saved = bakery.posts.get(title=TITLE)
    assert (saved.draft, "Cut this" in saved.text) == (excerpt, excerpt)


def test_importing_our_own_export_leaves_a_draft_as_it_is(send, blogger):
    send("save", TEXT, "type:rye")
    before = command("export_corpus")
    import_posts(blogger, "", before)
    assert command("export_corpus") == before
    assert Post.objects.filter(format="draft", draft=True).count() == 1
