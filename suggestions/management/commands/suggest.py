import sys
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from corpus.blog_names import named_blog, only_blog
from corpus.importers import PostRecord, Source, jsonl, open_source
from corpus.importers.files import File
from corpus.models import Blog
from corpus.names import clean_name
from suggestions.asking.answers import Answer, answer_posts
from suggestions.asking.scoring import Scorer
from suggestions.engine.methods import POST_METHODS
from suggestions.engine.snapshot import LANGUAGE_SAMPLE
from suggestions.terminal.commands import SuggestCommand
from suggestions.terminal.post_files import PostFile, within
from suggestions.terminal.table import table
from tagger_site.database import batches
from tagger_site.errors import UserError
from tagger_site.parallel import parallel_map

_POSTS_PER_TASK = 256


class Command(SuggestCommand):
    help = "Suggest tags for Markdown files, or for each post of JSON Lines. Nothing is stored."
    methods = list(POST_METHODS)

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "files", nargs="+", metavar="FILE", help="or - for JSON Lines on standard input"
        )
        parser.add_argument("--blog", metavar="NAME", help="for posts that do not name their own")
        super().add_arguments(parser)

    def handle(
        self, *, files: list[str], blog: str | None, method: str, top: int | None, **_: Any
    ) -> None:
        chosen = None if blog is None else named_blog(blog)
        singles, posts, failures = list[PostFile](), list[PostRecord](), list[str]()
        for name in files:
            try:
                read = _read(name)
            except UserError as error:
                failures.append(str(error))
                continue
            if isinstance(read, PostFile):
                singles.append(read)
            else:
                posts += read
        if singles and posts:
            raise UserError("Give Markdown files or JSON Lines, but not both at once.")
        if singles:  # In a hook, one bad file should not cost the others their suggestions.
            self._print_tables(singles, chosen or only_blog(), method, top)
        if failures:
            raise UserError(" ".join(failures))
        if posts:
            names = [post.id or post.path or str(at) for at, post in enumerate(posts, start=1)]
            for answer in self._answers(posts, names, chosen, method, top):
                self.write_json(answer)

    def _print_tables(
        self, files: Sequence[PostFile], blog: Blog | None, method: str, top: int | None
    ) -> None:
        files = [within(blog, file) for file in files] if blog else files
        names = [str(file.path) for file in files]
        answers = self._answers([file.post for file in files], names, blog, method, top)
        tables = (
            table(file, answer, probabilities=method == "best")
            for file, answer in zip(files, answers, strict=True)
        )
        self.stdout.write("\n\n".join(tables))

    def _answers(
        self,
        posts: Sequence[PostRecord],
        names: Sequence[str],
        usual: Blog | None,
        method: str,
        top: int | None,
    ) -> list[Answer]:
        by_blog: dict[str, list[int]] = defaultdict(list)
        for number, post in enumerate(posts):
            by_blog[clean_name(post.blog)].append(number)
        corpus = self.fitted_corpus()
        blogs = {**Blog.objects.live().in_bulk(list(by_blog), field_name="name"), "": usual}

        def answer(task: tuple[str, Sequence[int]]) -> dict[int, Answer]:
            blog, numbers = task
            sample = [posts[number].text for number in by_blog[blog][:LANGUAGE_SAMPLE]]
            scorer = Scorer(corpus, blogs.get(blog), sample)
            own, own_names = [posts[at] for at in numbers], [names[at] for at in numbers]
            return dict(
                zip(numbers, answer_posts(scorer, own, own_names, method, top), strict=True)
            )

        tasks = [
            (blog, part) for blog, own in by_blog.items() for part in batches(own, _POSTS_PER_TASK)
        ]
        found = {at: one for part in parallel_map(answer, tasks) for at, one in part.items()}
        return [found[number] for number in range(len(posts))]


def _read(name: str) -> PostFile | list[PostRecord]:
    if name == "-":
        file = File.in_memory("standard input", sys.stdin.buffer.read())
        if not (posts := list(jsonl.read([file], "").posts)):
            raise UserError("Standard input holds no posts.")
        return posts
    with open_source(path := Path(name)) as source:
        if not isinstance(source, Source):
            raise UserError(f"{path.name} holds addresses, not posts.")
        posts = list(source.posts)
    is_one_file = source.format == "markdown" and not source.complete
    return PostFile(path, posts[0]) if is_one_file else posts
