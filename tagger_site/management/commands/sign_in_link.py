from argparse import ArgumentParser
from typing import Any

from tagger_site import commands
from tagger_site.accounts import account, sign_in_link
from tagger_site.hosting import DEFAULT_PORT


class Command(commands.Command):
    help = "Print a link that signs a user in once, within an hour."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", nargs="?", help="default: the first superuser")
        parser.add_argument("--port", type=int, default=DEFAULT_PORT, help="without TAGWRIGHT_URL")

    def handle(self, *, username: str | None, port: int, **_: Any) -> None:
        self.stdout.write(sign_in_link(account(username), port))
