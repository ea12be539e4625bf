"""The blogs that are timed, and the inputs drawn from them."""

import json
import time
from collections import defaultdict
from pathlib import Path
from random import Random

from benchmarks.blogger import timed
from benchmarks.installation import POSTGRESQL, Installation
from benchmarks.sets import Post

ROUNDS = 12


class Sample:
    """A blog as a folder of Markdown files. Its oldest third has lost its tags."""

    def __init__(self, site: Installation, posts: list[Post], scratch: Path) -> None:
        self.site, self.posts, self.name = site, posts, f"{len(posts):,} posts"
        self.folder, self._chance = scratch / self.name, Random(0)
        self.times: dict[str, list[float]] = defaultdict(list)
        self.folder.mkdir()
        for number, post in enumerate(posts):
            tags = post["tags"] if number >= len(posts) // 3 else []
            fields = {"title": post["title"], "date": post["date"], "tags": tags}
            lines = [f"{key}: {json.dumps(one, ensure_ascii=False)}" for key, one in fields.items()]
            text = "\n".join(["---", *lines, "---", post["text"]])
            self.file_of(post).write_text(text, encoding="utf-8")
        self._tags = [tag for post in posts[len(posts) // 3 :] for tag in post["tags"]]

    def import_folder(self) -> None:
        self.run("`import_blog`", "import_blog", self.folder, "--blog", self.name)
        [(self.pk,)] = self.site.rows(f"SELECT id FROM corpus_blog WHERE name = '{self.name}'")
        self.address = f"/blogs/{self.pk}/"

    def run(self, row: str, *command: object) -> str:
        with timed(self.times[row]):
            return self.site.output(*command)

    def file_of(self, post: Post) -> Path:
        return self.folder / f"{post['id']}.md"

    def post(self) -> Post:
        return self._chance.choice(self.posts)

    def tag(self) -> str:
        """The more it is used, the likelier."""
        return self._chance.choice(self._tags)

    def word(self) -> str:
        return self._chance.choice(self.post()["title"].split() or ["the"])


def has_jobs(site: Installation, condition: str = "true") -> bool:
    """Of those that are running or due."""
    soon = "now()" if POSTGRESQL else "datetime('now', '+1 second')"
    due = f"finished_at IS NULL AND run_after <= {soon}"
    return bool(site.rows(f"SELECT 1 FROM jobs_job WHERE {due} AND {condition}"))


def wait_for_jobs(site: Installation, condition: str = "true") -> None:
    while has_jobs(site, condition):
        time.sleep(0.05)
    if failures := site.rows("SELECT task, message FROM jobs_job WHERE state = 'failed'"):
        raise RuntimeError(failures)
