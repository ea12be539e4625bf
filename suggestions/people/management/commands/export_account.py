import os
from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

from suggestions.people.accounts import named
from suggestions.people.archive import archive
from tagger_site import commands
from tagger_site.errors import UserError


class Command(commands.Command):
    help = "Write all that is one user's to a new zip of JSON Lines."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("user")
        parser.add_argument("file", type=Path)

    def handle(self, *, user: str, file: Path, **_: Any) -> None:
        pieces = archive(named(user))
        try:
            with open(file, "xb", opener=partial(os.open, mode=0o600)) as output:
                try:
                    output.writelines(pieces)
                    output.flush()
                except BaseException:
                    file.unlink()
                    raise
        except OSError as error:
            raise UserError(f"Cannot write {file}: {error.strerror}.") from error
