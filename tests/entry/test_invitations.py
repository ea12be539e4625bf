import io

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from benchmarks.installation import free_port
from tagger_site.entry import invitations
from tagger_site.entry.models import Invitation
from tagger_site.errors import UserError
from tests.entry.smtp import link_in
from tests.entry.support import SITE, delivered, join, seen, sign_in

LIST = "/admin/entry/invitation/"


def invite(*arguments):
    output = io.StringIO()
    call_command("invite", *arguments, stdout=output, stderr=io.StringIO())
    return output.getvalue().strip()


def test_a_link_makes_one_ordinary_account_and_signs_it_in(client):
    link = invite("bo@example.org")
    assert link.startswith(f"{SITE}/join/?")
    assert link.partition("=")[2] not in str(Invitation.objects.values().get())
    assert client.get(link).status_code == 200  # A mail scanner's visit does not use it up.
    assert join(link, "bo", client).url == "/"
    assert "bo@example.org" in client.get("/account/").text
    assert join(link, "cy").status_code == 404
    assert list(User.objects.values_list("username", "is_staff")) == [("bo", False)]


def test_of_two_who_opened_one_link_only_the_first_gets_in():
    invitation = invitations.make("", 1, 8000).invitation
    invitations.admit(User(username="bo"), invitation)
    with pytest.raises(UserError, match="has been used"):
        invitations.admit(User(username="cy"), invitation)


def test_losing_a_race_for_a_name_keeps_the_invitation(ann):
    with pytest.raises(UserError, match="not available"):
        invitations.admit(User(username="ANN"), invitations.make("", 1, 8000).invitation)
    assert Invitation.objects.exists()


def test_expired_revoked_and_made_up_links_look_alike(client, admin_client):
    links = [invite("a@example.org"), invite(), invite("c@example.org"), "/join/?invitation=%00"]
    invite("A@example.org", "--revoke")
    chosen = Invitation.objects.get(email="").pk
    admin_client.post(LIST, {"action": "revoke", "_selected_action": chosen})
    assert Invitation.objects.update(expires_at=timezone.now()) == 1
    [(status, _)] = {seen(join(link, "bo")) for link in links}
    assert status == 404


def test_the_admin_mails_the_link_or_else_shows_it(admin_client, inbox, settings):
    def ask():
        return admin_client.post(f"{LIST}add/", {"email": "bo@example.org", "days": 2}, follow=True)

    assert "/join/" not in ask().text
    assert inbox[0]["To"] == "bo@example.org"
    settings.EMAIL_PORT = free_port()
    shown = ask()
    assert "could not be sent" in shown.text and shown.context["made"].link in shown.text
    assert join(link_in(inbox[0]), "bo").status_code == 302
    assert not Invitation.objects.exists()


def test_staff_need_the_permission_to_invite(client, django_user_model):
    client.force_login(django_user_model.objects.create_user("helper", is_staff=True))
    assert client.post(f"{LIST}add/", {"days": 2}).status_code == 403


@pytest.mark.parametrize("arguments", [["bo"], ["--days=0"], ["--revoke"], ["b@c.org", "--revoke"]])
def test_the_command_refuses_bad_input(arguments):
    with pytest.raises(CommandError):
        invite(*arguments)
    assert not Invitation.objects.exists()


def test_sign_up_is_closed_until_it_is_opened(settings):
    assert join("/sign-up/", "bo").status_code == 403
    settings.OPEN_SIGN_UP = True
    assert join("/sign-up/", "bo").status_code == sign_in("bo").status_code == 302


def test_with_mail_sign_up_proves_the_address_and_tells_nothing(settings, inbox, ann):
    settings.OPEN_SIGN_UP = True
    assert join("/sign-up/", "bo").status_code == 200
    emails = ["ANN@example.org", "bo@example.org"]
    assert len({seen(Client().post("/sign-up/", {"email": to}, follow=True)) for to in emails}) == 1
    links = {message["To"]: link_in(message) for message in delivered(inbox)}
    assert "/reset/" in links["ann@example.org"]
    join(links["bo@example.org"], "bo")
    assert User.objects.get(username="bo").email == "bo@example.org"


@pytest.mark.parametrize(
    ("name", "twin"),
    [("Émile", "e\u0301MILE"), ("Straße", "STRASSE"), ("ann", "Ａｎｎ"), ("İpek", "ipek")],
)
def test_names_that_differ_by_case_or_form_are_one(name, twin, admin_client, admin_user):
    assert join(invite(), name).status_code == 302
    assert "not available" in join(invite(), twin).text
    assert sign_in(twin).status_code == 302
    for page in ("add", f"{admin_user.pk}/change"):
        answer = admin_client.post(f"/admin/auth/user/{page}/", {"username": twin})
        assert "already exists" in answer.text
    with pytest.raises(CommandError, match="already taken"):
        call_command("createsuperuser", username=twin, email="a@b.org", interactive=False)
