"""Best through the pages and the command: what it says, and how it follows decisions."""

import itertools
import socket

from suggestions.models import ModelVersion
from tests.samples import BAKERY
from tests.support import command, decide, post_url, write_jsonl

NEXT = BAKERY[6] | {"blog": "bakery", "id": "next"}


def answer(tmp_path, *options):
    [line] = command("suggest", write_jsonl(tmp_path / "ask.jsonl", [NEXT]), *options)
    return {tag["name"]: tag for tag in line["tags"]}


def test_it_is_the_default_gives_reasons_and_needs_no_network(bakery, tmp_path, monkeypatch):
    monkeypatch.delattr(socket, "socket")
    shown, top = answer(tmp_path), answer(tmp_path, "--top", 10)
    assert 0 < len(shown) < len(top) == 10
    assert shown["Sourdough"]["reason"].startswith(
        "“sourdough” appears once in the text; on 2 similar posts"
    )
    own = {name for post in BAKERY for name in post["tags"]}
    assert {tag["new"] for tag in top.values()} == {False, True}
    assert all(tag["new"] == (name not in own) for name, tag in top.items())


def test_rejections_fade_a_tag_until_it_is_accepted_again(bakery, signed_in, tmp_path):
    def score():
        return answer(tmp_path, "--top", 50)["rye"]["score"]

    scores = [score()]
    for uid in "1347":
        decide(signed_in, post_url(bakery, uid), "reject", "rye")
        scores.append(score())
    assert all(later < earlier for earlier, later in itertools.pairwise(scores))
    assert scores[-1] < scores[0] / 2
    decide(signed_in, post_url(bakery, "7"), "accept", "rye")
    assert score() > scores[0]
    assert ModelVersion.objects.count() == 1


def test_one_accept_is_enough_to_offer_a_tag_that_no_text_names(bakery, signed_in, tmp_path):
    assert "levain" not in answer(tmp_path, "--top", 50)
    decide(signed_in, post_url(bakery, "7"), "accept", "levain")
    assert "levain" in answer(tmp_path)
