from argparse import ArgumentParser
from collections import defaultdict
from pathlib import Path
from typing import Any

from corpus.importers import PostRecord, open_source
from corpus.models import Blog
from corpus.names import clean_name
from suggestions.board import SHOWN
from suggestions.commands import SuggestCommand
from suggestions.engine.methods import POST_METHODS
from suggestions.engine.snapshot import Query, Result
from suggestions.scoring import Scorer
from suggestions.snapshots import day


class Command(SuggestCommand):
    help = "Print suggested tags for each post of a JSON Lines file. Nothing is stored."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        super().add_arguments(parser)

    def handle(self, *, file: Path, method: str, top: int | None, **_: Any) -> None:
        with open_source(file) as source:
            records = list(source.posts)
        by_blog: dict[str, dict[int, PostRecord]] = defaultdict(dict)
        for number, record in enumerate(records):
            by_blog[clean_name(record.blog)][number] = record

        corpus = self.fitted_corpus()
        blogs = Blog.objects.live().in_bulk(list(by_blog), field_name="name")
        results: dict[int, Result] = {}
        for name, own in by_blog.items():
            blog = blogs.get(name)
            known = dict(blog.posts.values_list("uid", "pk")) if blog else {}
            queries = [
                Query(
                    post.title,
                    post.text,
                    post.tags or (),
                    post=known.get(post.id),
                    day=day(post.date),
                )
                for post in own.values()
            ]
            scorer = Scorer(corpus, blog, [query.text for query in queries[:20]])
            answers = scorer.posts(POST_METHODS[method], queries, top or SHOWN)
            results.update(zip(own, answers, strict=True))
        for number, record in enumerate(records):
            self.write_result(record.id or record.path or str(number + 1), results[number])
