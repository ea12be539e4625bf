import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from django.db import connection
from django.test import Client

from benchmarks.installation import free_port
from suggestions.api import tokens
from tagger_site.entry import limits
from tagger_site.entry.models import Tally
from tests.entry.support import NEW, NEW_PASSWORD, PASSWORD, delivered, join, sign_in


@pytest.fixture(autouse=True)
def clock(monkeypatch, settings):
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}"  # It is down throughout.
    clock = SimpleNamespace(now=time.time(), time=lambda: clock.now)
    monkeypatch.setattr(limits, "time", clock)
    return clock


def guess(times, name="ann", **options):
    return [sign_in(name, "guess", **options).status_code for _ in range(times)]


@pytest.mark.parametrize("name", ["ann", "nobody"])
def test_guesses_at_either_door_and_in_any_spelling_add_up(ann, name):
    assert guess(5, name) + guess(6, name.upper(), url="/admin/login/") == [200] * 10 + [429]
    assert sign_in(name).status_code == 429


def test_the_wait_ends_however_long_the_guessing_goes_on(ann, clock):
    guess(10), guess(1, "other")
    clock.now += 590
    assert sign_in()["Retry-After"] == "10"
    clock.now += 10
    assert sign_in().status_code == 302
    assert Tally.objects.count() == 3  # That of the other name has been cleared away.


def test_signing_in_rightly_uses_up_nothing(ann):
    assert {sign_in().status_code for _ in range(12)} == {302}


def test_one_network_cannot_lock_the_owner_out(ann):
    answers = [guess(1, network=f"2001:db8::{number}") for number in range(60)]
    assert answers.count([200]) == 10
    assert sign_in().status_code == 302


def test_many_networks_are_stopped_but_a_browser_that_has_been_here_is_not(ann, client, neighbour):
    sign_in(client=client), client.post("/sign-out/")
    neighbour.set_password("own"), neighbour.save()
    assert sign_in("neighbour", "own", other := Client()).status_code == 302
    for number in range(5):
        guess(10, network=f"198.51.100.{number}")
    assert sign_in().status_code == sign_in(client=other).status_code == 429
    assert sign_in(client=client).status_code == 302
    assert guess(11, client=client)[-2:] == [200, 429]


def test_whoever_knew_an_earlier_password_cannot_lock_the_owner_out(ann, client):
    sign_in(client=client), sign_in(client=(former := Client()))
    client.post("/account/password/", NEW | {"password": PASSWORD})
    assert guess(11, client=former)[-1] == 429
    assert sign_in(password=NEW_PASSWORD, client=client).status_code == 302


def test_one_network_cannot_try_a_password_on_every_name():
    assert [guess(1, f"name{number}") for number in range(101)][-2:] == [[200], [429]]


def test_the_present_password_cannot_be_guessed_from_the_account_page(ann, client):
    client.force_login(ann)
    urls = ["/account/password/", "/account/email/"] * 6
    answers = [client.post(url, NEW | {"password": "guess"}).status_code for url in urls]
    assert answers == [200] * 10 + [429] * 2


def test_reset_and_sign_up_cannot_flood_an_inbox(ann, inbox, settings, client):
    settings.OPEN_SIGN_UP = True
    urls = ["/reset/", "/sign-up/"] * 11
    answers = [client.post(url, {"email": ann.email}).status_code for url in urls]
    assert answers == [302] * 20 + [429] * 2
    assert len(delivered(inbox)) == 3


def test_one_network_cannot_make_accounts_without_end(settings):
    settings.OPEN_SIGN_UP = True
    assert [join("/sign-up/", f"bo{number}").status_code for number in range(21)][-2:] == [302, 429]


def test_the_api_rate_is_for_each_account(ann, neighbour, settings, clock):
    def call(token):
        return Client().get("/api/blogs", headers={"Authorization": f"Bearer {token}"})

    settings.API_RATE = 2
    first, second = tokens.make(ann, "first"), tokens.make(ann, "second")
    assert call(first).status_code == call(second).status_code == 200
    refusal = call(first)
    assert (refusal.status_code, refusal["Retry-After"]) == (429, "60")
    assert "at most 2 requests" in refusal.json()["detail"]
    assert call(tokens.make(neighbour, "own")).status_code == 200
    clock.now += 60
    assert call(first).status_code == 200


def test_tries_on_many_connections_at_once_are_counted_exactly():
    def passes(_):
        try:
            limits.Limit("test", 25, 60).count("same")
        except limits.TooOften:
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(passes, range(60))) == 25
