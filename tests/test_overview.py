from django.db import connection
from django.test.utils import CaptureQueriesContext

from suggestions.deciding import batches
from suggestions.deciding.decisions import Action, Choice, record
from suggestions.models import Visit
from tests.samples import BAKERY, post
from tests.support import import_posts


def test_the_next_step_follows_the_state_of_the_blog(signed_in, blogger):
    blog = import_posts(blogger, "bakery", [*BAKERY, post("8", "Gas", "A gas oven.", ["oven"])])

    def step():
        return signed_in.get(blog.get_absolute_url()).context["steps"][0]

    assert step() == "merge"
    batches.rename(blog, ["oven"], "ovens", blogger)
    assert step() == "untagged"
    Visit.objects.create(post=blog.posts.get(uid="7"), skipped=False)
    assert step() == "review"
    for one in blog.posts.exclude(uid="7"):
        Visit.objects.create(post=one, skipped=one.uid == "1")
    assert step() == "skipped"
    Visit.objects.update(skipped=False)
    assert step() == "write"
    assert 'value="8" max="8"' in signed_in.get("/").text


def test_the_chart_shows_tags_as_they_now_stand(signed_in, blogger):
    blog = import_posts(blogger, "bakery", BAKERY)
    assert signed_in.get(blog.get_absolute_url()).context["tags"].used_once == 5
    batches.rename(blog, ["starter", "rye"], "<R&D>", blogger)
    batches.remove(blog, ["apples"], blogger)
    record(blog, [Choice(blog.posts.get(uid="7").pk, "rye", Action.ACCEPTED)], blogger)
    page = signed_in.get(blog.get_absolute_url())
    tags = page.context["tags"]
    assert (tags.total, tags.most_used[0]) == (6, ("<R&D>", 3))
    assert [bar.size for bar in tags.by_use] == [2, 3, 1, 0, 0, 0]
    assert page.context["counts"]["untagged"] == 0
    assert "?tag=%3CR%26D%3E" in page.text
    assert "<R&D>" not in page.text


def test_a_blog_without_tags_says_so(signed_in, blogger):
    blog = import_posts(blogger, "new", [BAKERY[6]])
    page = signed_in.get(blog.get_absolute_url()).text
    assert all(text in page for text in ("no tags yet", "the blog itself", "Import again"))


def test_a_large_blog_takes_no_more_queries(signed_in, blogger):
    def queries(count):
        posts = [post(str(n), "Title", f"Text {n}", [f"tag {n}"]) for n in range(count)]
        blog = import_posts(blogger, f"blog {count}", posts)
        with CaptureQueriesContext(connection) as made:
            assert signed_in.get(blog.get_absolute_url()).context["tags"].total == count
        return len(made)

    assert queries(3) == queries(600)


def test_a_blog_that_is_mostly_untagged_is_led_to_tag_many_posts_at_a_time(signed_in, blogger):
    blog = import_posts(blogger, "bare", [post(str(n), "Rye", f"Loaf {n}") for n in range(30)])
    page = signed_in.get(blog.get_absolute_url())
    assert page.context["steps"] == ["subjects", "review", "bulk", "draft"]
    assert "Tag many posts at a time" in page.text
