from dataclasses import replace

from corpus.importers.records import PostRecord
from corpus.importing.destination import Destination
from corpus.models import Blog, Original, Post
from tagger_site.jobs.models import Job
from tests.importing.support import SITE, bring, record, stored, tags_of
from tests.support import command, import_path, write_jsonl

EXPORTED = record("Rye", id="7", url=f"{SITE}/rye", tags=("rye",), categories=("Baking",))
FED = record("Rye", text="Teaser", id="x", url=f"{SITE}/rye", tags=("Baking", "old"), excerpt=True)


def test_a_feed_changes_nothing_that_an_export_gave_and_queues_no_fit(blogger):
    bring(blogger, "wordpress", [replace(EXPORTED, draft=True, restricted=True)])
    Job.objects.all().delete()
    before = stored()
    for fed in (FED, replace(FED, excerpt=False, draft=False, restricted=False)):
        assert bring(blogger, "feed", [fed]) == (0, 0, 1, 0)
    assert stored() == before
    assert not Job.objects.exists()


def test_a_teaser_neither_replaces_a_text_nor_makes_it_public(blogger):
    bring(blogger, "wordpress", [replace(EXPORTED, restricted=True)])
    teaser = replace(EXPORTED, text="Teaser", excerpt=True, restricted=False, tags=("new",))
    bring(blogger, "wordpress", [teaser])
    post = Post.objects.get()
    assert (post.text, post.restricted, tags_of(post)) == (EXPORTED.text, True, ["new"])


def test_a_full_text_replaces_an_excerpt_even_from_a_feed(blogger):
    bring(blogger, "devto", [replace(EXPORTED, text="Teaser", excerpt=True)])
    bring(blogger, "feed", [replace(FED, text="The whole.", excerpt=False)])
    post = Post.objects.get()
    assert (post.text, post.format, post.uid, tags_of(post)) == (
        "The whole.",
        "devto",
        "7",
        ["rye"],
    )


def test_the_full_text_of_a_members_feed_is_restricted(blogger):
    bring(blogger, "feed", [FED])
    bring(blogger, "feed", [replace(FED, text="Paid for.", excerpt=False, restricted=True)])
    bring(blogger, "feed", [FED])
    assert (Post.objects.get().text, Post.objects.public().count()) == ("Paid for.", 0)


def test_an_export_sorts_out_what_a_feed_mixed(blogger):
    bring(blogger, "feed", [FED])
    bring(blogger, "wordpress", [EXPORTED])
    bring(blogger, "feed", [replace(FED, title="Oats", id="y", url=f"{SITE}/oats")])
    assert [(tags_of(post), post.categories) for post in Post.objects.order_by("pk")] == [
        (["rye"], ["Baking"]),
        (["old"], ["Baking"]),
    ]


def test_a_feed_gives_the_tags_that_an_export_leaves_out(blogger):
    for form, post in [("medium", replace(EXPORTED, tags=(), categories=None)), ("feed", FED)] * 2:
        bring(blogger, form, [post])
    assert tags_of(Post.objects.get()) == ["Baking", "old"]


def test_an_older_export_hides_no_post_that_came_since(blogger):
    older = [record(f"Loaf {n}", f"2024-01-0{n}", id=str(n)) for n in (1, 2, 3)]
    bring(blogger, "wordpress", [*older, EXPORTED])
    assert bring(blogger, "wordpress", older, complete=True) == (0, 0, 3, 0)
    assert bring(blogger, "wordpress", older[1:], complete=True) == (0, 0, 2, 1)


def test_an_older_export_undoes_nothing_that_a_later_one_showed(blogger):
    rye, oats, salt, malt = (
        record(title, id=title, draft=False, restricted=False)
        for title in ("Rye", "Oats", "Salt", "Malt")
    )
    later = [replace(rye, restricted=True), replace(oats, draft=True), malt]
    older = ([rye, oats, salt], "2024-04-01")
    for records, made in (older, (later, "2024-05-01"), older):
        bring(blogger, "wordpress", records, complete=True, made=made, name="crumbs")
    live = Post.objects.live().values_list("title", "draft", "restricted")
    assert set(live) == {("Rye", False, True), ("Oats", True, False), ("Malt", False, False)}


def test_an_export_still_takes_over_what_a_later_feed_brought(blogger):
    bring(blogger, "feed", [FED], made="2024-05-01")
    bring(blogger, "wordpress", [EXPORTED], complete=True, made="2024-04-01")
    assert Post.objects.get().text == EXPORTED.text


def test_a_notice_of_deletion_hides_only_the_post_with_its_id(blogger):
    bring(blogger, "wordpress", [EXPORTED, PostRecord("", "", id="8")])
    notices = [PostRecord("", "", id=uid, trashed=True) for uid in ("7", "9")]
    assert bring(blogger, "wordpress", notices) == (0, 0, 0, 1)
    assert Post.objects.live().get().uid == "8"


def test_our_export_of_feeds_and_neighbours_imports_back_unchanged(blogger, tmp_path):
    bring(blogger, "feed", [FED])
    bring(blogger, "markdown", [record("Oats", path="oats.md", original=b"file")])
    bring(blogger, "feed", [record("Kale")], "https://kale.example", reference=True)
    before, lines = stored(), command("export_corpus")
    assert len(lines) == 3
    import_path(write_jsonl(tmp_path / "all.jsonl", lines), Destination(blogger))
    assert stored() == before


def test_the_latest_file_is_kept_and_saving_it_anew_queues_no_fit(blogger):
    file = record("Rye", path="rye.md", original=b"\xef\xbb\xbf---\r\n\0")
    bring(blogger, "markdown", [file])
    assert Post.objects.get().original == file.original
    Job.objects.all().delete()
    assert bring(blogger, "markdown", [replace(file, original=b"---\n")]) == (0, 0, 1, 0)
    assert (Post.objects.get().original, Original.objects.count()) == (b"---\n", 1)
    assert not Job.objects.exists()


def test_other_quotes_and_dashes_are_stored_but_not_called_an_update(blogger):
    def brought(title, text):
        return bring(blogger, "wordpress", [record(title, text=text, id="1")])

    brought("It’s rye", "A “wet” dough — wait…")
    revision = Blog.objects.get().text_revision
    assert brought("It's rye", 'A "wet" dough --- wait...') == (0, 0, 1, 0)
    assert Post.objects.get().text == 'A "wet" dough --- wait...'
    assert Blog.objects.get().text_revision != revision
    assert brought("Its rye", 'A "wet" dough --- wait...') == (0, 1, 0, 0)
