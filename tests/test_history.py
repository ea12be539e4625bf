import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from corpus.vocabulary import vocabulary
from suggestions.deciding import batches
from suggestions.deciding.decisions import Choice, record
from suggestions.models import Batch, Decision
from tests.samples import BAKERY, post
from tests.support import import_posts


@pytest.fixture
def blog(blogger):
    return import_posts(blogger, "bakery", [*BAKERY, post("8", "Éclairs (50%)", "choux")])


@pytest.fixture
def listed(signed_in, blog):
    def entries(**query):
        found = signed_in.get(reverse("history", args=[blog.pk]), query).context["entries"]
        return [(one.sentence or str(one.row), one.state) for one in found]

    return entries


def decide(blog, uid, name, action="accepted"):
    pk = blog.posts.get(uid=uid).pk if uid else None
    return record(blog, [Choice(pk, name, action)], blog.owner)[0]


def in_bulk(blog, name, uids):
    posts = blog.posts.filter(uid__in=uids).order_by("uid")
    choices = [Choice(one.pk, name, "accepted") for one in posts]
    return batches.decide_together(blog, Batch.Kind.BULK, choices, blog.owner)


def undo(client, blog, key):
    return client.post(reverse("undo_decision", args=[blog.pk]), {"decision": key}, follow=True)


def test_a_decision_is_undone_once_and_says_so(blog, listed, signed_in):
    decide(blog, "7", "rye")
    rejection = decide(blog, "7", "rye", "rejected")
    decide(blog, None, "bread")
    assert listed() == [
        ("bread accepted", ""),
        ("rye rejected", ""),
        ("rye accepted", "Changed since"),
    ]
    assert "was undone" in undo(signed_in, blog, rejection.pk).text
    assert "Nothing changed" in undo(signed_in, blog, rejection.pk).text
    assert listed(q="rye")[:2] == [("rye accepted", ""), ("rye rejected", "Undone")]
    assert len(vocabulary(blog)["rye"].posts) == 2


def test_a_batch_is_one_entry_that_opens_to_its_posts(blog, listed, signed_in):
    batch, sentence = in_bulk(blog, "bread", "12"), "Added 2 tags to 2 posts in bulk."
    assert listed() == [(sentence, "")]
    undo(signed_in, blog, batch.decision_set.earliest("pk").pk)
    assert listed(batch=batch.pk) == [("bread accepted", "Undone"), ("bread accepted", "")]
    assert listed()[-1] == (sentence, "")
    decide(blog, "2", "bread", "rejected")
    assert listed()[-1] == (sentence, "Changed since")
    other = in_bulk(blog, "cake", "56")
    batches.undo(other, blog.owner)
    assert listed()[0] == (sentence, "Undone")
    assert listed(batch=other.pk) == [("cake accepted", "Undone")] * 2


def test_a_merge_opens_to_the_posts_that_it_changed(blog, signed_in):
    batches.rename(blog, ["apples"], "fruit", blog.owner)
    batch = batches.rename(blog, ["fruit", "pastry"], "pastry", blog.owner)
    page = signed_in.get(reverse("history", args=[blog.pk]), {"batch": batch.pk}).context["page"]
    assert [(one.title, names) for one, names in page] == [("Apple tart", ["fruit"])]


def test_search_finds_titles_and_old_and_new_names(blog, listed):
    decide(blog, "8", "choux")
    in_bulk(blog, "Brot", "12")
    batches.rename(blog, ["brot"], "Хлеб", blog.owner)
    assert listed(q="éclairs (50%") == [("choux accepted", "")]
    assert len(listed(q="sluggish")) == 1
    assert len(listed(q="хлеб")) == len(listed(q="BROT")) == 2
    assert listed(q="\0[" * 500) == []


def test_rows_of_another_blog_are_not_found(blog, signed_in, neighbour):
    batch = in_bulk(import_posts(neighbour, "theirs", BAKERY), "bread", "1")
    key = batch.decision_set.get().pk
    assert undo(signed_in, batch.blog, key).status_code == 404
    for bad in key, "", "x", "9" * 30:
        assert undo(signed_in, blog, bad).status_code == 404
    for bad in batch.pk, "²":
        assert signed_in.get(reverse("history", args=[blog.pk]), {"batch": bad}).status_code == 404
    assert Decision.objects.count() == 1


def test_history_is_paged_and_makes_as_many_queries_at_any_size(blog, listed):
    counts = []
    for start, stop in (0, 1), (1, 30):
        for n in range(start, stop):
            decide(blog, str(n % 7 + 1), f"one {n}")
            batch = in_bulk(blog, f"many {n}", "1234567"[: n + 1])
        with CaptureQueriesContext(connection) as made:
            assert len(listed()) == min(50, 2 * stop)
            assert len(listed(q="n")) == min(50, 2 * stop)
            assert len(listed(batch=batch.pk)) == min(7, stop)
        counts.append(len(made))
    assert counts[0] == counts[1]
    assert listed(page=2)[-1] == ("one 0 accepted", "")
