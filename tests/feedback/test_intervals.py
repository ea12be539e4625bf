"""The intervals' coverage, over seeded populations whose true rates are known."""

import numpy as np
import pytest
from scipy.stats import binomtest

from suggestions.feedback.intervals import gap, rate

RUNS = 1000
LEAST = 0.91  # For 95% intervals. Tastes that are very lopsided cost about three points.


def reviewers(random, count, mean, likeness, spread):
    """Each has a taste of their own around `mean`; with `spread`, a few do most of the work."""
    trials = np.ceil(random.lognormal(4, spread, count)).astype(int)
    tastes = random.beta(mean * likeness, (1 - mean) * likeness, count)
    return random.binomial(trials, tastes), trials


def coverage(draw, truth, interval=rate):
    random = np.random.default_rng(1)
    found = [interval(*draw(random)) for _ in range(RUNS)]
    covered = np.mean([one.low <= truth <= one.high for one in found])
    return covered, np.median([one.high - one.low for one in found])


@pytest.mark.parametrize("count", [2, 5, 20, 100])
@pytest.mark.parametrize(
    ("mean", "likeness", "spread"), [(0.3, 8, 0), (0.3, 8, 1.5), (0.05, 20, 1), (0.9, 2, 1)]
)
def test_the_interval_covers_the_true_rate(count, mean, likeness, spread):
    covered, width = coverage(lambda random: reviewers(random, count, mean, likeness, spread), mean)
    assert covered >= LEAST
    assert count < 100 or width < 0.2


@pytest.mark.parametrize("count", [3, 10, 50])
def test_the_interval_covers_when_most_reviewers_never_reject(count):
    def draw(random):
        trials = random.integers(20, 200, count)
        return random.binomial(trials, np.where(random.random(count) < 0.8, 1, 0.5)), trials

    assert coverage(draw, 0.9)[0] >= LEAST


def test_ignoring_the_reviewers_would_not_cover():
    def naive(hits, trials):
        return rate(*np.array([[1] * hits.sum() + [0] * (trials - hits).sum(), [1] * trials.sum()]))

    assert coverage(lambda random: reviewers(random, 20, 0.3, 8, 1), 0.3, naive)[0] < 0.6


@pytest.mark.parametrize("count", [3, 10, 50])
def test_the_gap_covers_the_true_difference(count):
    def draw(random):
        trials = np.ceil(random.lognormal(4, 1, count)).astype(int)
        generosity = random.uniform(0.2, 1, count)
        tastes = [generosity * random.beta(20 * one, 20 - 20 * one, count) for one in (0.5, 0.3)]
        return [(random.binomial(trials, taste), trials) for taste in tastes]

    covered, width = coverage(draw, 0.6 * (0.5 - 0.3), gap)
    assert covered >= LEAST
    assert count < 50 or width < 0.15


def test_two_reviewers_who_agree_by_one_click_show_no_clear_gap():
    trials = np.array([9, 9])
    assert not gap((np.array([4, 3]), trials), (np.array([3, 2]), trials)).clear


def test_independent_trials_give_clopper_and_pearsons_interval():
    found = rate(np.array([1] * 60 + [0] * 140), np.ones(200))
    assert (found.low, found.high) == pytest.approx(binomtest(60, 200).proportion_ci(), abs=1e-3)


def test_one_cluster_says_nothing_of_others():
    assert rate(np.array([40, 0]), np.array([100, 0])) == (40, 100, 0, 1)
    assert rate(np.zeros(2), np.zeros(2)) is None
