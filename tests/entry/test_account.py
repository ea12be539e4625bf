from datetime import datetime, timedelta

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.test import Client

from benchmarks.installation import free_port
from suggestions.api import tokens
from tagger_site.accounts import account, sign_in_link
from tests.entry.smtp import link_in
from tests.entry.support import NEW, NEW_PASSWORD, PASSWORD, SITE, delivered, seen, sign_in


def ask_for_reset(email="ann@example.org", **options):
    return Client().post("/reset/", {"email": email}, follow=True, **options)


def test_the_operator_signs_in_by_a_link_once_and_can_set_a_password(client):
    assert not account().has_usable_password()
    link = sign_in_link(account(), 8000)
    client.get(link)
    assert "has been used" in Client().get(link, follow=True).text
    assert "Your new password is set" in client.post("/account/password/", NEW, follow=True).text
    assert sign_in("owner", NEW_PASSWORD).status_code == 302


def test_a_change_needs_the_present_password_and_signs_other_browsers_out(ann, client):
    sign_in(client=client), sign_in(client=(other := Client()))
    for url in ("/account/password/", "/account/email/"):
        assert "not your present" in client.post(url, NEW | {"password": "guess"}).text
        assert "is required" in client.post(url, NEW).text
    weak = dict.fromkeys(NEW, "password") | {"password": PASSWORD}
    assert "too common" in client.post("/account/password/", weak).text
    assert other.get("/account/").status_code == 200
    client.post("/account/password/", NEW | {"password": PASSWORD})
    assert [one.get("/account/").status_code for one in (client, other)] == [200, 302]


def test_a_new_address_counts_once_its_owner_confirms_it(ann, client, inbox, neighbour):
    sign_in(client=client)
    client.post("/account/email/", {"email": "new@example.org", "password": PASSWORD})
    [message] = delivered(inbox)
    assert message["To"] == "new@example.org"
    client.get(link := link_in(message))
    (stranger := Client()).force_login(neighbour)
    assert "another account" in stranger.post(link, follow=True).text
    assert account("ann").email == "ann@example.org"
    client.post(link)
    assert account("ann").email == "new@example.org"
    assert "has been used" in client.post(link, follow=True).text


def test_without_mail_an_address_is_just_stored_and_reset_says_what_to_do(ann, client):
    sign_in(client=client)
    client.post("/account/email/", {"email": "new@example.org", "password": PASSWORD})
    assert account("ann").email == "new@example.org"
    page = ask_for_reset("new@example.org").text
    assert "changepassword" in page and "on its way" not in page


def test_a_reset_link_names_the_public_address_and_works_once(ann, inbox, client):
    ask_for_reset("Ann@Example.org", headers={"Host": "localhost:666"})
    [message] = delivered(inbox)
    assert (link := link_in(message)).startswith(f"{SITE}/reset/")
    assert "Your new password is set" in client.post(client.get(link).url, NEW, follow=True).text
    assert "has been used" in Client().get(link, follow=True).text
    assert [sign_in(password=one).status_code for one in (PASSWORD, NEW_PASSWORD)] == [200, 302]


@pytest.mark.parametrize("way", ["reset", "account page", "admin"])
def test_a_new_password_revokes_the_accounts_tokens(
    ann, neighbour, inbox, client, admin_client, way
):
    own, others = tokens.make(ann, "script"), tokens.make(neighbour, "script")
    sign_in(client=client)
    assert tokens.owner_of(own) == ann
    if way == "reset":
        ask_for_reset()
        page = client.post(client.get(link_in(delivered(inbox)[0])).url, NEW, follow=True)
    elif way == "account page":
        page = client.post("/account/password/", NEW | {"password": PASSWORD}, follow=True)
    else:
        page = admin_client.get(url := f"/admin/auth/user/{ann.pk}/password/")
        admin_client.post(url, dict.fromkeys(["password1", "password2"], NEW_PASSWORD))
    assert "API tokens" in page.text
    assert (tokens.owner_of(own), tokens.owner_of(others)) == (None, neighbour)


def test_a_reset_link_expires(ann, inbox, monkeypatch):
    ask_for_reset()
    later = datetime.now() + timedelta(hours=2, minutes=1)
    monkeypatch.setattr(default_token_generator, "_now", lambda: later)
    assert "has expired" in Client().get(link_in(delivered(inbox)[0]), follow=True).text


def test_no_answer_tells_whether_an_account_exists(ann, inbox, settings, django_user_model, caplog):
    django_user_model.objects.create_user("gone", "gone@example.org", "guess", is_active=False)
    names = ["ann", "gone", "nobody"]
    for url in ("/sign-in/", "/admin/login/"):
        assert len({seen(sign_in(name, "guess", url=url)) for name in names}) == 1
    answers = {seen(ask_for_reset(f"{name}@example.org")) for name in names}
    assert [message["To"] for message in delivered(inbox)] == ["ann@example.org"]
    settings.EMAIL_PORT = free_port()
    assert answers == {seen(ask_for_reset())}
    delivered(inbox)
    assert "could not be sent" in caplog.text
