from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from corpus.importing.report import counted
from corpus.models import Blog, Post
from tagger_site import commands
from tagger_site.backup.restoring import restore


class Command(commands.Command):
    help = "Restore a file that the backup command made, here or on another machine."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="delete all the data that is here now"
        )

    def handle(self, *, file: Path, replace: bool, **_: Any) -> None:
        restored = restore(file, self.report, replace=replace)
        blogs, posts = Blog.objects.live().count(), Post.objects.live().count()
        self.stdout.write(
            f"Restored {counted(blogs, 'blog')} and {counted(posts, 'post')}, as they were on "
            f"{restored.made_at:%Y-%m-%d at %H:%M} UTC. Everyone must sign in again."
        )
        if restored.folders_forgotten:
            self.stdout.write(
                f"The folders of {counted(restored.folders_forgotten, 'static site')} belong to "
                "another installation. Name each again before writing tags back to it."
            )
