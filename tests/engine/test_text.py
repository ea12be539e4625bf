import pytest

from suggestions.engine.languages import detect_language
from suggestions.engine.text import analyzer, split_words
from suggestions.engine.tokens import Tokens

english = analyzer("english")


def test_inflections_share_a_term_and_stop_words_have_none():
    assert english.terms("The Ovens, and baking!") == english.terms("oven baked")


def test_short_technical_words_survive_and_differ():
    assert len(set(english.terms("C C++ C# Go R"))) == 5


def test_a_titles_words_count_extra():
    bags = Tokens.of([("english", "Rye", "rye oven"), ("english", "", "")]).bags
    assert sorted(bags.data) == [1, 4]
    assert bags.indptr.tolist() == [0, 2, 2]


def test_chinese_and_japanese_are_segmented():
    assert split_words("机器学习") == ["机器", "器学", "学习"]
    assert split_words("東京でPythonのテスト") == ["東京", "", "Python", "", "テスト"]


def test_words_with_combining_marks_stay_whole():
    assert split_words("हिन्दी") == ["हिन्दी"]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        (
            "german",
            "Wir haben das Haus verkauft, weil es uns zu klein war und die Kinder groß sind.",
        ),
        ("spanish", "El pan se hace con harina y agua, pero también con mucha paciencia."),
        ("russian", "Мы не знали, что он уже был там и что она его ждёт."),
        ("english", "We sold the house because it was too small for all of us."),
        ("english", "kubernetes helm"),
    ],
)
def test_the_language_is_detected(language, text):
    assert detect_language([text]) == language


def test_stems_and_stop_words_follow_the_language():
    assert analyzer("german").terms("die Häuser") == analyzer("german").terms("Haus")
    assert english.terms("die Häuser") != english.terms("Haus")


def test_twins():
    assert english.twin_key("Web-Sites") == english.twin_key("web site")
    assert len({english.twin_key(name) for name in ["C", "C++", "C#", "🍜", "🍞"]}) == 5
