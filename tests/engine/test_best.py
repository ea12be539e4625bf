from dataclasses import replace

import numpy as np
import pytest

from suggestions.engine.arrays import group_ranks
from suggestions.engine.best.asked import Asked
from suggestions.engine.best.caution import cautious
from suggestions.engine.best.evidence import Evidence
from suggestions.engine.best.lexicon import Lexicon, concept_of, mentioned
from suggestions.engine.best.method import NOTHING_LIKELY, Best, shipped
from suggestions.engine.best.perspective import Perspective
from suggestions.engine.finding.search import find_posts
from suggestions.engine.fitting import fit
from suggestions.engine.layer import Layer
from suggestions.engine.model import empty_model
from suggestions.engine.snapshot import Query, Result, Suggestion
from suggestions.engine.text import analyzer
from suggestions.engine.tokens import Tokens
from suggestions.engine.view import BlogView
from tests.engine.support import scores, snapshot, view_of
from tests.samples import BAKERY

POSTS = [(1, f"{post['title']}. {post['text']}", post["tags"]) for post in BAKERY]
NEW_SUBJECT = Query(
    "My first Vornak loom",
    "I bought a Vornak loom. The Vornak loom is light, and with the Vornak loom I wove a scarf.",
)


def ask(view, query, limit=10):
    return Best().suggest_posts(view, [query], limit)[0]


@pytest.mark.parametrize(
    ("tag", "text", "found"),
    [
        ("java", "I write JavaScript", False),
        ("c", "I write C++ and C#", False),
        ("c++", "I write C++.", True),
        ("machine-learning", "about Machine Learning", True),
        ("machine learning", "a machine. Learning is fun", False),
        ("machinelearning", "about machine learning", True),
        ("front end", "a frontend job", True),
        ("nodejs", "on Node.js servers", True),
        ("ios", "on github.io", False),
        ("amazon web services", "an awful week", False),
        ("amazon web services", "moved to AWS", True),
        ("l10n", "shopping local", False),
        ("no code", "more code", False),
        ("IT", "and so it goes", False),
        ("IT", "It rained", False),
        ("IT", "a job in IT", True),
        ("r&d", "our R&D budget", True),
        ("机器学习", "我喜欢机器学习和猫", True),
        ("テスト", "単体テストを書く", True),
    ],
)
def test_a_mention_is_of_whole_words(tag, text, found):
    english = analyzer("english")
    mentions = mentioned(Tokens.of([("english", "", text)]), Lexicon.of([(tag, english)]))
    assert mentions.indices.tolist() == [concept_of(tag, english)] * found


@pytest.mark.parametrize(("text", "found"), [("j'ai faim", 0), ("l'AI et nous", 1)])
def test_an_elided_stop_word_names_no_tag(text, found):
    lexicon = Lexicon.of([("AI", analyzer("french"))])
    assert mentioned(Tokens.of([("french", "", text)]), lexicon).nnz == found


def test_an_empty_installation_gets_general_tags_and_phrases_of_the_text():
    view = view_of([], 1, empty_model())
    assert "vornak loom" in [name.lower() for name in scores(ask(view, NEW_SUBJECT, 3))]
    query = Query(
        "Pods that will not start",
        "kubectl shows the pod and its container crashing on the cluster node.",
    )
    general = ask(view, query)
    assert "kubernetes" in [name.lower() for name in scores(general)]
    assert not any(one.own or one.borrowed for one in general.suggestions)


def test_a_phrase_is_written_in_the_blogs_style():
    posts = [(1, "wool", ["hand-dyed"]), (1, "flax", ["plant-fibre"])]
    assert "vornak-loom" in scores(ask(view_of(posts, 1), NEW_SUBJECT))


def test_the_evidence_is_what_the_text_and_the_blog_hold():
    query = Query("Rye starters", "My sourdough starter, a rye starter, eats rye flour and water.")
    found = {one.name: one for one in ask(view_of(POSTS, 1), query).suggestions}
    starter, sourdough = found["starter"], found["Sourdough"]
    assert (starter.words, starter.mentions, starter.in_title) == ("starter", 3, True)
    assert (sourdough.words, sourdough.mentions, sourdough.in_title) == ("sourdough", 1, False)
    assert (starter.example, sourdough.votes, sourdough.uses) == (0, 2, 2)


def test_of_two_tags_with_one_stem_the_context_picks_one():
    posts = [
        *[(1, "Windows update broke the registry and the driver.", ["Windows"])] * 3,
        (1, "Putty and glass for the sash window frame.", ["window"]),
    ]
    view = view_of(posts, 1)
    for text, wanted, other in [
        ("window glass putty", "window", "Windows"),
        ("windows driver", "Windows", "window"),
    ]:
        names = scores(ask(view, Query("", text)))
        assert wanted in names
        assert other not in names


def test_present_tags_are_evidence():
    pairs = [["alpha", "beta"], ["gamma", "delta"]] * 8
    view = view_of([(1, f"note {number}", tags) for number, tags in enumerate(pairs)], 1)
    for given, likelier, other in [("alpha", "beta", "delta"), ("gamma", "delta", "beta")]:
        names = scores(ask(view, Query("", "note", tags=[given])))
        assert names[likelier] > names[other]


@pytest.mark.parametrize(
    ("tag", "texts", "query"),
    [
        (
            "Häuser",
            ["Die Häuser sind alt und wir haben sie gern.", "Das Brot ist gut und wir essen es."],
            "Wir kaufen ein Haus, das nicht zu klein ist.",
        ),
        (
            "кошки",
            ["Мы любим кошек, и они нас тоже.", "Он не знал, что хлеб уже там."],
            "У нас была кошка, и она спала.",
        ),
        (
            "机器学习",
            ["机器学习需要很多数据。", "今天的面包很好吃。"],
            "我正在研究机器学习的方法。",
        ),
    ],
)
def test_other_languages_are_matched_by_their_own_rules(tag, texts, query):
    view = view_of([(1, texts[0], [tag]), (1, texts[1], ["other"])], 1)
    best = ask(view, Query("", query)).suggestions[0]
    assert (best.name, best.mentions) == (tag, 1)


