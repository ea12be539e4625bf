"""What the review page sends from its outbox. Any request may come twice, or late."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, TypeAlias

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST

from corpus import access
from suggestions.deciding import decisions
from suggestions.deciding.decisions import Choice
from suggestions.deciding.subjects import Subject
from suggestions.feedback import outcomes
from suggestions.models import Decision, Showing
from suggestions.review import receipts, showings, visits
from suggestions.review.cards import account_mark, standing_of
from suggestions.review.listing import Listing
from tagger_site.errors import UserError
from tagger_site.locks import orderly_transaction

Answer: TypeAlias = Callable[[HttpRequest, Subject], dict[str, Any]]
View: TypeAlias = Callable[..., HttpResponse]


def _once(answer: Answer) -> Callable[[Callable[..., None]], View]:
    """Makes a view of a change. A request whose token is known only gets the present answer."""

    def decorate(change: Callable[..., None]) -> View:
        @require_POST
        @wraps(change)
        def view(request: HttpRequest, pk: int, whole: bool = False, **how: Any) -> HttpResponse:
            mark = account_mark(access.user_of(request))
            if request.POST.get("account", mark) != mark:
                # Not a 404, after which the page would give up a request that is still good.
                return HttpResponse(status=409)
            post = None if whole else access.reviewed_post(request, pk)
            subject = Subject(post.blog if post else access.reviewed_blog(request, pk), post)
            try:
                with orderly_transaction():
                    if receipts.is_first(request.POST.get("token", ""), subject.blog):
                        change(request, subject, **how)
            except UserError as refusal:
                return JsonResponse({"error": str(refusal)}, status=400)
            return JsonResponse(answer(request, subject))

        return view

    return decorate


def _progress(request: HttpRequest, subject: Subject) -> dict[str, Any]:
    listing = Listing.of(subject.blog, request.GET)
    counts = listing.counts({"all", "reviewed", "skipped", listing.tab})
    context = {"listing": listing, "counts": counts}
    return {"progress": render_to_string("suggestions/_progress.html", context)}


def _log(request: HttpRequest, subject: Subject, clicked: Sequence[str] = ()) -> Showing:
    """The page's showing, with what has been in view. So has a suggestion that was clicked."""
    showing = showings.log(subject, request.POST.get("ticket", ""), access.user_of(request))
    column = request.POST.get("column", "")
    places = [f"{column}:{showing.position(column, name)}" for name in clicked]
    showings.note_seen(showing, {*places, *request.POST.get("seen", "").split()})
    return showing


@_once(lambda _, subject: standing_of(subject))
def decide(request: HttpRequest, subject: Subject, action: str) -> None:
    user, column = access.user_of(request), request.POST.get("column", "")
    names = request.POST.getlist("tag") or [""]
    way = Decision.Way.CONFIDENT if request.POST.get("way") == Decision.Way.CONFIDENT else ""
    showing = _log(request, subject, clicked=() if way else names)
    choices = [Choice(subject.post_id, name, action, showing, column, way) for name in names]
    if not decisions.record(subject.blog, choices, user):
        outcomes.renew(subject.blog, [subject.post_id], subject.aliases)  # More may be in view.


@_once(_progress)
def shown(request: HttpRequest, subject: Subject) -> None:
    _log(request, subject)
    if request.POST.get("seen"):
        outcomes.renew(subject.blog, [subject.post_id], subject.aliases)
    if subject.post:
        query_string = Listing.of(subject.blog, request.GET).query_string
        visits.arrive(subject.post, access.user_of(request), query_string)


@_once(lambda *_: {})
def leave(request: HttpRequest, subject: Subject, skipped: bool) -> None:
    assert subject.post
    if request.POST.get("seen") and not skipped:
        _log(request, subject)
    visits.leave([subject.post.pk], access.user_of(request), skipped=skipped)
    outcomes.set_finished(subject.blog, subject.post.pk, finished=not skipped)


@_once(lambda *_: {})
def reopen(_: HttpRequest, subject: Subject) -> None:
    assert subject.post
    visits.reopen(subject.post)
    outcomes.set_finished(subject.blog, subject.post.pk, finished=False)
