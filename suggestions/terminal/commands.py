"""What `suggest` and `suggest_blogs` share."""

from argparse import ArgumentParser
from collections.abc import Sequence

from suggestions.asking.scoring import Corpus
from suggestions.engine.methods import DEFAULT_METHOD
from tagger_site import commands


class SuggestCommand(commands.Command):
    methods: Sequence[str]
    default_method: str | None = DEFAULT_METHOD

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--method", choices=self.methods, default=self.default_method, help="default: best"
        )
        parser.add_argument(
            "--top",
            type=commands.positive_integer,
            metavar="K",
            help="the best K, however unlikely (default: a short list)",
        )

    def fitted_corpus(self) -> Corpus:
        if not (corpus := Corpus()).is_fitted():
            from suggestions.fitting.training import refit  # Slow to import, and seldom needed.

            self.report(0, "There is no usable model yet, so one is being fitted.")
            refit(self.report)
            return Corpus()
        return corpus
