import pytest
from django.test import Client
from django.urls import reverse

from corpus.urls import urlpatterns as corpus_urls
from suggestions.models import Decision
from suggestions.urls import urlpatterns as suggestion_urls
from tagger_site.accounts import account, sign_in_link
from tagger_site.jobs.models import Job
from tests.support import post_url

PATTERNS = corpus_urls + suggestion_urls


@pytest.fixture
def owned_urls(bakery, signed_in):
    """Every address that names one of the blogger's rows."""
    showing = signed_in.get(post_url(bakery, "7")).context["board"].showing
    job = Job.objects.create(task=Job.Task.IMPORT, owner=bakery.owner, pk=999)
    rows = {"blogs": bakery, "posts": showing.post, "showings": showing, "import": job}
    return [
        reverse(one.name, args=[rows[str(one.pattern).split("/")[0]].pk])
        for one in PATTERNS
        if one.pattern.converters
    ]


def test_a_stranger_finds_nothing_of_anothers_blog(owned_urls, neighbour, signed_in):
    stranger = Client()
    stranger.force_login(neighbour)
    for url in owned_urls:
        answers = {stranger.get(url).status_code, stranger.post(url, {"tag": "x"}).status_code}
        assert answers - {405} == {404}, url
        assert signed_in.get(url).status_code in (200, 405), url
    assert "bakery" not in stranger.get("/").text + stranger.get("/import/").text
    assert not Decision.objects.exists()


def test_every_page_asks_a_visitor_to_sign_in(owned_urls):
    plain = [reverse(one.name) for one in PATTERNS if not one.pattern.converters]
    for url in owned_urls + plain:
        assert Client().get(url).url.startswith("/sign-in/"), url


def test_the_operator_has_no_password_and_the_link_works_once(db):
    assert not account().has_usable_password()
    link = sign_in_link(account(), 8000)
    assert "Try the demo" in Client().get(link, follow=True).text
    assert "has been used" in Client().get(link, follow=True).text
