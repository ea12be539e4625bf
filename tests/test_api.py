import json

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from suggestions.api import tokens
from suggestions.models import Decision, Visit
from tests.samples import BAKERY, GARDEN
from tests.support import command, import_posts, write_jsonl

STARTER = {key: BAKERY[6][key] for key in ("id", "title", "text")}


def client_of(user):
    headers = {"Authorization": f"Bearer {tokens.make(user, 'test')}"}
    return Client(headers=headers, enforce_csrf_checks=True)


@pytest.fixture
def api(blogger):
    return client_of(blogger)


def send(api, blog, path, body):
    return api.post(f"/api/blogs/{blog.pk}/{path}", body, content_type="application/json")


def queue(api, blog, **parameters):
    return api.get(f"/api/blogs/{blog.pk}/queue", parameters).json()


def verdict(tag, decision="accept", uid="7"):
    return {"id": uid, "tag": tag, "decision": decision}


@pytest.mark.parametrize("method", ["best", "autotag"])
def test_suggestions_are_those_of_the_command(api, bakery, tmp_path, method):
    posts = [STARTER, {"text": "Cold butter pastry", "tags": ["butter"], "date": "2024-02-02"}]
    file = write_jsonl(tmp_path / "a.jsonl", [one | {"blog": "bakery"} for one in posts])
    printed = command("suggest", file, "--method", method, "--top", 3)
    assert all(one["tags"] for one in printed)
    batch = send(api, bakery, f"suggest/batch?method={method}&top=3", {"posts": posts}).json()
    assert batch == [{"note": ""} | one for one in printed]
    alone = send(api, bakery, f"suggest?method={method}&top=3", STARTER).json()
    assert [tag["name"] for tag in alone["tags"]] == [tag["name"] for tag in batch[0]["tags"]]


def test_decisions_reach_the_queue_the_suggestions_and_the_export(api, bakery):
    assert "Sourdough" in queue(api, bakery, tab="untagged")["posts"][0]["suggested"]
    body = {"decisions": [verdict("RYE"), verdict("sourdough", "reject")], "reviewed": [7]}
    assert send(api, bakery, "decisions", body).json() == {"recorded": 2, "unchanged": 0}
    assert send(api, bakery, "decisions", body).json() == {"recorded": 0, "unchanged": 2}
    [done] = queue(api, bakery, tab="reviewed")["posts"]
    assert (done["id"], done["tags"]) == ("7", ["rye"])
    assert not {"rye", "Sourdough"} & set(done["suggested"])
    assert "Sourdough" not in str(send(api, bakery, "suggest?top=20", STARTER).json())
    [listed] = api.get("/api/blogs").json()
    assert (listed["name"], listed["posts"], listed["waiting"]) == ("bakery", 7, 6)
    exported = json.loads(api.get(f"/api/blogs/{bakery.pk}/export/json").getvalue())
    assert exported["posts"][0]["accepted"] == ["rye"]


def test_the_queue_is_paged_in_a_flat_number_of_queries(api, bakery):
    queue(api, bakery)
    counts = []
    for limit, ids in [(1, ["6"]), (5, list("65432"))]:
        with CaptureQueriesContext(connection) as made:
            page = queue(api, bakery, tab="all", offset=1, limit=limit)
        assert (page["count"], [one["id"] for one in page["posts"]]) == (7, ids)
        counts.append(len(made))
    assert counts[0] == counts[1]


def test_bad_requests_name_their_cause_and_change_nothing(api, blogger):
    blog = import_posts(blogger, "bakery", BAKERY)
    for path, body, status, cause in [
        ("decisions", {"decisions": [verdict("a"), verdict("a", uid="99")]}, 422, '"99"'),
        ("decisions", {"decisions": [verdict("a"), verdict(" ")], "reviewed": ["7"]}, 422, "tag"),
        ("decisions", {"decisions": [verdict("a", "maybe")]}, 422, "decisions.0.decision"),
        ("decisions", {"decisions": [verdict("a")] * 1001}, 422, "1000"),
        ("decisions", '{"reviewed": ["\\ud800"]}', 422, "reviewed.0"),
        ("suggest", {"text": "a", "tgas": []}, 422, "tgas"),
        ("suggest", {"text": "a", "date": "soon"}, 422, "soon"),
        ("suggest", {"text": "a" * 200_001}, 422, "200000"),
        ("suggest", {"text": "a" * 3_000_000}, 413, "2,621,440"),
        ("suggest", "[" * 100_000, 400, "parse"),
        ("suggest?method=magic", {"text": "a"}, 422, "method"),
        ("suggest?metod=lsa", {"text": "a"}, 422, "metod"),
        ("suggestions", {"text": "a"}, 404, "/api/docs"),
        ("suggest/batch", {"posts": [{"text": "a"}] * 101}, 422, "100"),
    ]:
        response = send(api, blog, path, body)
        assert response.status_code == status, cause
        assert cause in response.json()["detail"]
    assert "tabs" in queue(api, blog, tabs="all")["detail"]
    assert "no blog" in api.get("/api/blogs/0/queue").json()["detail"]
    assert not Decision.objects.exists() and not Visit.objects.exists()


def test_only_a_token_of_the_owner_opens_a_blog(signed_in, blogger, neighbour):
    blog = import_posts(blogger, "bakery", BAKERY)
    import_posts(neighbour, "garden", GARDEN)
    stranger, forger = client_of(neighbour), Client(headers={"Authorization": "Bearer tw_x"})
    for client, status in [(stranger, 404), (forger, 401), (signed_in, 401), (Client(), 401)]:
        answers = [
            send(client, blog, "suggest", STARTER),
            send(client, blog, "suggest/batch", {"posts": [STARTER]}),
            send(client, blog, "decisions", {"decisions": [verdict("a")]}),
            client.get(f"/api/blogs/{blog.pk}/queue"),
            client.get(f"/api/blogs/{blog.pk}/export/csv"),
        ]
        assert {one.status_code for one in answers} == {status}
    assert [one["name"] for one in stranger.get("/api/blogs").json()] == ["garden"]


def test_a_token_is_shown_once_and_works_until_it_is_revoked(signed_in, blogger, neighbour):
    page = reverse("tokens")
    secret = signed_in.post(page, {"name": "<b>laptop"}).context["secret"]
    assert secret not in str(blogger.api_tokens.values()) + signed_in.get(page).text
    assert "already have" in signed_in.post(page, {"name": "<b>laptop"}).text
    assert "Give the token a name" in signed_in.post(page, {"name": " "}).text
    assert "never used" in signed_in.get(page).text

    program = Client(headers={"Authorization": f"Bearer {secret}"})
    assert program.get("/api/blogs").json() == []
    assert program.get(page).url.startswith("/sign-in/")
    assert "last used" in signed_in.get(page).text
    assert "<b>laptop" not in signed_in.get(page).text

    revoke, other = reverse("revoke_token", args=[blogger.api_tokens.get().pk]), Client()
    other.force_login(neighbour)
    assert (other.post(revoke).status_code, signed_in.get(revoke).status_code) == (404, 405)
    assert signed_in.post(revoke).url == page
    assert program.get("/api/blogs").status_code == 401


def test_a_disabled_account_loses_its_tokens(api, blogger):
    blogger.is_active = False
    blogger.save()
    assert api.get("/api/blogs").status_code == 401
