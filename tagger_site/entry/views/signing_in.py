"""Signing in, and getting back in after forgetting the password."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import authenticate, login
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import PasswordResetForm
from django.contrib.auth.tokens import default_token_generator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse_lazy
from django.utils.decorators import method_decorator
from django.utils.http import urlsafe_base64_encode
from django.views.decorators.http import require_GET
from django.views.generic import FormView

from tagger_site.accounts import link_to
from tagger_site.entry import forms, mail
from tagger_site.entry.limits import HOUR, Limit, TooOften, network_of
from tagger_site.hosting import is_own_machine

MAIL_FROM_NETWORK = Limit("mail asked for from a network", 20, HOUR)
# Its period is shorter than a link's life, so whoever uses it up leaves the owner a good link.
MAIL_TO_ADDRESS = Limit("mail to an address", 3, HOUR)


class SignIn(auth_views.LoginView):
    template_name = "sign_in.html"
    form_class = forms.SignInForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        site = {
            "public": bool(settings.PUBLIC_URL),
            "own_machine": is_own_machine(),
            "open": settings.OPEN_SIGN_UP,
        }
        return super().get_context_data(**kwargs) | site


@login_not_required
@require_GET
def by_link(request: HttpRequest) -> HttpResponse:
    if user := authenticate(request, sesame=request.GET.get("sesame")):
        login(request, user)
    elif not request.user.is_authenticated:
        messages.error(request, "That link has been used or has expired.")
    return redirect("home")


@method_decorator(login_not_required, name="dispatch")
class AskForLink(FormView):
    """Mails a reset link to each account with this address, and answers the same if none has."""

    template_name = "entry/reset.html"
    form_class = forms.AddressForm
    promise = "If an account has that address, a link is on its way. It works for two hours."

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs) | {"has_mail": mail.is_set_up()}

    def form_valid(self, form: forms.AddressForm) -> HttpResponse:
        if mail.is_set_up():
            MAIL_FROM_NETWORK.count(network_of(self.request))
            if _may_mail(email := form.cleaned_data["email"]):
                self.send(email)
            messages.success(self.request, self.promise)
        return redirect(self.request.path)

    def send(self, email: str) -> None:
        mail_reset_links(self.request, email)


def _may_mail(email: str) -> bool:
    """A refusal is not shown, since it would tell what others have asked for."""
    try:
        MAIL_TO_ADDRESS.count(email.casefold())
    except TooOften:
        return False
    return True


def mail_reset_links(request: HttpRequest, email: str) -> bool:
    """Whether any account has the address."""
    users = list(PasswordResetForm().get_users(email))
    for user in users:
        args = [urlsafe_base64_encode(b"%d" % user.pk), default_token_generator.make_token(user)]
        link = link_to("choose_password", request.get_port(), args=args)
        mail.send_later("reset", user.email, name=user.username, link=link)
    return bool(users)


class ChoosePassword(auth_views.PasswordResetConfirmView):
    template_name = "entry/choose_password.html"
    form_class = forms.NewPasswordForm
    post_reset_login = True
    post_reset_login_backend = settings.AUTHENTICATION_BACKENDS[0]
    success_url = reverse_lazy("home")

    def form_valid(self, form: Any) -> HttpResponse:
        messages.success(self.request, forms.NEW_PASSWORD_SET)
        return super().form_valid(form)
