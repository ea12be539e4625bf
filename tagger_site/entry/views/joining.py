"""Making an account: by invitation, or by signing up where that is open."""

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from tagger_site.entry import forms, invitations, mail
from tagger_site.entry.limits import HOUR, Limit, network_of
from tagger_site.entry.models import Invitation
from tagger_site.entry.views.signing_in import AskForLink, mail_reset_links
from tagger_site.errors import UserError

# Trying a name tells whether it is free, so every try counts.
JOINING = Limit("making an account", 20, HOUR)


class InviteOneself(AskForLink):
    """The mail proves the address, and only its reader learns whether it has an account."""

    template_name = "entry/sign_up.html"
    promise = "A link is on its way to that address. Open it to go on."

    def send(self, email: str) -> None:
        if not mail_reset_links(self.request, email):
            made = invitations.make(email, 1, self.request.get_port())
            mail.send_later("invitation", email, made=made)


@login_not_required
def sign_up(request: HttpRequest) -> HttpResponse:
    if not settings.OPEN_SIGN_UP:
        return _refuse(request, "This site is open by invitation only.", 403)
    if mail.is_set_up():
        return InviteOneself.as_view()(request)  # type: ignore[return-value]
    return _make_account(request, None)


@login_not_required
def join(request: HttpRequest) -> HttpResponse:
    # The secret is in the query, since Django logs the path of a refused request.
    if invitation := invitations.find(request.GET.get("invitation", "")):
        return _make_account(request, invitation)
    return _refuse(request, invitations.SPENT, 404)


@never_cache
@sensitive_post_parameters()
def _make_account(request: HttpRequest, invitation: Invitation | None) -> HttpResponse:
    form = forms.JoinForm(request.POST if request.method == "POST" else None)
    if form.is_bound:
        # By invitation, so that a class which shares one network can join together.
        JOINING.count(invitation.digest if invitation else network_of(request))
    if form.is_valid():
        try:
            invitations.admit(user := form.save(commit=False), invitation)
        except UserError as refusal:
            form.add_error(None, str(refusal))
        else:
            login(request, user, settings.AUTHENTICATION_BACKENDS[0])
            return redirect("home")
    return render(request, "entry/join.html", {"form": form, "invitation": invitation})


def _refuse(request: HttpRequest, cause: str, status: int) -> HttpResponse:
    return render(request, "entry/not_invited.html", {"cause": cause}, status=status)
