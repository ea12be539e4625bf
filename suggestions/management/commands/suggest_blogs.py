from argparse import ArgumentParser
from dataclasses import replace
from typing import Any

from corpus.models import Blog
from suggestions.asking.answers import output_lines
from suggestions.asking.scoring import Scorer
from suggestions.engine.methods import BLOG_METHODS, DEFAULT_METHOD, PAPER_PRESET
from suggestions.review.board import blog_shortlist
from suggestions.terminal.commands import SuggestCommand
from tagger_site.parallel import parallel_map


class Command(SuggestCommand):
    help = "Print suggested tags for each whole blog in the corpus."
    methods = list(BLOG_METHODS)
    default_method = None  # It depends on the preset.

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--preset", choices=["paper"], help="the paper's own settings")

    def handle(self, *, method: str | None, preset: str | None, top: int | None, **_: Any) -> None:
        method = method or ("socialtagger" if preset else DEFAULT_METHOD)
        corpus = self.fitted_corpus()
        how = {**corpus.methods.blogs, **(PAPER_PRESET if preset else {})}[method]

        def answer(blog: Blog) -> dict[str, Any]:
            result = Scorer(corpus, blog).whole_blog(how)
            if top:
                result = replace(result, suggestions=result.suggestions[:top])
            elif not (preset and method in PAPER_PRESET):  # The paper's answer is the whole set.
                result = blog_shortlist(result)
            return output_lines([blog.name], [result], "blog")[0]

        for line in parallel_map(answer, list(Blog.objects.live().order_by("pk"))):
            self.write_json(line)
