import numpy as np
import pytest

from suggestions.engine.metrics import Outcome, estimate, near_overlap, overlap, resampled

HIT, MISS = (["x"], ["x"]), (["x"], ["y"])


@pytest.mark.parametrize(
    ("true", "offered", "matches"),
    [
        ("blogs", "blogging", True),
        ("colour", "Color", True),
        ("postgresql", "postgressql", True),
        ("java", "javascript", False),
        ("python2", "python3", False),
        ("objective-c", "objective-c++", False),
        ("cat", "car", False),
    ],
)
def test_string_distance_forgives_only_minor_differences(true, offered, matches):
    assert near_overlap(Outcome("a", [true], [offered])) == (matches / 10, matches)


def test_no_tag_is_matched_twice_or_past_the_tenth_place():
    assert near_overlap(Outcome("a", ["colour"], ["color", "colour"])) == (0.1, 1)
    assert near_overlap(Outcome("a", ["color", "colour"], ["color"])) == (0.1, 0.5)
    assert near_overlap(Outcome("a", ["x"], [*"0123456789", "x"])) == (0, 0)
    assert near_overlap(Outcome("a", ["x"], [])) == (0, 0)


def test_blogs_are_resampled_whole():
    outcomes = [Outcome("a", *HIT)] * 300 + [Outcome("b", *MISS)] * 100
    assert estimate(resampled(outcomes, overlap)[0]) == (0.5, 0, 1)
    assert estimate(resampled(outcomes, overlap, pooled=True)[0]) == (0.75, 0, 1)


def test_a_lone_blogs_interval_is_over_its_posts():
    outcomes = [Outcome("a", *HIT), Outcome("a", *MISS)] * 200
    half = 1.96 * np.sqrt(0.25 / 400)
    found = estimate(resampled(outcomes, overlap)[0])
    assert found == pytest.approx((0.5, 0.5 - half, 0.5 + half), abs=0.008)


def test_a_single_case_has_no_interval():
    assert estimate(resampled([Outcome("a", *HIT)], overlap)[0]) == (1, None, None)


def test_differences_are_paired():
    def scores(extra):
        cases = [Outcome(n, [*"abcd"], [*"abc"[: n % 3], *extra]) for n in range(30)]
        return resampled(cases, overlap)[1]

    assert estimate(scores("d") - scores("")) == pytest.approx((0.25, 0.25, 0.25))
