"""What `suggest` and `suggest_blogs` share."""

from argparse import ArgumentParser
from collections.abc import Sequence
from typing import Any

from suggestions import versions
from suggestions.engine.snapshot import Result
from suggestions.reasons import example_titles, reason
from suggestions.scoring import Corpus
from tagger_site import commands


class SuggestCommand(commands.Command):
    methods: Sequence[str]  # The first is the default.

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--method", choices=self.methods, default=self.methods[0])
        parser.add_argument(
            "--top",
            type=commands.positive_integer,
            metavar="K",
            help="the best K, however unlikely (default: what the review page shows)",
        )

    def fitted_corpus(self) -> Corpus:
        if not versions.current()[0]:
            from suggestions.training import refit  # Slow to import, and seldom needed.

            self.report(0, "There is no usable model yet, so one is being fitted.")
            refit(self.report)
        return Corpus()


def output_lines(ids: Sequence[str], results: Sequence[Result], unit: str) -> list[dict[str, Any]]:
    """`unit` is "post" or "blog"."""
    titles = example_titles(results)
    return [
        {
            "id": name,
            "tags": [
                {"name": one.name, "score": round(one.score, 4)}
                | ({"own": one.own} if unit == "blog" else {"new": not one.own})
                | {"reason": reason(one, titles, unit)}
                for one in result.suggestions
            ],
        }
        | ({"note": result.note} if result.note else {})
        for name, result in zip(ids, results, strict=True)
    ]
