from typing import Any

from corpus.models import Post
from corpus.reading import exported_posts
from tagger_site import commands


class Command(commands.Command):
    help = "Print every post as JSON Lines, drafts, private blogs and neighbours included."

    def handle(self, **_: Any) -> None:
        for post in exported_posts(Post.objects.live()):
            self.write_json(post)
