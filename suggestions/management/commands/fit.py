from typing import Any

from suggestions.training import refit
from tagger_site import commands


class Command(commands.Command):
    help = "Fit every method on the corpus, unless nothing has changed since the last fit."

    def handle(self, **_: Any) -> None:
        version = refit(self.report)
        self.stdout.write(f"{version}: {version.posts} public posts, {version.tags} tags")
