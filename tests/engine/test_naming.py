from datetime import date

import pytest

from suggestions.asking.reasons import reason
from suggestions.engine.best.method import Best
from suggestions.engine.methods import POST_METHODS
from suggestions.engine.model import empty_model
from suggestions.engine.snapshot import Query, Wishes
from tests.engine.support import scores, view_of
from tests.samples import BAKERY


def ask(view, query):
    return Best().suggest_posts(view, [query], 10)[0]


def day(year, month=6):
    return (date(year, month, 1) - date(1970, 1, 1)).days


BAKED = [(post["text"], post["tags"]) for post in BAKERY]
PUZZLES = [(1, f"puzzle {n} of the advent calendar, solved", ["advent-2022"]) for n in range(6)]
OTHERS = [(1, f"walk {n} in the hills with the dog", ["walking"]) for n in range(4)]
PUZZLE = "Another puzzle of the advent calendar, solved at last in 2024"


def test_a_yearly_tag_is_offered_for_the_year_of_the_post():
    view = view_of(PUZZLES + OTHERS, 1, days=[day(2022)] * 10)
    first = ask(view, Query("", PUZZLE, day=day(2024))).suggestions[0]
    assert (first.name, first.own, first.renews) == ("advent-2024", False, "advent-2022")
    assert "advent-2022" not in scores(ask(view, Query("", PUZZLE, day=day(2024))))
    assert "advent-2024" not in scores(ask(view, Query("", PUZZLE, ["advent-2024"], day=day(2024))))


@pytest.mark.parametrize("blogs", [1, 2])
def test_a_yearly_tag_of_others_is_renewed_only_if_several_use_it(blogs):
    theirs = [(1 + n % blogs, *post[1:]) for n, post in enumerate(PUZZLES)]
    view = view_of(theirs + OTHERS, 9, days=[day(2022)] * 10)
    found = ask(view, Query("", PUZZLE, day=day(2024))).suggestions
    assert [one.borrowed for one in found if one.name == "advent-2024"] == [True] * (blogs - 1)


@pytest.mark.parametrize(
    ("tags", "text", "never", "renewed"),
    [
        (["Office 2022"], "", [], []),
        (["CVE-2022-4422"], "2024", [], []),
        (["advent-2022"], "2024", ["advent-2022"], []),
        (["advent-2022", "advent-2021"], "", [], ["advent-2024"]),
        (["advent-2022", "Advent 2024"], "2024", [], ["Advent 2024"]),
    ],
)
def test_only_a_series_is_renewed(tags, text, never, renewed):
    posts = [(1, post[1], tags[:1]) for post in PUZZLES] + [(1, "a day out", [*tags[1:], "x"])]
    view = view_of(posts, 1, days=[day(2022)] * 7)
    view.wishes = Wishes(never=never)
    names = scores(ask(view, Query("", f"A calendar's puzzle, solved. {text}", day=day(2024))))
    assert [name for name in names if "2024" in name] == renewed


@pytest.mark.parametrize(
    ("years", "query"),
    [
        ([2022] * 6, Query("", PUZZLE, day=day(2022, 12))),
        ([2022] * 6, Query("", PUZZLE)),
        ([2022] * 6, Query("Back to advent 2022", PUZZLE, day=day(2024))),
        ([2022, 2022, 2023, 2023, 2024, 2024], Query("", PUZZLE, day=day(2025))),
    ],
    ids=["same year", "no date", "the text names it", "it outlasts its year"],
)
def test_otherwise_a_year_in_a_tag_stays(years, query):
    view = view_of(PUZZLES + OTHERS, 1, days=[*map(day, years), *[day(2022)] * 4])
    assert [name for name in scores(ask(view, query)) if "advent-2" in name] == ["advent-2022"]


def test_a_well_known_other_name_is_a_mention_of_the_blogs_tag():
    posts = [(1, "pods and nodes", ["k8s"]), (1, "templates", ["cpp"]), (1, "rye", ["bread"])]
    query = Query("C++ on Kubernetes", "We run C++ on Kubernetes. Kubernetes restarts it.")
    found = {one.name.lower(): one.words for one in ask(view_of(posts, 1), query).suggestions}
    assert (found["k8s"], found["cpp"]) == ("Kubernetes", "C++")
    assert not {"kubernetes", "c++"} & found.keys()


