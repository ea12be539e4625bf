"""Each pipeline on an example small enough to follow with a pencil."""

from dataclasses import replace

import numpy as np
import pytest

from suggestions.engine.arrays import standardise
from suggestions.engine.decomposition import fit_cca
from suggestions.engine.fitting import fit
from suggestions.engine.methods.autotag import AutoTag
from suggestions.engine.methods.socialtagger import LSA, SocialTagger
from suggestions.engine.snapshot import Query
from suggestions.engine.spaces import Directions, LatentSpace
from suggestions.engine.text import analyzer
from tests.engine.support import scores, snapshot, view_of


def test_autotag_counts_the_top_results_and_boosts_used_tags():
    posts = [
        (1, "kayak paddle", ["boats", "rivers"]),
        (2, "kayak rapids", ["boats", "safety"]),
        (3, "kayak roof", ["boats", "rivers"]),
        (4, "knitting socks", ["wool"]),
        (5, "helmet", ["safety", "cycling"]),
    ]
    # Posts 0 to 2 are found: boats 3, rivers 2, safety 1. Blog 5 has used safety: 1 × 2.5.
    # It has used cycling too, but a boost does not add a tag that no result has.
    method = AutoTag(query_terms=5, neighbours=4, boost=2.5)
    [result] = method.suggest_posts(view_of(posts, 5), [Query("", "kayak")], 10)
    assert list(scores(result)) == ["boats", "safety", "rivers"]
    assert scores(result) == pytest.approx({"boats": 3, "safety": 2.5, "rivers": 2}, abs=0.01)


def test_autotag_searches_for_the_most_distinctive_term():
    posts = [(1, "water " * 8, ["common"]), (2, "kayak " + "water " * 11, ["rare"])]
    # Water is 3 of the query's 5 words but 19 of the corpus's 20; kayak is 2 of 5 against 1 of 20.
    method = AutoTag(query_terms=1, neighbours=2, boost=1)
    query = Query("", "water water water kayak kayak")
    assert list(scores(method.suggest_posts(view_of(posts, 3), [query], 10)[0])) == ["rare"]


def test_cca_of_two_small_views():
    # The columns are orthogonal. The first tag column is the first text column, doubled, and
    # the second is 3 parts of the second text column to 4 of noise: correlations 1 and 3/5.
    a, b, noise = np.array([[1, 1, -1, -1], [1, -1, 1, -1], [1, -1, -1, 1]], float)
    text, tags = np.column_stack([a, b]), np.column_stack([2 * a, 3 * b + 4 * noise])
    assert fit_cca(text, tags, 2, ridge=0)[2] == pytest.approx([1, 0.6])


# Ten blogs, so that the filters count authors. Blog 0 asks.
BLOGS = [
    (0, "ask", ["linux", "tips and tricks", "my diary"]),
    (1, "one", ["linux", "shell", "secret", "food"]),
    (2, "two", ["linux", "shell", "tips"]),
    (3, "three", ["linux", "travel"]),
    *((blog, "other", ["food", "travel", "tips"]) for blog in range(4, 10)),
]
# The asking blog's text is put at (1, 0, -1). Against that, Pearson's r is
# 1 for (3, 2, 1), 0.5 for (1, -1, 0) and (2, 3, 1), 0 for (1, 2, 1) and -1 for (1, 2, 3).
BY_TAGS = [(3, 2, 1), (3, 2, 1), (1, -1, 0), (1, 2, 1), *[(1, 2, 3)] * 6]
BY_TEXT = [(1, 0, -1), (1, 2, 1), (2, 3, 1), (3, 2, 1), *[(1, 2, 3)] * 6]


@pytest.fixture(scope="module")
def view():
    model = fit(snapshot(BLOGS))
    word = np.array(analyzer("english").terms("ask"))
    units = replace(
        model.by_blog,
        text_space=LatentSpace(word, np.ones(1), np.array([[1.0, 0, -1]])),
        text_directions=Directions(np.zeros(3), np.eye(3)),
        tag_directions=Directions(np.zeros(300), np.zeros((300, 3))),
        cca_rows=standardise(np.array(BY_TAGS, float)),
        lsa_rows=standardise(np.array(BY_TEXT, float)),
    )
    return view_of(BLOGS, 0, replace(model, by_blog=units))


def test_socialtagger_pools_the_tags_of_the_top_blogs_with_the_authors(view):
    # Blog 1 votes 1 and blog 2 votes 0.5; the author's own tags get 1 more. "tips and tricks"
    # and "my diary" also bring their words, without the stop words and without a vote.
    result = SocialTagger(3, neighbours=2, reoccur=0, cooccur=0).suggest_blog(view)
    assert scores(result) == pytest.approx(
        {"linux": 2.5, "shell": 1.5, "secret": 1, "food": 1, "tips": 0.5}
        | {"tips and tricks": 1, "my diary": 1, "tricks": 0, "diary": 0}
    )
    assert {one.name for one in result.suggestions if one.own} == set(BLOGS[0][2])


def test_reoccurrence_drops_tags_of_a_single_author(view):
    result = SocialTagger(3, neighbours=2, reoccur=2, cooccur=0).suggest_blog(view)
    assert list(scores(result)) == ["linux", "shell", "food", "tips"]


def test_cooccurrence_drops_tags_seldom_seen_with_the_authors(view):
    # Linux shares two blogs with shell, and one each with food and tips.
    result = SocialTagger(3, neighbours=2, reoccur=2, cooccur=2).suggest_blog(view)
    assert list(scores(result)) == ["linux", "shell"]


def test_lsa_is_the_same_pipeline_with_neighbours_by_text(view):
    # Now blog 3 votes 1 and blog 2 votes 0.5.
    result = LSA(3, neighbours=2, reoccur=2, cooccur=1).suggest_blog(view)
    assert scores(result) == pytest.approx({"linux": 2.5, "travel": 1, "shell": 0.5, "tips": 0.5})


def test_a_lone_blogs_filters_count_posts():
    posts = [
        (1, "kayak paddle", ["boats", "once"]),
        (1, "kayak rapids", ["boats"]),
        (1, "knitting socks", ["wool"]),
        (1, "knitting hats", ["wool"]),
    ]
    for kind in (SocialTagger, LSA):
        method = kind(directions=10, neighbours=2, reoccur=2, cooccur=1)
        [result] = method.suggest_posts(view_of(posts, 1), [Query("", "kayak")], 10)
        assert list(scores(result)) == ["boats"]


@pytest.mark.parametrize("values", [(1, 4, 2, 1), (10, 0, 2, 1), (10, 4, -1, 1)])
def test_impossible_settings_are_refused(values):
    with pytest.raises(ValueError):
        SocialTagger(*values)
