"""The researcher's pages."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.db.models import Count
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from corpus import access
from suggestions.feedback import breakdowns, export, studies
from suggestions.feedback.forms import SelectionForm, StudyForm
from suggestions.feedback.models import Study
from suggestions.feedback.rates import DESIGNS, Sample
from suggestions.views.paging import page_of
from tagger_site.errors import UserError

researchers_only = permission_required("suggestions.view_decision", raise_exception=True)

_MEDIA_TYPES = {"csv": "text/csv", "jsonl": "application/jsonl"}
_ROWS_PER_PAGE = 10


@require_GET
@never_cache
@researchers_only
def dashboard(request: HttpRequest) -> HttpResponse:
    designs = {slugify(one.label): one for one in DESIGNS}
    with_data = (slug for slug, one in designs.items() if one.outcomes().exists())
    slug = request.GET.get("design", "")
    slug = slug if slug in designs else next(with_data, next(iter(designs)))
    design, form = designs[slug], SelectionForm(request.GET)
    sample = Sample.of(form.narrow(design.outcomes(), blind=design.blind))
    context = {"designs": designs, "slug": slug, "design": design, "form": form}
    figures = _figures(request, sample) if sample.methods else {}
    return render(request, "feedback/dashboard.html", context | figures)


def _figures(request: HttpRequest, sample: Sample) -> dict[str, Any]:
    each = request.GET.get("versions") == "each"
    groups = breakdowns.single_versions(sample) if each else breakdowns.by_settings(sample)
    page = page_of(request, groups, _ROWS_PER_PAGE)
    return {
        "totals": sample.totals,
        "titles": breakdowns.titles(sample),
        "overall": breakdowns.overall(sample),
        "by_rank": breakdowns.by_rank(sample),
        "over_time": breakdowns.over_time(sample),
        "each": each,
        "page": page,
        "groups": [(group, breakdowns.of_versions(sample, group.versions)) for group in page],
    }


@require_http_methods(["GET", "POST"])
@never_cache
@researchers_only
def study(request: HttpRequest) -> HttpResponse:
    form = StudyForm(access.user_of(request), request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            studies.start(form.cleaned_data["depth"], form.cleaned_data["blogs"])
        except UserError as error:
            messages.error(request, str(error))
        return redirect("study")
    every = Study.objects.annotate(chosen=Count("blogs")).order_by("-pk")
    context = {
        "form": form,
        "running": every.filter(stopped_at=None).first(),
        "page": page_of(request, every, _ROWS_PER_PAGE),
    }
    return render(request, "feedback/study.html", context)


@require_POST
@researchers_only
def stop_study(request: HttpRequest, pk: int) -> HttpResponse:
    studies.stop(pk)
    messages.success(request, "The study has stopped. Its results are below, under Studies.")
    return redirect("study")


@require_GET
@never_cache
@researchers_only
def download(_: HttpRequest, suffix: str) -> StreamingHttpResponse:
    return StreamingHttpResponse(
        export.FILES[suffix](),
        content_type=f"{_MEDIA_TYPES[suffix]}; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, f"decisions.{suffix}")},
    )
