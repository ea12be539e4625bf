"""Tag generation: suggestions stored for every post of a blog, for its lists and bulk accepts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from django.db import transaction
from django.db.models import F, QuerySet

from corpus.changes import lock_blogs
from corpus.models import Blog, Post, Tagging
from corpus.names import tag_key
from corpus.reading import read_texts
from suggestions.asking.queries import queries_for
from suggestions.asking.scoring import Corpus, Scorer
from suggestions.asking.snapshots import read_taggings
from suggestions.engine.finding.search import find_posts
from suggestions.engine.methods import DEFAULT_METHOD
from suggestions.engine.snapshot import Result
from suggestions.engine.view import BlogView
from suggestions.many.previews import LEAST_CONFIDENCE, Offer
from suggestions.many.screening import Screen
from suggestions.models import Preview, PreviewRun
from tagger_site.database import batches
from tagger_site.progress import Report

PREVIEW_LENGTH = 4
_MOST_PER_POST, _MOST_LEADS, _BATCH = 10, 40, 200


def outdated_blogs(model_size: int) -> QuerySet[Blog]:
    """Blogs that changed since their previews, or around which the corpus has grown a lot."""
    fresh = {"previewrun__revision": F("revision"), "previewrun__model_size__gte": 0.8 * model_size}
    return Blog.objects.reviewed().exclude(pk__in=Blog.objects.filter(**fresh))


def generate(blog: Blog, report: Report) -> int:
    """Store each post's best suggestions, and return how many posts there were."""
    corpus = Corpus()
    method = corpus.methods.posts[DEFAULT_METHOD]
    scorer = Scorer(corpus, blog)
    view = scorer.view()
    screen = scorer.screen(view.layer)
    posts = list(blog.posts.live().only("date", "blog", "categories"))
    offers: list[Offer] = []
    promising = Counter[tuple[str, bool]]()
    for number, batch in enumerate(_score(scorer, screen, posts), start=1):
        report(0.9 * min(_BATCH * number / len(posts), 1), f"Suggesting tags for {blog.title}")
        previews = []
        for post, tag_count, result in batch:
            shown = method.shortlist(result).suggestions[:PREVIEW_LENGTH]
            promise = sum(one.score for one in shown) / (1 + tag_count)
            tags = [(one.name, one.borrowed) for one in shown]
            previews.append(Preview(post_id=post, tags=tags, promise=promise))
            promising.update({(one.name, one.borrowed): round(100 * one.score) for one in shown})
            offers += [
                Offer(post, one.name, int(100 * one.score), one.own, one.borrowed, not tag_count)
                for one in result.suggestions
                if 100 * one.score >= LEAST_CONFIDENCE
            ]
        _store(blog, previews)
    leads = [
        (name, borrowed, _likely_posts(view, screen, name))
        for (name, borrowed), _ in promising.most_common(_MOST_LEADS)
    ]
    with transaction.atomic():
        lock_blogs([blog.pk])
        if Blog.objects.filter(pk=blog.pk).exists():
            PreviewRun(
                blog=blog,
                revision=blog.revision,
                model_size=len(view.model.posts),
                language=view.layer.analyzer.language,
                offers=offers,
                leads=leads,
            ).save()
    return len(posts)


def _score(
    scorer: Scorer, screen: Screen, posts: Sequence[Post]
) -> Iterator[list[tuple[int, int, Result]]]:
    """Batches of (post, its number of tags, suggestions). Tags accepted in bulk are no evidence
    here: else each bulk accept would raise the scores for the next, with nobody looking."""
    blog, view, shared = scorer.blog, scorer.view(), scorer.shared
    taggings = read_taggings(Tagging.objects.live().filter(blog=blog, bulk=False), own=True)
    view = BlogView(view.layer, taggings, shared.changes_since(shared.fitted, blog), view.wishes)
    confirmed = {(one.post, one.key) for one in taggings if not one.by_reader}
    method = scorer.corpus.methods.posts[DEFAULT_METHOD]
    for batch in batches(posts, _BATCH):
        queries = queries_for(blog, batch)
        asked = [
            replace(
                query,
                tags=[name for name in query.tags if (query.post, tag_key(name)) in confirmed],
            )
            for query in queries
        ]
        results = scorer.posts(method, asked, _MOST_PER_POST, view)
        yield [
            (
                post.pk,
                len(query.tags),
                Result([one for one in result.suggestions if screen.is_open(post.pk, one.name)]),
            )
            for post, query, result in zip(batch, queries, results, strict=True)
        ]


@transaction.atomic
def _store(blog: Blog, previews: Sequence[Preview]) -> None:
    lock_blogs([blog.pk])  # Another worker may be scoring it too.
    remaining = Post.objects.filter(pk__in=[one.pk for one in previews])
    ids = set(remaining.values_list("pk", flat=True))
    Preview.objects.filter(post__in=ids).delete()
    Preview.objects.bulk_create(one for one in previews if one.pk in ids)


def _likely_posts(view: BlogView, screen: Screen, name: str) -> list[int]:
    matches = find_posts(view, name, screen.barred.posts(name), read_texts)
    return [one.post for one in matches if one.likely]
