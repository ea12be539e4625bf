import signal
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from tagger_site import commands
from tagger_site.backup.saving import back_up


class Command(commands.Command):
    help = "Save all the data to a new file. The site may be in use meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *, file: Path, **_: Any) -> None:
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # To leave no partial file.
        back_up(file, self.report)
        self.stdout.write(
            f"Saved {file} ({file.stat().st_size / 1e6:,.1f} MB). "
            "Keep it private: it holds drafts and the passwords of connected blogs."
        )
