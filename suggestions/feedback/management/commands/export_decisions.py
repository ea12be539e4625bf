from argparse import ArgumentParser
from typing import Any

from suggestions.feedback.export import FILES
from tagger_site import commands


class Command(commands.Command):
    help = "Print every decision, with pseudonyms for reviewers, blogs and posts."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--format", choices=list(FILES), default="jsonl")

    def handle(self, **options: Any) -> None:
        for piece in FILES[options["format"]]():
            self.stdout.write(piece, ending="")
