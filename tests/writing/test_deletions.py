"""Posts and blogs that are deleted while their tags are being written."""

import pytest
from django.core.management import CommandError

from corpus.models import Blog
from corpus.publishers.files.static_site import CopyPublisher, FolderPublisher
from corpus.services import delete_blogs, delete_posts
from corpus.writing.connections import disconnect
from tests.writing.support import choose, run, tags_in


@pytest.fixture
def during(blog, monkeypatch):
    """With two accepts waiting, runs `event` after each call of a publisher's method."""
    choose(blog, "Rye", "bread")
    choose(blog, "Salt", "salt")

    def patch(method, event, publisher=FolderPublisher):
        real = getattr(publisher, method)
        monkeypatch.setattr(publisher, method, lambda *given: (real(*given), event())[0])

    return patch


@pytest.mark.parametrize(
    ("method", "deleted", "rye", "salt"),
    [
        ("show", "Salt", ["bread"], []),
        ("write", "Salt", ["bread"], ["salt"]),  # The newest is written first.
        ("write", "Rye", [], ["salt"]),
    ],
)
def test_a_deleted_post_is_passed_over(blog, folder, during, method, deleted, rye, salt):
    during(method, lambda: delete_posts(blog.posts.filter(title=deleted)))
    assert "verified 1 post" in run("write_back", "crumb", "--apply")
    assert tags_in(folder) == {"Rye": ["rye", "js", *rye], "Oats": ["oats"], "Salt": salt}


@pytest.mark.parametrize("deleted", ["Salt", "Rye"])
def test_an_undo_passes_over_a_deleted_post(blog, during, deleted):
    run("write_back", "crumb", "--apply")
    during("write", lambda: delete_posts(blog.posts.filter(title=deleted)))
    assert "back in 1 post" in run("write_back", "crumb", "--undo")


def test_a_patch_leaves_out_a_deleted_post(blog, during):
    disconnect(blog)
    during("show", lambda: delete_posts(blog.posts.filter(title="Rye")), CopyPublisher)
    assert "would change 1 post" in run("write_back", "crumb")


@pytest.mark.parametrize("method", ["show", "write"])
def test_nothing_more_is_written_to_a_deleted_blog(folder, during, method):
    during(method, lambda: delete_blogs(Blog.objects.all()))
    with pytest.raises(CommandError, match="removed"):
        run("write_back", "crumb", "--apply")
    assert tags_in(folder)["Rye"] == ["rye", "js"]