def test_half_a_name_gives_way_to_the_whole():
    text = "We left for Phnom Kravan at dawn. In Phnom Kravan it rained. Ah, Phnom, how wet! "
    names = scores(ask(view_of([], 1, empty_model()), Query("Phnom Kravan", text * 2)))
    assert [name for name in names if "Phnom" in name or "Kravan" in name] == ["Phnom Kravan"]


def test_a_name_is_not_taken_for_a_tag_with_the_same_stem():
    posts = [(2, "Puppet keeps servers alike", ["Puppet"]), (2, "Puppet agents", ["Puppet"])]
    query = Query("Puppeteer", "I drive the browser with Puppeteer, and Puppeteer takes pictures.")
    names = [name.lower() for name in scores(ask(view_of(posts, 1), query))]
    assert "puppeteer" in names
    assert "puppet" not in names


@pytest.mark.parametrize("method", POST_METHODS)
@pytest.mark.parametrize(
    ("own", "theirs", "expected"),
    [
        ("a b c d e", "Sourdough", "sourdough"),
        ("A B C D E", "sourdough", "Sourdough"),
        ("A B c d e", "sourdough", "sourdough"),
        ("A", "sourdough", "sourdough"),
    ],
)
def test_anothers_tag_takes_the_blogs_case(method, own, theirs, expected):
    posts = [
        (2, text, [theirs if tag == "Sourdough" else tag for tag in tags]) for text, tags in BAKED
    ]
    view = view_of([*posts, (1, "walks in the hills", own.split())], 1)
    [result] = POST_METHODS[method].suggest_posts(view, [Query("", BAKED[0][0])], 10)
    assert expected in scores(result)


def test_a_ban_spares_the_twin_that_the_blog_uses():
    query = Query("JavaScript closures", "Closures in JavaScript, and more JavaScript.")

    def offered(nearest, other="bread"):
        view = view_of([(1, "closures in the browser", [nearest]), (1, "rye", [other])], 1)
        view.wishes = Wishes(never=["JS"])
        return {name.lower() for name in scores(ask(view, query))} & {"js", "javascript"}

    assert offered("JavaScript") == {"javascript"}
    assert offered("js", "JavaScript") == {"javascript"}
    assert offered("js") == offered("closures") == set()


def test_a_tag_is_not_offered_for_a_shorter_word_of_its_stem():
    posts = [(2, "Functions of one argument", ["currying"]), (3, "Closures", ["currying"])]
    query = Query("Green curry", "A curry of aubergines. Serve the curry with rice.")
    names = scores(ask(view_of(posts, 1), query))
    assert "curry" in names
    assert "currying" not in names


def test_someones_something_is_tagged_with_their_name():
    text = "I heard Orlavin's story today. Orlavin's story is long, and Orlavin's story is sad."
    names = scores(ask(view_of([], 1, empty_model()), Query("Orlavin's story", text)))
    assert [name for name in names if "Orlavin" in name] == ["Orlavin"]


@pytest.mark.parametrize(
    ("text", "varies"),
    [("A starter is a starter, and rye a grain.", False), ("I bake, as baking is fun.", True)],
)
def test_a_count_says_whether_it_includes_other_forms(text, varies):
    view = view_of([(1, "flour", ["starter"]), (1, "oven", ["baking"])], 1)
    [twice] = [one for one in ask(view, Query("", text)).suggestions if one.mentions == 2]
    assert twice.varies == varies
    assert ("or a form of it appears twice" in reason(twice, {}, "post")) == varies


def test_uses_are_those_of_the_spelling_that_is_offered():
    posts = [(1, "Windows update broke the driver.", ["Windows"])] * 3
    view = view_of([*posts, (1, "Putty and glass for the sash window.", ["window"])], 1)
    first = ask(view, Query("", "window glass putty")).suggestions[0]
    assert (first.name, first.uses, first.example) == ("window", 1, 3)


def test_another_languages_tag_does_not_name_a_word_with_its_stem():
    german = "Die Regierung ist nicht mehr die, die wir gewählt haben, und das ist Politik."
    english = "It is all about politics, and the politics of this town are what they are."
    view = view_of([(1, german, ["Politik"])] * 3 + [(2, english, ["town"])], 2)
    text = "Politics again. I am tired of politics, since politics is all that they have."
    names = [name.lower() for name in scores(ask(view, Query("Politics", text)))]
    assert "politics" in names
    assert "politik" not in names
