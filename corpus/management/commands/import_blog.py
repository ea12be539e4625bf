from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from corpus.importing.destination import Destination
from corpus.importing.run import import_path
from tagger_site import commands
from tagger_site.accounts import account


class Command(commands.Command):
    help = "Import JSON Lines, a WordPress export, or a folder or zip of Markdown posts."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path)
        parser.add_argument("--blog", default="", help="the blog to create or update")
        parser.add_argument("--owner", help="the user who reviews it (default: the operator)")
        parser.add_argument("--private", action="store_true", help="teach no other blog")

    def handle(self, *, path: Path, blog: str, owner: str | None, private: bool, **_: Any) -> None:
        destination = Destination(account(owner), blog, private, any_owner=not owner)
        summary = import_path(path, destination, self.report)
        for one in summary.blogs:
            self.stdout.write(
                f"{one.name}: {one.added} added, {one.updated} updated, "
                f"{one.unchanged} unchanged, {one.hidden} hidden"
            )
        for skipped in summary.skipped:
            self.stdout.write(f"Skipped {skipped.path}: {skipped.reason}")
