import numpy as np
import pytest

from suggestions.engine.best.method import Best
from suggestions.engine.snapshot import Query
from suggestions.engine.text import analyzer
from suggestions.engine.word_vectors import embed_names
from tests.engine.support import scores, view_of


def cosine(*words):
    first, second = embed_names(np.array([analyzer("english").terms(word) for word in words]))
    return first @ second


@pytest.mark.parametrize(
    ("word", "near", "far"),
    [("sourdough", "bread", "telescope"), ("crochet", "knitting", "mortgage")],
)
def test_words_of_any_subject_have_a_meaning(word, near, far):
    assert cosine(word, near) > cosine(word, far) + 0.2


def test_an_unknown_word_is_like_itself_alone():
    assert cosine("vornak", "Vornaks") == pytest.approx(1)
    assert abs(cosine("vornak", "qualtho")) < 0.3
    assert abs(cosine("vornak", "bread")) < 0.3


def test_a_name_without_words_has_no_meaning():
    assert not embed_names(np.zeros((1, 4), np.int32)).any()


def test_a_text_finds_its_tag_without_sharing_a_word_with_the_blog():
    posts = [
        (1, "Wool socks on circular needles", ["knitting"]),
        (1, "Saturn through a small refractor", ["astronomy"]),
    ] * 3
    queries = [Query("", "A cabled cardigan of soft yarn"), Query("", "Comets, nebulae, galaxies")]
    yarn, sky = map(scores, Best().suggest_posts(view_of(posts, 1), queries, 30))
    assert yarn["knitting"] > yarn["astronomy"]
    assert sky["astronomy"] > sky["knitting"]
