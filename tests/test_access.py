"""One walk over every route, as everyone who might ask."""

import re

import pytest
from django.db import connection, transaction
from django.test import Client
from selectolax.lexbor import LexborHTMLParser

from tagger_site.entry.views.signing_in import SignIn
from tests.access.routes import ADMITTED, ROLES, resolver_routes
from tests.access.world import SECRET, World

# Counting a request, and noting its token's use, change nobody's data.
CHANGE = re.compile(r'\s*(INSERT INTO|UPDATE|DELETE FROM) (?!"?(entry_tally|api_token" SET))')
INLINE = "style, [style], script:not([src], [type='application/json']), [href^='javascript:']"
SIGN_IN, NO_SUCH_METHOD = 0, 405  # The first stands for a redirect to either sign-in page.
REFUSALS = {SIGN_IN, 401, 403, 404}


def test_every_route_admits_exactly_whom_it_should(transactional_db, settings):
    settings.OPEN_SIGN_UP = True
    routes = list(resolver_routes())
    assert {name for name, _ in routes} == set(ADMITTED), "Say in routes.py who may use it."
    world = World()
    faults = [
        f"{name} as {role}: {fault}"
        for name, pattern in routes
        for role in ROLES
        for fault in faults_of(world, name, pattern, role)
    ]
    assert not faults, "\n".join(faults)


def faults_of(world, name, pattern, role):
    admitted, answers = role in ADMITTED[name], set()
    may_read = role in ("owner", "member") or ADMITTED[name] == {role}
    for method in ("GET", "POST"):
        response, text, wrote = taken_back(world, role, method, pattern)
        asked_to_sign_in = re.match(r"/(sign-in|admin/login)/\?next=", response.get("Location", ""))
        answers.add(SIGN_IN if asked_to_sign_in else response.status_code)
        yield from policy_faults(response, text)
        if SECRET.search(text) and not may_read:
            yield f"{method} shows the private blog"
        if wrote and not admitted:
            yield f"{method} wrote to the database"
    answers.discard(NO_SUCH_METHOD)
    if admitted:
        # This proves the rows real. The admin lets nobody add or delete some kinds of row.
        refusals = REFUSALS - {403} if name.startswith("admin") else REFUSALS
        right = answers - refusals and max(answers) < 500
    else:
        right = answers == {refusal_for(name, role)}
    if not right:
        yield f"the answers were {answers}"


def taken_back(world, *request):
    """So that a deletion leaves its row for those who ask next."""
    changes = []

    def note(execute, sql, *rest):
        changes.extend(filter(CHANGE.match, [sql]))
        return execute(sql, *rest)

    with transaction.atomic(), connection.execute_wrapper(note):
        response = world.ask(*request)
        text = response.getvalue().decode(errors="replace")
        transaction.set_rollback(True)
    return response, text, bool(changes)


def refusal_for(name, role):
    if role == "anonymous":
        return 401 if name.startswith("api:") else SIGN_IN
    if name.startswith("admin"):
        return SIGN_IN
    return 403 if ADMITTED[name] == {"operator"} else 404  # A 403 would tell that a row exists.


def policy_faults(response, text):
    policy = response.get("Content-Security-Policy", "")
    if "default-src 'none'" not in policy or "unsafe" in policy:
        yield f"the policy is {policy!r}"
    if response.get("Content-Type", "").startswith("text/html"):
        page = LexborHTMLParser(text)
        handlers = any(name.startswith("on") for tag in page.css("*") for name in tag.attributes)
        if handlers or page.css(INLINE):
            yield "the page has inline code, which the policy blocks"


@pytest.mark.parametrize(
    ("path", "host", "status"),
    [
        ("/health/", "localhost", 200),
        ("/static/icon.svg", "localhost", 200),
        ("/nowhere", "localhost", 404),
        ("/", "other.example", 400),
        ("/sign-in/", "localhost", 500),
    ],
)
def test_other_answers_have_the_policy_too(transactional_db, monkeypatch, path, host, status):
    monkeypatch.setattr(SignIn, "get", lambda *_: 1 / 0)
    response = Client(raise_request_exception=False).get(path, headers={"Host": host})
    assert response.status_code == status
    assert not list(policy_faults(response, response.getvalue().decode()))
