import sys
from argparse import ArgumentParser
from getpass import getpass
from typing import Any

from corpus.blog_names import named_blog
from corpus.importing.report import changes
from corpus.writing import connections
from corpus.writing.models import Connection
from tagger_site import commands
from tagger_site.errors import UserError


class Command(commands.Command):
    help = (
        "Connect a blog to its WordPress or Ghost site, and read its posts and drafts. The "
        "application password or Admin API key is asked for, or read from standard input."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="BLOG")
        parser.add_argument("platform", choices=Connection.Platform.values)
        parser.add_argument("address")
        parser.add_argument("--user", default="", help="the WordPress user's name")

    def handle(self, *, name: str, platform: str, address: str, user: str, **_: Any) -> None:
        blog = named_blog(name)
        try:
            secret = getpass("Password or key: ") if sys.stdin.isatty() else sys.stdin.readline()
        except EOFError:
            raise UserError("No password or key was given.") from None
        connection = connections.connect(blog, platform, address, user, secret)
        self.stdout.write(f"Connected to {connection.site}. {connection.unsafe}".strip())
        for one in connections.import_posts(blog.pk, self.report).blogs:
            self.stdout.write(f"{one.name}: {changes(one)}")
