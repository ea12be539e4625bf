from argparse import ArgumentParser
from typing import Any

from suggestions.fitting import training
from suggestions.people.accounts import named
from suggestions.people.erasure import closing, removal, sqlite_file
from tagger_site import commands
from tagger_site.errors import UserError


class Command(commands.Command):
    help = "Delete a user and all that is theirs, and fit the models without it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("user")
        parser.add_argument("--confirm", metavar="USER", help="the name once more")

    def handle(self, *, user: str, confirm: str | None, **_: Any) -> None:
        leaving = named(user)
        if confirm != user:
            raise UserError(f"This cannot be undone. To go on, add --confirm {user}")
        closing.close([leaving])
        # The job that is now queued finishes this if the command is cut short.
        removal.erase(leaving.pk, self.report)
        training.refit(self.report, training.When.STALE)
        sqlite_file.empty_write_ahead_log()
        self.stdout.write(f"{user} is erased.")
