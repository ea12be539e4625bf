"""The page where people set their own password and email address."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.models import User
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from corpus.access import user_of
from tagger_site.accounts import link_to
from tagger_site.entry import forms, mail
from tagger_site.entry.limits import HOUR, MINUTE, Limit
from tagger_site.entry.passwords import mark_as_known

CHANGES = Limit("changes to an account", 10, 10 * MINUTE)
MAIL_FROM_ACCOUNT = Limit("mail asked for by an account", 5, HOUR)


@require_safe
def account(request: HttpRequest) -> HttpResponse:
    return _page(request)


@sensitive_post_parameters()
def change_password(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("account")
    CHANGES.count((user := user_of(request)).pk)
    if not (form := forms.PasswordForm(user, data=request.POST)).is_valid():
        return _page(request, password_form=form)
    form.save(commit=False).save(update_fields=["password"])
    update_session_auth_hash(request, user)
    messages.success(request, forms.NEW_PASSWORD_SET)
    mark_as_known(response := redirect("account"), user)
    return response


@sensitive_post_parameters()
def change_email(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("account")
    CHANGES.count((user := user_of(request)).pk)
    if not (form := forms.EmailForm(user, data=request.POST)).is_valid():
        return _page(request, email_form=form)
    if not (email := form.cleaned_data["email"]) or not mail.is_set_up():
        return _set_email(request, email)
    MAIL_FROM_ACCOUNT.count(user.pk)
    query = {"change": signing.dumps(email, salt=_present_state(user))}
    link = link_to("confirm_email", request.get_port(), query=query)
    mail.send_later("confirm", email, name=user.username, link=link)
    messages.success(request, f"To finish, open the link that is on its way to {email}.")
    return redirect("account")


def confirm_email(request: HttpRequest) -> HttpResponse:
    change, salt = request.GET.get("change", ""), _present_state(user_of(request))
    try:
        email = signing.loads(change, salt=salt, max_age=settings.PASSWORD_RESET_TIMEOUT)
    except signing.BadSignature:
        messages.error(request, "That link has been used, has expired or is for another account.")
        return redirect("account")
    if request.method == "POST":
        return _set_email(request, email)
    return render(request, "entry/confirm_email.html", {"email": email})


def _present_state(user: User) -> str:
    """Signs a link, which therefore ends when the address or the password changes."""
    return f"email {user.pk} {user.email} {user.password}"


def _set_email(request: HttpRequest, email: str) -> HttpResponse:
    User.objects.filter(pk=user_of(request).pk).update(email=email)
    messages.success(request, f"Your address is now {email}." if email else "Address removed.")
    return redirect("account")


@never_cache
def _page(request: HttpRequest, **refused: forms.OwnerForm) -> HttpResponse:
    user = user_of(request)
    context = {
        "password_form": forms.PasswordForm(user),
        "email_form": forms.EmailForm(user),
        "has_mail": mail.is_set_up(),
    }
    return render(request, "entry/account.html", context | refused)
