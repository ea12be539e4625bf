from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from corpus.importers.files import File
from suggestions.experiments.models import Run
from suggestions.experiments.readers import read_readers
from tagger_site import commands
from tagger_site.errors import UserError


class Command(commands.Command):
    help = "Run the papers' experiments on the public corpus, and compare the methods."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--readers",
            type=Path,
            metavar="FILE",
            help='JSON Lines of a "blog" and its readers\' "tags" (default: those in the corpus)',
        )
        parser.add_argument(
            "--save",
            type=Path,
            metavar="FOLDER",
            help="also write each split's true tags and each method's suggestions there",
        )

    def handle(self, *, readers: Path | None, save: Path | None, **_: Any) -> None:
        run = Run()
        if readers:
            file = File.on_disk(readers)
            run.readers_file, run.readers = file.name, read_readers(file)
        # These are slow to import, and a bad file should be refused at once.
        from suggestions.experiments.printing import as_text, save_outcomes
        from suggestions.experiments.running import carry_out

        outcomes = carry_out(run, self.report)
        self.stdout.write(as_text(run.findings))
        if save:
            try:
                save.mkdir(parents=True, exist_ok=True)
                save_outcomes(outcomes, save)
            except OSError as error:
                raise UserError(f"{save} cannot be written to: {error.strerror}.") from None
