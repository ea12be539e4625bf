import json
import re
from base64 import urlsafe_b64decode
from dataclasses import replace

import pytest
from django.urls import reverse

from corpus.models import Blog
from suggestions.asking.scoring import Scorer
from suggestions.deciding.decisions import Choice, record
from suggestions.engine.snapshot import Suggestion
from suggestions.engine.text import analyzer
from suggestions.feedback.models import Study
from suggestions.feedback.pooling import pooled
from suggestions.models import Decision
from suggestions.review.listing import Listing
from tests.feedback.support import Review, counts, figures, start_study
from tests.samples import BAKERY, post
from tests.support import METHODS, import_posts, offers, post_url


def test_the_pool_has_each_methods_top_and_logs_rank_and_place(signed_in, url, researcher):
    tops = {method: names[:3] for method, names in offers(signed_in, url).items()}
    start_study(researcher)
    review = Review(signed_in, url)
    pool = review.lists["pool"]
    assert sorted(pool) == sorted({name for names in tops.values() for name in names})
    assert offers(signed_in, url) == {"pool": pool}
    assert "A blind study is running" in review.response.text

    name = tops["lsa"][1]
    review.do("accepted", name, "pool")
    review.do("reviewed")
    decision = Decision.objects.get()
    assert decision.ranks == {one: top.index(name) + 1 for one, top in tops.items() if name in top}
    assert (decision.column, decision.position) == ("pool", pool.index(name) + 1)
    expected = {method: (int(name in top), 3) for method, top in tops.items()}
    assert counts(researcher, "take", "posts-blind") == expected
    assert figures(researcher) == {}


def test_the_page_is_the_same_whichever_method_gave_what(signed_in, url, researcher, monkeypatch):
    def page():
        response = signed_in.get(url)
        ticket, logged = response.context["card"]["ticket"], response.context["board"].showing
        assert b"rye" not in urlsafe_b64decode(ticket)
        text = re.sub(r'value="\w{64}"', "", response.text.replace(ticket, str(len(ticket))))
        return text, logged.offers

    def another_methods(scorer, method, queries, limit):
        methods = list(scorer.corpus.methods.posts.values())
        [result] = scored(scorer, methods[methods.index(method) - 1], queries, limit)
        changed = [replace(one, score=0.99, words="water") for one in result.suggestions]
        return [replace(result, suggestions=changed)]

    start_study(researcher)
    (text, logged), scored = page(), Scorer.posts
    monkeypatch.setattr(Scorer, "posts", another_methods)
    swapped_text, swapped = page()
    assert swapped != logged and swapped_text == text
    assert not re.search(r"\b(socialtagger|lsa|autotag|best)\b", text, re.I)


def test_the_order_favours_no_method(settings):
    settings.SECRET_KEY = "seeded"
    lists = {method: [Suggestion(f"{method} {at}", 1) for at in range(3)] for method in METHODS}
    firsts = [pooled(lists, str(seed), str).names[0] for seed in range(1200)]
    assert all(65 < firsts.count(one.name) < 135 for top in lists.values() for one in top)


def test_twins_are_pooled_in_the_blogs_spelling():
    lists = {"best": [Suggestion("Oven", 1)], "lsa": [Suggestion("ovens", 1, own=True)]}
    pool = pooled(lists, "", analyzer("english").twin_key)
    assert pool.names == [pool.lists["best"][0].name] == ["ovens"]


def test_a_choice_counts_under_the_design_that_was_on_screen(signed_in, url, researcher):
    start_study(researcher)
    blind = Review(signed_in, url)
    researcher.post(reverse("stop_study", args=[Study.objects.get().pk]))
    blind.do("rejected", "Sourdough", "pool")
    assert "rye" in blind.lists["pool"]
    Review(signed_in, url, "lsa").do("accepted", "rye", "lsa")
    assert set(counts(researcher, "acceptance", "posts-blind").values()) == {(0, 1)}
    assert counts(researcher, "acceptance") == {"lsa": (1, 1)}


def test_the_post_list_keeps_bests_suggestions_to_itself(signed_in, bakery, researcher):
    posts = reverse("blog_posts", args=[bakery.pk])
    assert "suggested: " in signed_in.get(posts).text
    start_study(researcher)
    assert "suggested: " not in signed_in.get(posts).text


@pytest.mark.parametrize("page", ["bulk", "bulk_preview", "by_tag"])
def test_the_pages_for_many_posts_pause(signed_in, bakery, researcher, page):
    def text():
        return signed_in.get(reverse(page, args=[bakery.pk]), {"tag": "rye"}).text

    assert "is paused" not in text()
    start_study(researcher)
    assert "is paused" in text() and "rye" not in text()


def test_best_does_not_choose_the_posts_that_are_judged(bakery, researcher):
    def queue(tab):
        return list(Listing(bakery, tab).posts())

    assert queue("waiting") != queue("all")
    start_study(researcher)
    assert queue("waiting") == queue("all")


@pytest.mark.parametrize("way", ["side by side", "elsewhere"])
def test_a_post_whose_suggestions_were_known_is_not_blind(signed_in, bakery, url, researcher, way):
    if way == "side by side":
        Review(signed_in, url).do("skipped")
    else:
        record(bakery, [Choice(bakery.posts.get(uid="7").pk, "water", "accepted")], bakery.owner)
    start_study(researcher)
    review = Review(signed_in, url)
    review.do("accepted", review.lists["pool"][0], "pool")
    review.do("reviewed")
    assert figures(researcher, "posts-blind") == {}


def test_a_whole_blog_is_pooled_too(signed_in, bakery, researcher):
    start_study(researcher)
    url = reverse("review_blog", args=[bakery.pk])
    review = Review(signed_in, url)
    review.do("accepted", name := review.lists["pool"][0], "pool")
    assert (1, 1) in counts(researcher, "acceptance", "whole-blogs-blind").values()
    assert name not in offers(signed_in, url)["pool"]


def test_a_study_of_chosen_blogs_leaves_the_others_alone(signed_in, bakery, url, researcher):
    other = import_posts(bakery.owner, "other", [BAKERY[0] | {"text": "Rye."}])
    start_study(researcher, blogs=f" {bakery.pk}\r\n\r\n{bakery.pk}")
    assert list(offers(signed_in, url)) == ["pool"]
    assert list(offers(signed_in, post_url(other, "1"))) == METHODS
    assert "running already" in start_study(researcher).text
    assert Study.objects.count() == 1


def test_only_a_listed_blog_is_found_by_name(blogger, researcher):
    Blog.objects.create(owner=blogger, name="diary", title="Diary")
    assert "nor the name of one" in start_study(researcher, blogs="diary").text
    Blog.objects.update(listed=True)
    assert "is running" in start_study(researcher, blogs="diary").text


@pytest.mark.parametrize(
    "fault",
    [{"depth": 6}, *({"blogs": text} for text in ("9" * 30, "a\0b"))],
    ids=json.dumps,
)
def test_a_faulty_form_starts_nothing(researcher, fault):
    assert 'role="alert"' in start_study(researcher, **fault).text
    assert not Study.objects.exists()


@pytest.mark.parametrize("tags", [[], ["rye"]])
def test_the_overview_leads_to_no_paused_page(signed_in, blogger, researcher, tags):
    blog = import_posts(
        blogger, "long", [post(str(n), "Rye", f"Loaf {n}", tags) for n in range(30)]
    )

    def paused_steps():
        steps = signed_in.get(blog.get_absolute_url()).context["steps"]
        return {"subjects", "bulk", "by_tag"}.intersection(steps)

    assert len(paused_steps()) == 2
    start_study(researcher)
    assert not paused_steps()
