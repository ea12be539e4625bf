from argparse import ArgumentParser
from typing import Any

from tagger_site import commands
from tagger_site.entry import invitations
from tagger_site.entry.forms import InvitationForm
from tagger_site.errors import UserError
from tagger_site.hosting import DEFAULT_PORT


class Command(commands.Command):
    help = "Invite someone to make an account: mail the link, or else print it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email", nargs="?", default="", help="default: only print the link")
        parser.add_argument("--days", default=invitations.USUAL_DAYS, help="until it expires")
        parser.add_argument("--revoke", action="store_true", help="end those for this address")
        parser.add_argument("--port", type=int, default=DEFAULT_PORT, help="without TAGWRIGHT_URL")

    def handle(self, *, revoke: bool, port: int, **options: Any) -> None:
        if not (form := InvitationForm(options)).is_valid():
            field, causes = next(iter(form.errors.items()))
            raise UserError(f"{field}: {causes[0]}")
        if revoke:
            return self._revoke(form.cleaned_data["email"])
        made = invitations.make(**form.cleaned_data, port=port)
        if hindrance := invitations.deliver(made):
            self.report(1, f"{hindrance} Pass this link on yourself. It works once.")
            self.stdout.write(made.link)
        else:
            self.report(1, f"The invitation was mailed to {made.invitation.email}.")

    def _revoke(self, email: str) -> None:
        if not email:
            raise UserError("Give the address. An invitation without one is revoked in the admin.")
        if not invitations.usable().filter(email__iexact=email).delete()[0]:
            raise UserError(f"No invitation for {email} is open.")
        self.report(1, f"The invitation for {email} no longer works.")
