from random import Random

import pytest
from django.urls import reverse

from corpus.models import Rename
from suggestions.engine.text import analyzer
from suggestions.models import Preview
from suggestions.review.columns import Column, Offer
from suggestions.review.highlights import find_marks
from suggestions.review.listing import post_counts
from tagger_site.jobs.runner import run_due_jobs
from tests.samples import BAKERY, post
from tests.support import decide, import_posts, post_url, send


def listed(client, blog, **parameters):
    page = client.get(reverse("blog_posts", args=[blog.pk]), parameters).context["page"]
    return "".join(one.uid for one in page)


def step(client, blog, uid, name, **parameters):
    return send(client, client.get(post_url(blog, uid), parameters).context["card"], name)


def resumed(client, blog, **parameters):
    return client.get(reverse("resume", args=[blog.pk]), parameters).context


def test_tabs_tags_and_search_choose_the_posts(signed_in, blogger, bakery):
    assert listed(signed_in, bakery)[0] == "7"
    assert listed(signed_in, bakery, tab="all") == "7654321"
    assert listed(signed_in, bakery, tab="untagged") == "7"
    assert listed(signed_in, bakery, q="OVEN") == "43"
    assert listed(signed_in, bakery, q="(%\0") == ""
    assert listed(signed_in, bakery, tag="sourdough", tab="nonsense") == "21"
    Rename.objects.create(blog=bakery, keys=["crust", "apples"], name="Finish")
    assert listed(signed_in, bakery, tag="finish") == listed(signed_in, bakery, q="fini") == "63"
    import_posts(blogger, "bakery", [post("8", "Soon", "text", draft=True)])
    assert listed(signed_in, bakery, tab="drafts") == "8"


def test_a_post_is_waiting_skipped_or_reviewed(signed_in, bakery):
    for uid, state in ["1", "skipped"], ["2", "reviewed"], ["2", "reviewed"], ["3", "reviewed"]:
        step(signed_in, bakery, uid, state)
    step(signed_in, bakery, "3", "waiting")
    assert sorted(listed(signed_in, bakery)) == list("34567")
    assert listed(signed_in, bakery, tab="skipped") == "1"
    assert listed(signed_in, bakery, tab="reviewed") == "2"
    counts = post_counts(bakery.posts.live())[bakery.pk]
    assert [counts[one] for one in ("posts", "untagged", "reviewed", "waiting")] == [7, 1, 1, 5]
    assert not bakery.decision_set.exists()


@pytest.mark.parametrize("tab", ["waiting", "all"])
def test_no_post_is_lost_or_repeated_while_scores_change(signed_in, blogger, tab):
    blog = import_posts(blogger, "bakery", [*BAKERY, post("8", "", "a"), post("9", "", "b")])
    run_due_jobs()
    walked, chance, now = [], Random(1), resumed(signed_in, blog, tab=tab)
    while now["post"]:
        walked.append(now["post"].uid)
        for preview in Preview.objects.order_by("pk"):
            Preview.objects.filter(pk=preview.pk).update(promise=chance.random())
        card, now = now["card"], signed_in.get(now["card"]["urls"]["next"]).context
        send(signed_in, card, "skipped" if len(walked) == 2 else "reviewed")
    assert sorted(walked) == list("123456789")
    assert "Review 1 skipped" in signed_in.get(now["card"]["address"]).text
    assert signed_in.get(card["urls"]["previous"]).context["post"].uid == walked[-2]


def test_resume_returns_to_the_post_and_filter_last_shown(signed_in, bakery):
    assert resumed(signed_in, bakery)["post"].uid == "7"
    assert "0 of 2 reviewed" in step(signed_in, bakery, "4", "shown", q="oven").json()["progress"]
    signed_in.get(post_url(bakery, "1"))
    assert resumed(signed_in, bakery)["card"]["address"] == post_url(bakery, "4") + "?q=oven"
    bakery.posts.filter(uid="4").update(state="hidden")
    assert resumed(signed_in, bakery)["post"].uid == "7"


def test_completions_have_the_blogs_tags_and_the_texts_phrases_but_no_rejected_one(
    signed_in, bakery
):
    def completions():
        return dict(signed_in.get(post_url(bakery, "7")).context["card"]["completions"])

    assert next(iter(completions())) in ("Sourdough", "starter", "rye")
    assert [completions()[name] for name in ("pastry", "warm water")] == [2, 0]
    decide(signed_in, post_url(bakery, "7"), "reject", "Warm-Water")
    assert "warm water" not in completions()


@pytest.mark.parametrize(("name", "twin"), [("Oven", "ovens"), ("kayak", None), (" ", None)])
def test_a_new_name_is_told_its_twin(signed_in, bakery, name, twin):
    assert signed_in.get(reverse("twin", args=[bakery.pk]), {"name": name}).json()["twin"] == twin


@pytest.mark.parametrize(
    ("text", "name", "marked"),
    [
        ("Ovens, an oven’s door, but not proven.", "oven", ["Ovens", "oven"]),
        ("😀 ﬁne… Rye\nflours. Rye, flour", "rye-flour", ["Rye\nflours"]),
        ("C++ is not C or C#", "C", ["C"]),
        ("日本料理と料理人、茶の湯", "料理", ["料理", "料理"]),
        ("ＰＹＴＨＯＮで書く", "python", ["ＰＹＴＨＯＮ"]),
        ("a (b) c", "(", []),
    ],
)
def test_a_tags_words_are_marked_whole(text, name, marked):
    marks = find_marks(analyzer("english"), [text], [name, name, ""])
    assert [text[start:end] for _, start, end in marks] == marked


def test_a_chance_reads_fifty_only_if_it_is_confident():
    offers = [Offer("rye", "", False, score, "") for score in (0.5, 0.497)]
    confident = Column("best", "", "", offers, "", chances=True).confident
    assert [one for one in offers if one.percent >= 50] == confident == offers[:1]
