from unittest.mock import Mock, call

import numpy as np
import pytest

from benchmarks import sets
from suggestions.engine.finding.archive import Archive
from suggestions.engine.finding.naming import Naming
from suggestions.engine.finding.search import find_posts
from suggestions.engine.model import empty_model
from suggestions.engine.text import analyzer
from tests.samples import BAKERY, post

COUNTING = " ".join(f"w{n}" for n in range(30))


def view_and_texts(posts):
    posts = [{"blog": "b", "date": "2024-04-01"} | one for one in posts]
    return sets.view_of(empty_model(), "b", posts), sets.snapshot(posts).read_texts


@pytest.mark.parametrize(
    ("name", "title", "text", "expected"),
    [
        (
            "rye-flour",
            "Rye flour",
            "Add Rye Flours, then stir",
            ("Add ", "Rye Flours", ", then stir"),
        ),
        ("sourdough", "My sour dough", "Nothing.", ("My ", "sour dough", "")),
        ("C++", "", "Not C but C++ here", ("Not C but ", "C++", " here")),
        ("料理", "", "日本料理が好き", ("日本", "料理", "が好")),
        ("IT", "", "it业, IT业", ("it业, ", "IT", "业")),
        ("rye flour", "Rye", "Flour and rye.", None),
    ],
)
def test_a_snippet_marks_the_name_as_written(name, title, text, expected):
    texts = [("Other", "Some other text."), (title, text)]
    assert Naming([name], texts, analyzer("english")).snippet(1) == expected


def test_a_snippet_of_a_long_text_is_cut_on_both_sides():
    naming = Naming(["rye"], [("", f"{COUNTING} rye {COUNTING}")], analyzer("english"))
    before, _, after = naming.snippet(0)
    assert before.startswith("…w20 ")
    assert after.endswith(" w15…")


@pytest.mark.parametrize("name", ["IT", "Game of Thrones", "sea salt", "seasalt"])
def test_names_with_stop_words_or_other_spacing_are_found(name):
    words = name.replace("seasalt", "sea salt")
    view, texts = view_and_texts([*BAKERY, post("x", words, f"{words} again. More {words}.")])
    wanted = sets.post_number({"blog": "b", "id": "x"})
    assert find_posts(view, name, (), texts)[0].post == wanted
    assert wanted not in [one.post for one in find_posts(view, name, [wanted], texts)]


def test_an_acronym_is_not_the_stop_word_with_its_letters():
    pronouns = post("x", "It rains", "It is wet, and it's cold. Damn it, GIT is down.")
    acronym = post("y", "Work", "It seems that it takes IT a week.")
    view, texts = view_and_texts([*BAKERY, pronouns, acronym])
    [match] = [one for one in find_posts(view, "IT", (), texts) if one.snippet or one.likely]
    assert (match.mentions, match.snippet[:2]) == (1, ("It seems that it takes ", "IT"))


def test_names_of_stop_words_share_one_reading_of_the_blog(monkeypatch):
    view, texts = view_and_texts([*BAKERY, post("x", "To do", "A how-to.")])
    find_posts(view, "to do", (), texts)
    monkeypatch.setattr(view.layer, "read_texts", Mock(side_effect=AssertionError))
    read = Mock(side_effect=texts)
    [match] = [one for one in find_posts(view, "how-to", (), read) if one.mentions]
    assert read.call_args_list == [call([match.post])]


def test_a_blog_with_nothing_left_to_tag_gives_nothing():
    for posts in ([], BAKERY[:1], [post("x", "", "")]):
        view, texts = view_and_texts(posts)
        assert find_posts(view, "Sourdough", (), texts) == []


def test_the_regression_agrees_with_a_direct_solution():
    archive = Archive(view_and_texts(BAKERY)[0].layer)
    kernel = (archive.sketches @ archive.sketches.T).toarray()
    targets = np.array([1, 0, 0, 1, 0, 0, 0], np.float32)
    known = np.array([1, 1, 1, 1, 1, 1, 0], np.float32)
    solution = np.linalg.solve(kernel[:6, :6] + np.eye(6), targets[:6])
    expected = (kernel - np.eye(7))[:, :6] @ solution
    assert archive.regress(targets, known) == pytest.approx(expected, abs=1e-3)


def test_a_name_that_means_nothing_finds_nothing():
    view, texts = view_and_texts([one | {"tags": []} for one in BAKERY])
    assert find_posts(view, "qqzzx", (), texts) == []


def test_a_new_tag_finds_the_same_posts_whether_or_not_the_blog_has_tags():
    def found(posts):
        view, texts = view_and_texts(posts)
        return [(one.post, one.likely) for one in find_posts(view, "flour", [], texts)]

    assert found(BAKERY) == found([one | {"tags": []} for one in BAKERY]) != []
