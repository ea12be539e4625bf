"""A word and a tag that only a draft or a private blog has reach nobody else, anywhere."""

import re
from collections import Counter
from urllib.parse import parse_qs, urlencode, urljoin, urlsplit

import pytest
from django.contrib.auth.models import Permission
from django.test import Client
from django.urls import Resolver404, resolve
from selectolax.lexbor import LexborHTMLParser

from corpus.models import Post
from suggestions.api import tokens
from suggestions.fitting import training
from suggestions.models import ModelVersion
from tagger_site.jobs.runner import run_due_jobs
from tests.discovery.support import client_of, listed, person, set_settings
from tests.samples import BAKERY, GARDEN, post
from tests.support import METHODS, decide, import_posts, post_url

# Each is looked for by its start, which stemming leaves alone, and asked for by less than that.
WORD, TAG, ACCEPTED = "quokkaword", "zebutag", "zebuaccept"
ASKED = "zeb"
_VISITS_PER_KIND = 12


def planted(uid, **more):
    """So like the neighbour's untagged post that every method would offer its tag."""
    text = f"{WORD} {GARDEN[3]['text']} {WORD}"
    return post(uid, f"Bread and {WORD}", text, [TAG, "Sourdough"], date="2024-04-01", **more)


def addresses_in(response):
    """Links, feeds, what htmx and scripts fetch, and search forms filled in."""
    if not response["Content-Type"].startswith("text/html"):
        return
    page = LexborHTMLParser(response.text)
    for name in ("href", "hx-get"):
        for node in page.css(f"[{name}]"):
            yield node.attributes[name] or ""
            if node.tag == "input":
                yield f"{node.attributes[name]}?{urlencode({node.attributes['name']: ASKED})}"
    for form in page.css("form:not([method=post])"):
        fields = {field.attributes["name"]: ASKED for field in form.css("input[name]")}
        yield f"{form.attributes.get('action') or ''}?{urlencode(fields)}"
    for script in page.css("script[type='application/json']"):
        yield from re.findall(r'"(/[^"]*)"', script.text())


def crawl(client, *starts):
    """Every reply that can be reached, as (view, address, text)."""
    waiting, seen, visits = list(starts), set(starts), Counter()
    for address in waiting:
        parts = urlsplit(address)
        try:
            view = resolve(parts.path).view_name
        except Resolver404:
            continue
        # Filters and tags combine without end, so each kind of address gets a few visits.
        kind = (view, *sorted(parse_qs(parts.query)))
        visits[kind] += 1
        if visits[kind] > (_VISITS_PER_KIND if len(kind) < 3 else 2):
            continue
        response = client.get(address)
        assert response.status_code < 500, address
        onward = response.get("Location", "")
        yield view, address, onward + response.getvalue().decode(errors="replace")
        for link in [onward, *([] if response.streaming else addresses_in(response))]:
            link = urljoin(address, link).partition("#")[0]
            if link.startswith("/") and link not in seen:
                seen.add(link)
                waiting.append(link)


def api_replies(api, blog):
    schema = api.get("/api/openapi.json").json()
    for path, operations in schema["paths"].items():
        if "get" in operations:
            exports = [one["schema"] for one in operations["get"]["parameters"]]
            for kind in next(
                (one["enum"] for one in exports if "{kind}" in path and "enum" in one), [""]
            ):
                address = path.format(blog_id=blog.pk, kind=kind)
                yield "api", address, api.get(address).getvalue().decode(errors="replace")
    for method in METHODS:
        address = f"/api/blogs/{blog.pk}/suggest?method={method}&top=50"
        reply = api.post(address, {"text": GARDEN[3]["text"]}, content_type="application/json")
        assert reply.status_code == 200
        yield f"api {method}", address, reply.text


@pytest.fixture
def leaks(neighbour):
    """Where a visitor, or a neighbour who is also a researcher, finds each secret."""
    garden = listed("garden", GARDEN, neighbour)
    neighbour.user_permissions.add(Permission.objects.get(codename="view_decision"))
    api = Client(headers={"Authorization": f"Bearer {tokens.make(neighbour, 'test')}"})

    def find():
        # No link need lead to a page for someone to have kept its address.
        known = [
            "/discover/tags/?tag=sourdough",
            *(f"/discover/feed/?tag={name}" for name in ("sourdough", TAG, ACCEPTED)),
        ]
        for pk, blog in Post.objects.filter(title__contains=WORD).values_list("pk", "blog"):
            paths = (f"/posts/{pk}/", f"/blogs/{blog}/")
            known += [prefix + path for prefix in ("", "/discover") for path in paths]
        client = client_of(neighbour)
        draft = client.post(f"/blogs/{garden.pk}/draft/suggest/", {"text": GARDEN[3]["text"]})
        assert draft.status_code == 200
        replies = [
            *crawl(Client(), "/", *known),
            *crawl(client, "/", post_url(garden, "4"), *known),
            *api_replies(api, garden),
            ("draft_suggest", "", draft.text),
        ]
        assert len({view for view, _, _ in replies}) > 30
        return {
            (secret, view): address
            for view, address, text in replies
            for secret in (WORD, TAG, ACCEPTED)
            if secret[:6] in text.lower()
        }

    return find


def test_drafts_restricted_posts_and_private_blogs_reach_nobody(blogger, signed_in, leaks):
    hidden = [planted("draft", draft=True), planted("paid", restricted=True)]
    bakery = listed("bakery", BAKERY + hidden, blogger)
    diary = listed("diary", [planted("1"), planted("2")], blogger)
    import_posts(blogger, "diary", [planted("1"), planted("2")], private=True)
    run_due_jobs()
    for blog, uid in ((bakery, "draft"), (diary, "1")):
        assert WORD in signed_in.get(post_url(blog, uid)).text
        decide(signed_in, post_url(blog, uid), "accept", ACCEPTED)
    assert leaks() == {}
    training.refit(lambda *_: None, training.When.ALWAYS)
    run_due_jobs()
    assert leaks() == {}


@pytest.mark.parametrize("how", ["draft", "private"])
def test_what_was_public_is_gone_at_once_with_no_refit(leaks, how):
    bakery = listed("bakery", [*BAKERY, planted("8"), planted("9")], person("baker"))
    decide(client_of(bakery.owner), post_url(bakery, "8"), "accept", ACCEPTED)
    run_due_jobs()

    # The search can fail: while they are public, it finds them on every kind of surface.
    found = set(leaks())
    pages = ["discover_blog", "discover_post", "discover_tag", "discover_feed"]
    assert found >= {(secret, view) for secret in (WORD, TAG, ACCEPTED) for view in pages}
    suggestions = ["review_post", *(f"api {one}" for one in METHODS)]
    assert found >= {(TAG, view) for view in ["discover_completions", *suggestions]}

    fits = ModelVersion.objects.count()
    if how == "draft":
        import_posts(bakery.owner, "bakery", [planted(uid, draft=True) for uid in "89"])
    else:
        set_settings(bakery, private="on")
    assert leaks() == {}
    assert ModelVersion.objects.count() == fits
