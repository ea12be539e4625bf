"""Each operation looks up the blog among the user's, and calls a service."""

from typing import Any

from django.db import transaction
from django.http import HttpRequest, StreamingHttpResponse
from ninja import Query, Router
from ninja.errors import HttpError
from pydantic import BaseModel

from corpus import access
from corpus.changes import lock_blogs
from corpus.importers.values import shown
from corpus.models import Post
from corpus.names import clean_name
from suggestions.api import schemas
from suggestions.asking.answers import Answer, answer_posts
from suggestions.asking.scoring import Corpus, Scorer
from suggestions.deciding.decisions import Choice
from suggestions.deciding.standings import standings
from suggestions.downloads.posts import with_tags
from suggestions.downloads.responses import MEDIA_TYPES, Kind, download_response
from suggestions.feedback.models import Study
from suggestions.feedback.pausing import PAUSED
from suggestions.many.previews import preview_names, unsettled
from suggestions.models import Decision
from suggestions.review import visits
from suggestions.review.listing import Listing, post_counts
from suggestions.terminal.decision_files import record_choices
from tagger_site.errors import UserError

router = Router()

_PROBLEMS = {frozenset({400, 401, 404, 413, 422, 429}): schemas.Problem}
_UNANSWERED = {frozenset({409}): schemas.Problem, **_PROBLEMS}
_ACTIONS = {"accept": Decision.Action.ACCEPTED, "reject": Decision.Action.REJECTED}
_FILE = {"description": "A file", "content": {kind: {} for kind in MEDIA_TYPES.values()}}


@router.get("/blogs", response={200: list[schemas.Blog], frozenset({401, 429}): schemas.Problem})
def list_blogs(request: HttpRequest) -> list[dict[str, Any]]:
    blogs = access.reviewed_blogs(request).order_by("name")
    counts = post_counts(Post.objects.live().filter(blog__in=blogs))
    return [
        {"posts": 0, "waiting": 0, **counts.get(blog["id"], {}), **blog}
        for blog in blogs.values("id", "name", "title", "url", "private")
    ]


@router.post("/blogs/{blog_id}/suggest", response={200: schemas.Answer, **_UNANSWERED})
def suggest_for_a_text(
    request: HttpRequest, blog_id: int, post: schemas.Text, how: Query[schemas.Scoring]
) -> Answer:
    """With the `id` of a stored post, its rejections apply. Nothing is stored."""
    return suggest_for_a_batch(request, blog_id, schemas.Texts(posts=[post]), how)[0]


@router.post("/blogs/{blog_id}/suggest/batch", response={200: list[schemas.Answer], **_UNANSWERED})
def suggest_for_a_batch(
    request: HttpRequest, blog_id: int, batch: schemas.Texts, how: Query[schemas.Scoring]
) -> list[Answer]:
    """An answer for each post, in order."""
    _refuse_unknown_parameters(request, how)
    blog, posts = access.reviewed_blog(request, blog_id), [post.record() for post in batch.posts]
    if Study.objects.covering(blog):
        raise HttpError(409, PAUSED)
    names = [post.id or str(number) for number, post in enumerate(posts, start=1)]
    return answer_posts(Scorer(Corpus(), blog), posts, names, how.method, how.top)


@router.get("/blogs/{blog_id}/queue", response={200: schemas.Queue, **_PROBLEMS})
def list_the_queue(
    request: HttpRequest, blog_id: int, wanted: Query[schemas.Selection]
) -> dict[str, Any]:
    """In the order of the review pages: waiting posts by promise, the others by date."""
    _refuse_unknown_parameters(request, wanted)
    blog = access.reviewed_blog(request, blog_id)
    listed = Listing(blog, wanted.tab, clean_name(wanted.q), clean_name(wanted.tag)).posts()
    chosen = list(listed[wanted.offset : wanted.offset + wanted.limit])
    page = with_tags(chosen, standings(blog, [post.pk for post in chosen]))
    previews, posts = preview_names(blog, [one.post.pk for one in page]), []
    for one in page:
        names = unsettled(previews.get(one.post.pk, []), one.standings)
        posts.append(one.facts() | {"suggested": names})
    return {"count": listed.count(), "posts": posts}


@router.post("/blogs/{blog_id}/decisions", response={200: schemas.Recorded, **_PROBLEMS})
@transaction.atomic
def decide(request: HttpRequest, blog_id: int, given: schemas.Verdicts) -> dict[str, int]:
    """All are recorded or none. Sending them again changes nothing."""
    blog = access.reviewed_blog(request, blog_id)
    ids = [one.id for one in given.decisions] + given.reviewed
    posts = dict(blog.posts.live().filter(uid__in=ids).values_list("uid", "pk"))
    if unknown := [uid for uid in ids if uid not in posts]:
        raise UserError(f"The blog has no post with the id {shown(unknown[0])}.")
    choices = [Choice(posts[one.id], one.tag, _ACTIONS[one.decision]) for one in given.decisions]
    user = access.user_of(request)
    lock_blogs([blog.pk])
    recorded = record_choices(blog, choices, user).total()
    visits.leave([posts[uid] for uid in given.reviewed], user, skipped=False)
    return {"recorded": recorded, "unchanged": len(choices) - recorded}


@router.get(
    "/blogs/{blog_id}/export/{kind}", response=_PROBLEMS, openapi_extra={"responses": {200: _FILE}}
)
def export(request: HttpRequest, blog_id: int, kind: Kind) -> StreamingHttpResponse:
    """The blog's tags as they now stand, in the same files as its pages offer."""
    return download_response(access.reviewed_blog(request, blog_id), kind)


def _refuse_unknown_parameters(request: HttpRequest, parsed: BaseModel) -> None:
    """ninja drops them, so a misspelt one would give a wrong answer in silence."""
    known = type(parsed).model_fields
    if unknown := request.GET.keys() - known:
        raise UserError(f"{shown(min(unknown))} is not one of the parameters: {', '.join(known)}.")
