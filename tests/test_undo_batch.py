import pytest
from django.urls import reverse

from corpus.vocabulary import vocabulary
from suggestions.deciding import batches
from tests.samples import BAKERY
from tests.support import import_posts


@pytest.fixture
def removal(blogger):
    return batches.remove(import_posts(blogger, "bakery", BAKERY), ["pastry"], blogger)


def test_an_undo_says_what_it_undid_and_may_be_repeated(removal, signed_in):
    for _ in range(2):
        url = reverse("undo_batch", args=[removal.pk])
        page = signed_in.post(url, {"next": "/import/"}, follow=True)
        assert page.redirect_chain == [("/import/", 302)]
        assert "Undone: Removed “pastry” from 2 posts." in page.text
        assert len(vocabulary(removal.blog)["pastry"].posts) == 2
        assert removal.decision_set.count() == 4


@pytest.mark.parametrize("address", ["//example.org/", "/\\example.org", "javascript:x", "home"])
def test_an_undo_leads_only_to_this_site(removal, signed_in, address):
    url = reverse("undo_batch", args=[removal.pk]) + "?through=" + "9" * 30
    assert signed_in.post(url, {"next": address}).url == removal.blog.get_absolute_url()


def test_only_the_owner_undoes_and_only_by_post(removal, signed_in, neighbour):
    url = reverse("undo_batch", args=[removal.pk])
    assert signed_in.get(url).status_code == 405
    signed_in.force_login(neighbour)
    assert signed_in.post(url).status_code == 404
    assert "pastry" not in vocabulary(removal.blog)
