from suggestions.engine.best.whole_blog import BestForBlogs
from suggestions.engine.model import empty_model
from suggestions.engine.suggesting import NO_WORDS
from tests.engine.support import scores, view_of

BREAD = "Knead the sourdough, proof the loaf overnight and bake it in a hot oven."
STARS = "The telescope showed a faint nebula, and the rings of Saturn after midnight."
CORPUS = [
    *[(blog, BREAD, ["Sourdough", "homemaking"]) for blog in (1, 2, 3)],
    *[(blog, STARS, ["astronomy"]) for blog in (4, 5, 6)],
    *[(9, BREAD, ["loaves"])] * 3,
    (9, "We fixed the shed's roof.", ["shed"]),
]


def test_tags_of_like_blogs_come_before_those_of_others():
    found = scores(BestForBlogs().suggest_blog(view_of(CORPUS, 9)))
    assert min(found["sourdough"], found["homemaking"]) > found.get("astronomy", 0)


def test_own_tags_are_marked_and_ranked_by_use_and_rejected_ones_stay_away():
    result = BestForBlogs().suggest_blog(view_of(CORPUS, 9), rejected=["sourdoughs"])
    assert [one.name for one in result.suggestions if one.own] == ["loaves", "shed"]
    assert "Sourdough" not in scores(result)


def test_a_lone_blog_without_tags_gets_its_subjects():
    posts = [(1, f"Sourdough notes. {BREAD} My sourdough, part {n}.", []) for n in range(5)]
    result = BestForBlogs().suggest_blog(view_of(posts, 1, empty_model()))
    assert "sourdough" in [one.name.lower() for one in result.suggestions[:3]]


def test_a_blog_without_posts_says_so():
    assert BestForBlogs().suggest_blog(view_of([], 1, empty_model())).note == NO_WORDS
