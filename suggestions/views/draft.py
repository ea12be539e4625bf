"""The draft box. Its text travels only in the bodies of requests, which nothing logs."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from corpus import access
from corpus.importers import pasted
from corpus.importers.values import storable
from corpus.importing.matching import SAVED_DRAFT
from corpus.importing.saved_drafts import MayBeRevision
from corpus.models import Blog
from corpus.names import MAX_TAG_LENGTH, tag_key
from corpus.vocabulary import vocabulary
from suggestions.asking.reasons import example_titles, reason
from suggestions.review import drafts
from suggestions.review.columns import Offer
from suggestions.views.undoing import row_key
from tagger_site.errors import UserError

_COMPLETIONS = 2_000


@require_GET
@never_cache
def draft(request: HttpRequest, pk: int) -> HttpResponse:
    blog = access.reviewed_blog(request, pk)
    context = {
        "blog": blog,
        "completions": [term.name for term in list(vocabulary(blog).values())[:_COMPLETIONS]],
        "limit": pasted.MAX_CHARACTERS,
        "too_long": pasted.TOO_LONG,
        "tag_limit": MAX_TAG_LENGTH,
    }
    return render(request, "suggestions/draft.html", context)


@require_POST
@never_cache
def suggest(request: HttpRequest, pk: int) -> HttpResponse:
    blog = access.reviewed_blog(request, pk)
    try:
        draft, chosen = _read(request, blog)
    except UserError as error:
        return _refusal(error)
    tags = list(chosen.values())
    result = drafts.suggest(blog, draft.post, tags)
    titles = example_titles([result])
    offers = [
        Offer(one.name, reason(one, titles, "post"), not one.own, one.score, one.words)
        for one in result.suggestions
    ]
    context = {
        "offers": [(tag_key(one.name), one) for one in offers],
        "note": result.note if draft.post.title or draft.post.text else "",
        "chosen": list(chosen.items()),  # A template would take a tag called "items" for `.items`.
        "copies": drafts.copies(tags, fenced=not draft.has_front_matter) if tags else {},
    }
    return render(request, "suggestions/_draft_answer.html", context)


@require_POST
def save(request: HttpRequest, pk: int) -> HttpResponse:
    blog = access.reviewed_blog(request, pk)
    replacing = row_key(request.POST["replacing"]) if "replacing" in request.POST else None
    try:
        draft, chosen = _read(request, blog)
        tags, user = list(chosen.values()), access.user_of(request)
        post = drafts.save(blog, draft.post, tags, user, replacing)
    except MayBeRevision as doubt:
        context = {"doubt": str(doubt), "earlier": doubt.earlier}
        return render(request, "suggestions/_draft_question.html", context, status=409)
    except UserError as error:
        return _refusal(error)
    if post.format == SAVED_DRAFT:
        messages.success(request, "Saved as a private draft.")
    else:
        messages.success(request, "The blog already has this post, so the tags went to it.")
    return HttpResponse(status=201, headers={"Location": post.get_absolute_url()})


def _read(request: HttpRequest, blog: Blog) -> tuple[pasted.Pasted, dict[str, str]]:
    draft = pasted.read(request.POST.get("title", ""), request.POST.get("text", ""))
    steps = list(map(storable, request.POST.getlist("step")))
    return draft, drafts.chosen_tags(blog, draft.post, steps)


def _refusal(error: UserError) -> HttpResponse:
    return HttpResponse(str(error), content_type="text/plain; charset=utf-8", status=422)
