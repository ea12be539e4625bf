import math

import pytest

from suggestions.engine.metrics import Outcome, ndcg, precision_recall_f


def test_ndcg_matches_by_stem_and_weighs_blogs_equally():
    second = Outcome("a", ["web site"], ["C", "Web-Sites"])
    miss = Outcome("b", ["C++"], ["C"])
    assert ndcg([second, miss, miss]) == pytest.approx(1 / math.log2(3) / 2)


def test_f_is_the_harmonic_mean_of_the_averages():
    outcomes = [Outcome("a", ["x", "y"], ["x"]), Outcome("b", ["x"], [])]
    assert precision_recall_f(outcomes) == pytest.approx((0.5, 0.25, 1 / 3))
