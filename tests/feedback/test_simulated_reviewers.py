"""Reviewers with known preferences use the review pages, and the dashboard finds them out."""

from collections import defaultdict
from itertools import product
from random import Random
from statistics import mean

import pytest
from django.test import Client

from suggestions.fitting import training
from tests.feedback.support import Review, dashboard, start_study
from tests.samples import post
from tests.support import METHODS, import_posts

REVIEWERS, POSTS_EACH = 12, 5
WORDS = ["".join(letters) for letters in product("bdgkl", "aiu", "mnp", "ao", "x")]
# The chance of accepting a tag, by AutoTag's rank for it, and of any other tag.
LIKING, OTHERWISE = {1: 0.8, 2: 0.6, 3: 0.4}, 0.1
REJECTING = 0.5  # Of the tags not accepted. Every other reviewer never rejects.


def blog_of(user, random):
    def written(number):
        words = random.sample(WORDS, 12)
        tags = random.sample(WORDS, 3) if number >= POSTS_EACH else []
        return post(str(number), " ".join(words[:2]), " ".join(words * 2), tags)

    return import_posts(user, user.username, list(map(written, range(POSTS_EACH + 10))))


def coin(random):
    """It keeps to its chances over few throws. With a fair one, some of a dozen 95% intervals
    would miss in every other run; test_intervals.py measures how often they do."""
    owed = defaultdict(random.random)

    def throw(purpose, chance):
        hit, owed[purpose] = divmod(owed[purpose] + chance, 1)
        return hit

    return throw


def review_post(review, generosity, rejecting, throw):
    """Gives (method, rank, the chance that an average reviewer accepts, whether this one did)."""
    ranks = defaultdict(dict)
    for method, offers in review.board.showing.offers.items():
        for rank, (name, _) in enumerate(offers, start=1):
            if rank not in review.board.showing.uncounted.get(method, ()):
                ranks[name][method] = rank
    chances = {name: LIKING.get(one.get("autotag"), OTHERWISE) for name, one in ranks.items()}
    accepted = [name for name in ranks if throw(chances[name], generosity * chances[name])]
    rejected = [name for name in ranks if name not in accepted and throw("reject", rejecting)]
    for step, names in (("accepted", accepted), ("rejected", rejected)):
        if names:
            review.do(step, names)
    review.do("reviewed")
    return [(*at, chances[name], name in accepted) for name in ranks for at in ranks[name].items()]


@pytest.mark.parametrize("design", ["posts-blind", "posts-side-by-side"])
def test_the_dashboard_recovers_their_preferences(researcher, django_user_model, design):
    random = Random(1)
    users = [django_user_model.objects.create_user(f"reviewer{n}") for n in range(REVIEWERS)]
    blogs = [blog_of(user, random) for user in users]
    training.refit(lambda *_: None)
    if design == "posts-blind":
        start_study(researcher)
    trials, throw = [], coin(random)
    for number, blog in enumerate(blogs):
        client, generosity = Client(), 0.75 + 0.5 * number / (REVIEWERS - 1)
        client.force_login(blog.owner)
        for one in blog.posts.order_by("pk")[:POSTS_EACH]:
            review = Review(client, one.get_absolute_url())
            trials += review_post(review, generosity, REJECTING * (number % 2), throw)

    page = dashboard(researcher, design).context
    assert page["totals"]["reviewers"] > 1
    assert [rates.method for _, rates, _ in page["overall"]] == METHODS
    for _, (method, take, acceptance), _ in page["overall"]:
        own = [(chance, taken) for name, _, chance, taken in trials if name == method]
        liking = mean(chance for chance, _ in own)
        assert take[:2] == (sum(taken for _, taken in own), len(own))
        assert take.low < liking < take.high < take.low + 0.3
        assert acceptance.low < liking / (liking + (1 - liking) * REJECTING / 2) < acceptance.high
    by_rank = page["by_rank"][0].series[METHODS.index("autotag")].points
    for (rank, liking), point in zip(LIKING.items(), by_rank, strict=False):
        assert point.low < liking < point.high
        taken = [one[-1] for one in trials if one[:2] == ("autotag", rank)]
        assert point.value == pytest.approx(mean(taken))
    if design == "posts-blind":
        assert page["overall"][METHODS.index("autotag")][2].low > 0
