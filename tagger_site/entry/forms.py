from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.models import User

from tagger_site.entry import invitations

_PASSWORD_HELP = "At least 8 characters, and not a common password."
NEW_PASSWORD_SET = "Your new password is set. Any API tokens that you had are revoked."


def _email_field(label: str = "Email address", **options: Any) -> forms.EmailField:
    widget = forms.EmailInput({"autocomplete": "email"})
    return forms.EmailField(label=label, max_length=254, widget=widget, **options)


def _new_password_fields(label: str) -> tuple[forms.Field, forms.Field]:
    first, second = auth_forms.SetPasswordMixin.create_password_fields(label, f"{label} again")
    first.help_text, second.help_text = _PASSWORD_HELP, ""
    return first, second


class InvitationForm(forms.Form):
    email = _email_field(required=False, help_text="Leave it empty to get a link to pass on.")
    days = forms.IntegerField(
        label="Days until it expires",
        initial=invitations.USUAL_DAYS,
        min_value=1,
        max_value=invitations.MOST_DAYS,
    )


class SignInForm(auth_forms.AuthenticationForm):
    error_messages = {"invalid_login": "That username and password do not match."}


class AddressForm(forms.Form):
    email = _email_field()


class JoinForm(auth_forms.BaseUserCreationForm):
    password1, password2 = _new_password_fields("Password")

    class Meta:
        model = User
        fields = ["username"]
        field_classes = {"username": auth_forms.UsernameField}
        help_texts = {"username": "Letters, digits and @ . + - _ only. Case does not matter."}
        error_messages = {"username": {"unique": invitations.NAME_TAKEN}}


class NewPasswordForm(auth_forms.SetPasswordForm):
    new_password1, new_password2 = _new_password_fields("New password")


class OwnerForm(forms.Form):
    """Asks for the present password, if there is one: a borrowed browser must not be enough to
    take the account."""

    password = forms.CharField(
        label="Present password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
    user: User

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.user.has_usable_password():
            del self.fields["password"]

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your present password.")


class PasswordForm(OwnerForm, NewPasswordForm):
    field_order = ["password"]


class EmailForm(OwnerForm):
    email = _email_field("New email address", required=False, help_text="Empty removes it.")
    field_order = ["email"]

    def __init__(self, user: User, **kwargs: Any) -> None:
        self.user = user
        super().__init__(auto_id="email_%s", **kwargs)  # It shares a page with PasswordForm.
