"""What `suggest` and `suggest_blogs` share."""

from argparse import ArgumentParser
from typing import Any

from suggestions import versions
from suggestions.engine.methods import DEFAULT_METHOD, POST_METHODS
from suggestions.engine.snapshot import Result
from suggestions.scoring import Corpus
from tagger_site import commands


class SuggestCommand(commands.Command):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--method", choices=list(POST_METHODS), default=DEFAULT_METHOD)
        parser.add_argument("--top", type=commands.positive_integer, metavar="K")

    def fitted_corpus(self) -> Corpus:
        if not versions.current()[0]:
            from suggestions.training import refit  # Slow to import, and seldom needed.

            self.report(0, "There is no usable model yet, so one is being fitted.")
            refit(self.report)
        return Corpus()

    def write_result(self, name: str, result: Result) -> None:
        tags = [
            {"name": one.name, "score": round(one.score, 4), "own": one.own}
            for one in result.suggestions
        ]
        line: dict[str, Any] = {"id": name, "tags": tags}
        self.write_json(line | {"note": result.note} if result.note else line)
