import sys
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from typing import Any

from corpus.importers.files import File, reading
from suggestions.deciding.decisions import Action
from suggestions.terminal.decision_files import read_choices, record_choices
from tagger_site import commands


class Command(commands.Command):
    help = 'Record decisions from JSON Lines: {"blog", "id", "tag", "decision": "accept"|"reject"}.'

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="or - for standard input")

    def handle(self, *, file: str, **_: Any) -> None:
        choices = read_choices(_opened(file))
        counts = (record_choices(blog, own, blog.owner) for blog, own in choices.items())
        done = sum(counts, Counter[str]())
        # Accepting an author's tag that was struck off is recorded as undoing that.
        accepted, rejected = done.total() - done[Action.REJECTED], done[Action.REJECTED]
        idle = sum(map(len, choices.values())) - done.total()
        self.stdout.write(f"{accepted:,} accepted, {rejected:,} rejected, {idle:,} changed nothing")


def _opened(name: str) -> File:
    if name == "-":
        return File.in_memory("standard input", sys.stdin.buffer.read())
    path = Path(name)
    with reading(name):  # A pipe cannot be rewound after the look for gzip's mark.
        return File.in_memory(name, path.read_bytes()) if path.is_fifo() else File.on_disk(path)