def test_the_shortlist_drops_fillers():
    def kept(*values, mentions=0):
        offered = [Suggestion("tag", value, mentions=mentions) for value in values]
        result = Best().shortlist(Result(offered))
        return len(result.suggestions), result.note

    assert kept(0.9, 0.5, 0.1, 0.05) == (2, "")
    assert kept(0.9, 0.1, 0.1, 0.1, mentions=1) == (3, "")
    assert kept(0.1) == kept(0.02, mentions=1) == (0, NOTHING_LIKELY)


def test_pieces_of_a_name_are_not_offered_beside_it():
    query = Query("Zorin Qualtho", "Zorin Qualtho writes well. I met Zorin Qualtho in May.")
    names = scores(ask(view_of([], 1, empty_model()), query))
    assert "Zorin Qualtho" in names
    assert not {"zorin", "qualtho"} & {name.lower() for name in names}


def test_the_shipped_ranker_was_trained_on_todays_features():
    seen = Perspective(view_of(POSTS, 1), shipped().prior)
    features = Evidence(Asked(seen, [NEW_SUBJECT])).features
    assert list(features) == shipped().ranker.features
    assert all(np.isfinite(column).all() for column in features.values())


def test_ranks_within_groups():
    values = np.array([0.5, -1, 2, -np.inf, -3, 0])
    assert group_ranks(np.array([0, 0, 0, 1, 1, 1]), values).tolist() == [1, 2, 0, 2, 1, 0]


def test_a_posts_category_favours_the_tags_used_in_it():
    posts = [(1, "A long day out in the hills", [("hiking", "cycling")[n % 2]]) for n in range(12)]
    own = replace(snapshot(posts), categories={n: [("Boots", "Wheels")[n % 2]] for n in range(12)})
    view = BlogView(Layer(fit(own), 1, own), own.taggings)
    boots, wheels = (
        scores(ask(view, Query("", "Another day in the hills", categories=[name])))
        for name in ("Boots", "Wheels")
    )
    assert boots["hiking"] > boots["cycling"]
    assert wheels["cycling"] > wheels["hiking"]


def test_a_passing_mention_counts_as_the_blogs_other_passing_mentions_did():
    filler = " ".join(f"word{number}" for number in range(300))
    passing, dwelling = f"{filler} vornak.", f"Vornak, vornak, vornak and vornak. {filler}"
    posts = [(1, passing, ["notes"]), (1, dwelling, ["vornak"])] * 6
    queries = [Query("", passing), Query("", dwelling)]
    evidence = Evidence(Asked(Perspective(view_of(posts, 1), shipped().prior), queries))
    is_vornak = evidence.candidates.concepts == concept_of("vornak", analyzer("english"))
    in_passing, at_length = evidence.features["tagness.alike"][is_vornak]
    assert in_passing < 0.4 < 0.9 < at_length


def test_a_tag_given_only_where_it_fits_is_not_taken_for_a_habit_of_the_whole_blog():
    subjects = ["tomato seedlings", "a bicycle tour", "old films", "chess openings", "tax returns"]
    posts = [(1, f"Bread {n}. We baked bread, and the bread rose.", ["bread"]) for n in range(25)]
    posts += [(1, f"Notes {n} on {subject}.", []) for n in range(40) for subject in subjects]
    view = view_of(posts, 1)
    query = Query("Chess openings", "More chess: the openings that I play.", day=120)
    assert scores(ask(view, query)).get("bread", 0) < 0.15
    assert [one for one in find_posts(view, "bread", (), view.layer.read_texts) if one.likely] == []


@pytest.mark.parametrize(
    ("tag", "text", "other"),
    [
        ("accessibility", "Who has access to the shed?", True),
        ("accessibility", "Access and “Accessibility”.", False),
        ("puppet", "I drive the browser with Puppeteer.", True),
        ("cities", "A city by the sea", False),
        ("unit-test", "All my unit tests pass", False),
        ("kubernetes", "We moved to k8s", False),
        ("café", "Two cafés", False),
    ],
)
def test_another_word_with_the_tags_stem_is_told_apart(tag, text, other):
    seen = Perspective(view_of([(1, "anything", [tag])], 1), shipped().prior)
    evidence = Evidence(Asked(seen, [Query("", text)]))
    row = evidence.candidates.concepts.tolist().index(concept_of(tag, analyzer("english")))
    assert evidence.features["mentions.count"][row] > 0
    assert evidence.features["mentions.other_form"][row] == other


def test_a_tags_own_word_counts_for_more_than_another_with_its_stem():
    view = view_of([(1, "Alt text for images", ["accessibility"]), (1, "Tomatoes", ["garden"])], 1)
    own, other = (
        scores(ask(view, Query(f"On {word}", f"Some notes about {word}.")))["accessibility"]
        for word in ("accessibility", "access")
    )
    assert own > other + 0.05


def test_caution_lowers_only_high_odds_in_a_blog_with_few_tags_and_keeps_their_order():
    odds = np.array([-3, 0, 0.1, 2])
    bare, rich = (cautious(odds, {"habits.tags": np.log1p([tags] * 4)}) for tags in (0, 100))
    assert rich == pytest.approx(odds, abs=1e-3)
    assert (bare < odds).tolist() == [False, True, True, True]
    assert (np.diff(bare) > 0).all()
