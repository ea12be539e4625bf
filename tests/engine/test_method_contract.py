"""What every method must do."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from suggestions.engine import storage
from suggestions.engine.fitting import fit
from suggestions.engine.methods import BLOG_METHODS, POST_METHODS, voting
from suggestions.engine.model import Model, empty_model
from suggestions.engine.snapshot import Query
from tests.engine.support import scores, snapshot, view_of
from tests.samples import BAKERY, GARDEN

POSTS = [
    (blog, f"{post['title']}. {post['text']}", post["tags"])
    for blog, posts in enumerate([BAKERY, GARDEN], start=1)
    for post in posts
]
STARTER = "My sourdough starter eats rye flour."


@pytest.fixture(params=POST_METHODS)
def method(request):
    return POST_METHODS[request.param]


@pytest.fixture(scope="module")
def model():
    return fit(snapshot(POSTS))


def ask(method, view, text=STARTER, **more):
    return method.suggest_posts(view, [Query("", text, **more)], 10)[0]


def test_a_lone_blog_gets_its_own_tags_in_its_own_spelling(method):
    result = ask(method, view_of(POSTS[: len(BAKERY)], 1))
    assert result.suggestions[0].name == "Sourdough"
    assert result.suggestions[0].example in (0, 1)


def test_a_new_blog_borrows_tags_but_is_never_pointed_to_a_strangers_post(method, model):
    result = ask(method, view_of(POSTS, 9, model))
    assert "Sourdough" in scores(result)
    assert not any(one.example is not None or one.own for one in result.suggestions)


def test_the_blogs_own_twin_is_offered_in_place_of_a_strangers(method, model):
    posts = [*POSTS, (9, "Gears and chains", ["sourdoughs"])]
    names = scores(ask(method, view_of(posts, 9, model)))
    assert "sourdoughs" in names
    assert "Sourdough" not in names


@pytest.mark.parametrize("field", ["tags", "rejected"])
def test_present_and_rejected_tags_stay_away_with_their_twins(method, model, field):
    names = scores(ask(method, view_of(POSTS, 1, model), **{field: ["SOURDOUGHS"]}))
    assert "rye" in names
    assert "Sourdough" not in names


def test_a_post_does_not_vote_for_itself(method):
    posts = [*POSTS, (1, STARTER, ["zzyzx"])]
    view = view_of(posts, 1)
    assert "zzyzx" in scores(ask(method, view))
    assert "zzyzx" not in scores(ask(method, view, post=len(POSTS)))


def test_a_batch_gives_what_its_posts_give_alone(method, model):
    view, texts = view_of(POSTS, 1, model), [STARTER, "", "Butter pastry", "compost"]
    together = method.suggest_posts(view, [Query("", text) for text in texts], 10)
    for text, result in zip(texts, together, strict=True):
        assert scores(result) == pytest.approx(scores(ask(method, view, text)), abs=1e-4)
    assert method.suggest_posts(view, [], 10) == []


def test_a_saved_model_answers_the_same(method, model, tmp_path):
    storage.save(model, tmp_path)
    loaded = storage.load(Model, tmp_path)
    assert ask(method, view_of(POSTS, 1, loaded)) == ask(method, view_of(POSTS, 1, model))
    assert {path.suffix for path in tmp_path.iterdir()} == {".npy", ".json"}


@pytest.mark.parametrize("name", ["socialtagger", "lsa", "autotag"])
def test_the_paper_methods_say_why_they_have_nothing(name, model):
    method, view = POST_METHODS[name], view_of(POSTS, 1, model)
    everything = [tag for _, _, tags in POSTS for tag in tags]
    assert ask(method, view, "the of and").note == voting.NO_WORDS
    assert ask(method, view, "xylophone").note == voting.NOTHING_SIMILAR
    assert ask(method, view, rejected=everything).note == voting.EXHAUSTED
    assert ask(method, view_of([(1, STARTER, [])], 1)).note == voting.NO_TAGS


@pytest.mark.parametrize("name", ["socialtagger", "lsa", "autotag"])
def test_a_lone_blog_as_a_whole_is_described_by_its_own_tags(name):
    result = BLOG_METHODS[name].suggest_blog(view_of(POSTS[: len(BAKERY)], 1))
    assert "Sourdough" in scores(result)
    assert result.note == voting.ALONE


WORDS = st.sampled_from(["rye", "oven", "the", "C++", "料理", "🍜", "x y", "!"])
TINY_POST = st.tuples(
    st.integers(1, 3), st.lists(WORDS, max_size=4).map(" ".join), st.sets(WORDS, max_size=2)
)


@settings(max_examples=60)
@given(st.lists(TINY_POST, max_size=5), st.booleans())
def test_degenerate_corpora_give_ordered_scores_or_a_reason(posts, fitted):
    view = view_of(posts, 1, None if fitted else empty_model())
    results = [ask(method, view, "rye oven", tags=["x y"]) for method in POST_METHODS.values()]
    results += [method.suggest_blog(view) for method in BLOG_METHODS.values()]
    for result in results:
        values = list(scores(result).values())
        assert values or result.note
        assert values == sorted(values, reverse=True)
        assert all(0 <= value < 1e6 for value in values)
