import pytest
from django.urls import reverse

from corpus.importing.destination import Destination
from corpus.models import Blog
from tests.samples import BAKERY, GARDEN
from tests.support import import_path, import_posts, write_jsonl


def retitle(client, blog, title):
    return client.post(reverse("blog_settings", args=[blog.pk]), {"title": title}, follow=True)


@pytest.mark.parametrize("taken", [False, True])
def test_imports_find_a_blog_by_its_old_title_and_its_new(
    signed_in, blogger, neighbour, tmp_path, taken
):
    if taken:
        import_posts(neighbour, "C++ (notes)", GARDEN)
    lines = write_jsonl(tmp_path / "posts.jsonl", [one | {"blog": "C++ (notes)"} for one in BAKERY])
    import_path(lines, Destination(blogger))
    page = retitle(signed_in, Blog.objects.get(owner=blogger), " Crumb\n Diary ")
    assert "Settings of Crumb Diary" in page.text
    for name in ("", "Crumb Diary"):
        [blog] = import_path(lines, Destination(blogger, name)).blogs
        assert (blog.title, blog.unchanged) == ("Crumb Diary", len(BAKERY))


def test_another_blog_is_not_taken_for_a_retitled_one_of_a_like_name(signed_in, blogger, neighbour):
    import_posts(neighbour, "Notes", GARDEN)
    old = import_posts(blogger, "Notes (2019)", BAKERY)
    retitle(signed_in, old, "Archive")
    assert import_posts(blogger, "Notes", GARDEN) != old
    assert old.posts.live().get(uid="1").text == BAKERY[0]["text"]


def test_a_new_title_does_not_make_the_models_read_the_posts_again(signed_in, bakery):
    before = Blog.objects.get().text_revision
    retitle(signed_in, bakery, "Crumb")
    assert Blog.objects.values_list("title", "text_revision").get() == ("Crumb", before)


@pytest.mark.parametrize("title", [" ", "x" * 241, "garden", "Allotment"])
def test_a_title_is_refused_if_unfit_or_that_of_another_own_blog(signed_in, bakery, title):
    import_posts(bakery.owner, "garden", GARDEN)
    retitle(signed_in, Blog.objects.get(name="garden"), "Allotment")
    assert "Nothing was saved" in retitle(signed_in, bakery, title).text
    assert Blog.objects.get(pk=bakery.pk).title == bakery.title
