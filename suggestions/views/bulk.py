from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from corpus import access
from corpus.models import Blog
from suggestions.deciding.notices import announce
from suggestions.feedback.pausing import paused_by_study
from suggestions.many import bulk
from suggestions.models import BulkPlan
from suggestions.review.listing import Listing
from suggestions.views.numbers import numbers

_SHOWN_OPEN = 60  # A longer preview fetches a tag's posts when it is unfolded.
_EXPIRED = "That preview has been used or has expired."


@require_GET
@never_cache
@paused_by_study
def choose(request: HttpRequest, blog: Blog) -> HttpResponse:
    terms = _terms(request.GET)
    if "confidence" not in request.GET:
        counts = Listing(blog).counts({"all", "untagged"})
        terms = replace(terms, own_only=counts["untagged"] < counts["all"])
    context: dict[str, Any] = {"blog": blog, "terms": terms}
    if run := bulk.fresh_run(blog):
        offers = bulk.on_offer(blog, run)
        context["levels"] = [
            {"confidence": level}
            | bulk.tally([*filter(replace(terms, confidence=level).admit, offers)])
            for level in bulk.CONFIDENCES
        ]
    return render(request, "suggestions/many/bulk.html", context)


@require_POST
@paused_by_study
def plan(request: HttpRequest, blog: Blog) -> HttpResponse:
    terms = _terms(request.POST)
    if run := bulk.fresh_run(blog):
        made = bulk.make_plan(blog, run, terms)
        return redirect(reverse("bulk_preview", args=[blog.pk], query={"plan": made.pk}))
    messages.info(request, "The blog has changed, so its posts are being scored again.")
    return redirect(_address_of(blog, terms))


@require_GET
@never_cache
@paused_by_study
def preview(request: HttpRequest, blog: Blog) -> HttpResponse:
    context: dict[str, Any] = {"blog": blog, "expired": _EXPIRED}
    if (found := _plan(blog, request.GET)) and not found.applied:
        groups, terms = bulk.groups(found), bulk.Terms(**found.terms)
        total = bulk.tally([offer for group in groups for _, offer in group.offers])
        unfolded = total["tags"] <= _SHOWN_OPEN
        titles = dict(blog.posts.values_list("pk", "title"))
        context |= {
            "plan": found,
            "terms": terms,
            "back": _address_of(blog, terms),
            "total": total,
            "capped": len(found.offers) == bulk.MOST_AT_ONCE,
            "unfolded": unfolded,
            "groups": [(one, _rows(one, titles, None if unfolded else 1)) for one in groups],
        }
    return render(request, "suggestions/many/preview.html", context)


@require_GET
@paused_by_study
def group(request: HttpRequest, blog: Blog) -> HttpResponse:
    """The posts of one tag of a preview."""
    wanted = numbers(request.GET.get("group", ""))
    found = _plan(blog, request.GET)
    groups = [one for one in bulk.groups(found) if one.number in wanted] if found else []
    rows = _rows(groups[0], dict(blog.posts.values_list("pk", "title")), None) if groups else []
    return render(request, "suggestions/many/_offers.html", {"rows": rows})


@require_POST
@paused_by_study
def apply(request: HttpRequest, blog: Blog) -> HttpResponse:
    kept, left_out = (numbers(request.POST.get(name, "")) for name in ("kept", "left_out"))
    if found := _plan(blog, request.POST):
        announce(request, bulk.apply(found, kept, left_out, access.user_of(request)))
        return redirect(blog)
    messages.error(request, f"{_EXPIRED} Nothing was accepted.")
    return redirect("bulk", blog.pk)


def _terms(fields: QueryDict) -> bulk.Terms:
    levels = {str(level): level for level in bulk.CONFIDENCES}
    if fields.get("confidence") not in levels:
        return bulk.Terms()
    return bulk.Terms(levels[str(fields["confidence"])], "own" in fields, "untagged" in fields)


def _address_of(blog: Blog, terms: bulk.Terms) -> str:
    fields = {
        "confidence": terms.confidence,
        "own": terms.own_only,
        "untagged": terms.untagged_only,
    }
    query = {name: int(value) for name, value in fields.items() if value}
    return reverse("bulk", args=[blog.pk], query=query)


def _plan(blog: Blog, fields: QueryDict) -> BulkPlan | None:
    wanted = max(numbers(fields.get("plan", "")), default=0)
    return blog.bulkplan_set.filter(pk=wanted).first()


def _rows(group: bulk.Group, titles: dict[int, str], limit: int | None) -> list[dict[str, Any]]:
    return [
        {"number": number, "offer": offer, "title": titles.get(offer.post) or "Untitled"}
        for number, offer in group.offers[:limit]
    ]
