from typing import Any

from suggestions.fitting.training import refit
from tagger_site import commands
from tagger_site.parallel import parallel_map


class Command(commands.Command):
    help = "Fit every method on the corpus, unless nothing has changed since the last fit."

    def handle(self, **_: Any) -> None:
        for version in refit(self.report, each=parallel_map):
            held = ", held since a rollback" * version.held
            self.stdout.write(f"{version}: {version.posts} public posts, {version.tags} tags{held}")
