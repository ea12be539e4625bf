"""A tag that we wrote and the blogger then deleted in the blog counts as removed."""

import pytest
from django.urls import reverse

from corpus.writing import overruled
from corpus.writing.pending import pending_edits
from suggestions.deciding import batches
from suggestions.deciding.decisions import Choice
from suggestions.deciding.standings import standings
from suggestions.many.screening import Screen
from tests.support import offers
from tests.writing.support import choose, run, tags_in

SALT = "_posts/2024-03-01-salt.md"


@pytest.fixture(params=[batches.Kind.BY_TAG, batches.Kind.BULK])
def batch(request, blog, folder):
    """It accepted `salt`, which was written and then deleted."""
    choice = Choice(blog.posts.get(title="Salt").pk, "salt", "accepted")
    made = batches.decide_together(blog, request.param, [choice], blog.owner)
    before = (folder / SALT).read_text()
    run("write_back", "crumb", "--apply")
    (folder / SALT).write_text(before)
    run("import_blog", folder)
    return made


def state(blog, name="salt"):
    """The tag's verdict, and whether it is barred."""
    blog.refresh_from_db()
    post = blog.posts.get(title="Salt").pk
    barred = post in Screen(blog, "english").barred.posts(name)
    return standings(blog, [post])[post][name].verdict, barred


def test_review_offers_it_only_once_it_is_restored(blog, batch, signed_in):
    def offered():
        lists = offers(signed_in, blog.posts.get(title="Salt").get_absolute_url())
        return {name.lower() for names in lists.values() for name in names}

    assert "salt" not in offered()
    choose(blog, "Salt", "salt", "undone")
    assert "salt" in offered()


def test_it_stays_removed_through_all_that_is_no_decision_on_it(blog, folder, batch, signed_in):
    assert state(blog) == ("removed", True)
    signed_in.post(reverse("leave_as_it_is", args=[blog.pk]))
    batches.undo(batch, blog.owner)
    batches.rename(blog, ["salt"], "brine", blog.owner)
    run("import_blog", folder)
    run("write_back", "crumb", "--again", "--apply")
    assert state(blog, "brine") == ("removed", True)
    assert not pending_edits(blog)


def test_it_can_be_written_again(blog, batch):
    overruled.write_again(blog)
    assert state(blog) == ("accepted", False)


def test_the_blogger_can_put_it_back_after_leaving_it(blog, folder, batch):
    overruled.leave(blog)
    (folder / SALT).write_text("---\ntitle: Salt\ntags: [salt]\n---\nA pinch.\n")
    run("import_blog", folder)
    assert state(blog) == ("accepted", False)
    assert not pending_edits(blog)


@pytest.mark.parametrize("name", ["salt", "brine"])
def test_writing_again_spares_a_rejection_made_since(blog, folder, batch, name):
    batches.rename(blog, ["salt"], name, blog.owner)
    choose(blog, "Salt", name, "rejected")
    run("write_back", "crumb", "--again", "--apply")
    assert tags_in(folder)["Salt"] == []
    assert state(blog, name) == ("rejected", True)


@pytest.mark.parametrize("kept", ["salt", "brine"])
def test_writing_again_spares_a_rejection_that_it_was_merged_with(blog, folder, batch, kept):
    choose(blog, "Salt", "brine", "rejected")
    batches.rename(blog, ["salt", "brine"], kept, blog.owner)
    run("write_back", "crumb", "--again", "--apply")
    assert tags_in(folder)["Salt"] == []
    assert state(blog, kept) == ("rejected", True)


@pytest.mark.parametrize("merged_first", [True, False])
def test_taking_back_the_other_names_rejection_leaves_it_removed(blog, batch, merged_first):
    choice = Choice(blog.posts.get(title="Salt").pk, "brine", "rejected")
    rejection = batches.decide_together(blog, batches.Kind.BY_TAG, [choice], blog.owner)
    if not merged_first:
        batches.undo(rejection, blog.owner)
    merge = batches.rename(blog, ["salt"], "brine", blog.owner)
    state(blog, "brine")  # So that the next decision is read on its own.
    batches.undo(rejection, blog.owner)
    assert state(blog, "brine") == ("removed", True)
    batches.undo(merge, blog.owner)
    assert state(blog) == ("removed", True)
    assert state(blog, "brine") == ("undone", False)


def test_it_stays_removed_when_a_rejected_merge_is_undone(blog, batch):
    merge = batches.rename(blog, ["salt"], "brine", blog.owner)
    choose(blog, "Salt", "brine", "rejected")
    batches.undo(merge, blog.owner)
    assert state(blog) == ("removed", True)


@pytest.mark.parametrize("action", ["accepted", "rejected"])
@pytest.mark.parametrize("kept", ["kelp", "brine"])
def test_an_undo_under_another_name_takes_no_rejection_back(blog, action, kept):
    choose(blog, "Salt", "brine", "rejected")
    choose(blog, "Salt", "kelp", action)
    choose(blog, "Salt", "kelp", "undone")
    batches.rename(blog, ["kelp", "brine"], kept, blog.owner)
    assert state(blog, kept) == ("rejected", True)
    choose(blog, "Salt", kept, "undone")
    assert state(blog, kept) == ("undone", False)
