"""Each step of a review makes few queries, since PostgreSQL pays a round trip for each."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from suggestions.feedback.models import Outcome
from tests.support import post_url, send


@pytest.fixture
def card(signed_in, bakery):
    return signed_in.get(post_url(bakery, "7")).context["card"]


def reads(request, *tables):
    with CaptureQueriesContext(connection) as queries:
        assert request().status_code == 200
    return [sum(f'FROM "{table}"' in one["sql"] for one in queries) for table in tables]


def test_a_page_reads_its_posts_text_tags_and_visit_once(signed_in, card):
    tables = "corpus_body", "corpus_tagging", "suggestions_visit"
    assert reads(lambda: signed_in.get(card["address"]), *tables) == [1, 1, 1]


def test_a_decision_reads_the_renames_once_and_again_for_its_answer(signed_in, card):
    assert reads(lambda: send(signed_in, card, "accepted", tag="rye"), "corpus_rename") == [2]


def test_a_decision_reads_the_showings_for_its_ticket_and_for_the_dashboard(signed_in, card):
    table = "suggestions_showing"
    assert reads(lambda: send(signed_in, card, "accepted", tag="rye"), table) == [2]


def test_progress_and_marked_words_read_no_tags(signed_in, card):
    assert reads(lambda: send(signed_in, card, "shown"), "corpus_tagging") == [0]
    assert reads(lambda: signed_in.get(card["urls"]["words"]), "corpus_tag") == [0]


def test_a_click_that_changes_nothing_still_counts_what_was_seen(signed_in, card):
    send(signed_in, card, "undone", tag="rye", seen="best:1")
    assert Outcome.objects.count() == 1
