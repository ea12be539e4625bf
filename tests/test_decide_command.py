import io
import json

import pytest
from django.core.management import CommandError, call_command

from suggestions.deciding import batches
from suggestions.models import Decision
from tests.samples import BAKERY, GARDEN, post
from tests.support import METHODS, command, import_posts, suggested, write_jsonl


def line(uid, tag, decision="accept", blog="bakery"):
    return {"blog": blog, "id": uid, "tag": tag, "decision": decision}


def output(*arguments):
    printed = io.StringIO()
    call_command(*map(str, arguments), stdout=printed, stderr=io.StringIO())
    return printed.getvalue().strip()


@pytest.fixture
def decide(tmp_path):
    return lambda *lines: output("decide", write_jsonl(tmp_path / "choices.jsonl", lines))


def accepted():
    posts = command("export_corpus")
    return {(one["blog"], one["id"]): one["accepted"] for one in posts if one["accepted"]}


def test_an_accepted_tag_counts_before_any_refit(bakery, decide):
    similar = post("new", "Starter care", BAKERY[0]["text"], blog="bakery")
    assert all("levain" not in suggested(similar, method, "--top", 9) for method in METHODS)
    decide(*(line(uid, "levain") for uid in "127"))
    assert accepted() == {("bakery", uid): ["levain"] for uid in "127"}
    for method in METHODS:
        assert "levain" in suggested(similar, method, "--top", 9), method


def test_a_rejected_tag_and_its_twins_stay_away_after_a_refit(bakery, decide):
    def offering():
        asked = BAKERY[6] | {"blog": "bakery"}
        lists = {method: suggested(asked, method, "--top", 50) for method in METHODS}
        assert all(lists.values())
        twins = {"sourdough", "sourdoughs", "sour-dough"}
        return [one for one in METHODS if twins & set(map(str.lower, lists[one]))]

    assert offering() == METHODS
    decide(line("7", "sourdough", "reject"), line("1", "Sourdoughs"), line("2", "sour-dough"))
    assert offering() == []
    output("fit")
    assert offering() == []


def test_the_last_word_counts_and_a_second_run_records_nothing(bakery, blogger, neighbour, decide):
    import_posts(neighbour, "garden", GARDEN)
    batches.rename(bakery, ["rye"], "rye flour", blogger)
    lines = [
        *(line(7, "levain"), line("7", "LEVAIN", "reject")),
        *(line("7", "rye", "reject"), line("7", "rye flour", "Accept")),
        *(line("1", "sourdough"), line(4, 2024, blog="garden")),
    ]
    assert decide(*lines) == "2 accepted, 1 rejected, 3 changed nothing"
    assert decide(*lines) == "0 accepted, 0 rejected, 6 changed nothing"
    assert accepted() == {("bakery", "7"): ["rye flour"], ("garden", "4"): ["2024"]}
    assert [one.user for one in Decision.objects.order_by("pk")] == [blogger, blogger, neighbour]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (line("7", "rye", blog="bakry"), 'no blog called "bakry"'),
        (line("70", "rye"), 'no post with the id "70"'),
        (line(True, "rye"), '"id" must be a string'),
        (line("7", " \u200b"), '"tag" is missing or empty'),
        (line("7", ["rye"]), '"tag" must be a string'),
        (line("7", "r" * 201), "at most 200 characters"),
        (line("7", "rye", "maybe"), '"accept" or "reject", not "maybe"'),
        ({"blog": "bakery", "id": "7", "tag": "rye"}, '"decision" is missing'),
        ([1], 'expected an object with "blog"'),
    ],
)
def test_a_bad_line_is_named_and_nothing_is_recorded(blogger, decide, bad, cause):
    import_posts(blogger, "bakery", BAKERY)
    with pytest.raises(CommandError, match=f"choices.jsonl, line 2: .*{cause}"):
        decide(line("7", "levain"), bad)
    assert not Decision.objects.exists()


def test_standard_input_as_editors_write_it(blogger, monkeypatch):
    import_posts(blogger, "café", BAKERY)
    choice = line("7 ", "パン", blog="cafe\u0301")
    text = "\ufeff" + json.dumps(choice, ensure_ascii=False) + "\r\n\r\n"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    output("decide", "-")
    assert accepted() == {("café", "7"): ["パン"]}
