from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST

from corpus.access import user_of
from suggestions.admin import statistics
from suggestions.fitting.scheduling import request_fit
from suggestions.models import ModelVersion
from tagger_site.admin_parts import Question, RecordAdmin, answer, require
from tagger_site.errors import UserError

State = ModelVersion.State


@admin.register(ModelVersion)
class ModelVersionAdmin(RecordAdmin):
    change_list_template = "admin/model_versions.html"
    actions = ["compare", "roll_back"]
    list_display = ["__str__", "state", "held", "serves", "posts", "tags", "seconds", "created_at"]
    list_filter = ["state", ("blog", admin.EmptyFieldListFilter)]
    list_select_related = ["blog", "shard"]
    search_fields = ["blog__name", "fingerprint"]

    def get_urls(self) -> list[URLPattern]:
        guarded = self.admin_site.admin_view
        return [
            path("refit/", guarded(require_POST(self.refit)), name="refit"),
            path("compare/<int:old>/<int:new>/", guarded(self.comparison), name="compare"),
            path("statistics/", guarded(self.statistics), name="statistics"),
            *super().get_urls(),
        ]

    def serves(self, version: ModelVersion) -> object:
        return version.blog or version.shard

    def refit(self, request: HttpRequest) -> HttpResponse:
        require(request, "suggestions.add_modelversion")
        job = request_fit(force=True)
        self.record(request, [job], "Asked for a refit.")
        self.message_user(request, f"{job} is queued. The present model serves until it is done.")
        return redirect("admin:suggestions_modelversion_changelist")

    def statistics(self, request: HttpRequest) -> HttpResponse:
        require(request, "corpus.view_blog", "corpus.view_tag")
        return self.page(request, "statistics", title="Corpus statistics", **statistics.gather())

    @admin.action(description="Compare", permissions=["view"])
    def compare(self, request: HttpRequest, queryset: QuerySet[ModelVersion]) -> HttpResponse:
        pair = self.chosen(queryset)
        if len(pair) == 1:
            others = _siblings(pair[0]).order_by("-pk")
            pair += others.filter(state=State.CURRENT)[:1] or others[:1]
        if len(pair) != 2:
            raise UserError("Choose two versions to compare.")
        return redirect("admin:compare", *sorted(version.pk for version in pair))

    def comparison(self, request: HttpRequest, old: int, new: int) -> HttpResponse:
        from suggestions.admin import comparison
        from suggestions.engine.methods import METHOD_NAMES

        if not self.has_view_permission(request):
            raise PermissionDenied
        pair = [get_object_or_404(ModelVersion, pk=pk) for pk in (old, new)]
        method, draw = request.GET.get("method", ""), request.GET.get("draw", "")
        context: dict[str, Any] = {
            "title": f"{pair[0]} and {pair[1]}",
            "pair": pair,
            "may_roll_back": self.has_restore_permission(request),
            "facts": comparison.facts(*pair),
            "parameters": comparison.parameters(*pair),
            "take_rates": comparison.take_rates(*pair),
            "methods": METHOD_NAMES,
            "method": method if method in METHOD_NAMES else comparison.most_changed(*pair),
            "draw": int(draw[:9]) if draw.isdecimal() else 0,
        }
        try:
            # A blog's suggestions may come from the tags of its drafts.
            if not request.user.has_perm("corpus.view_tagging"):
                raise UserError("Seeing suggestions takes the permission to view taggings.")
            context["examples"] = comparison.examples(pair, context["method"], context["draw"])
        except UserError as error:
            context["why_none"] = error
        return self.page(request, "compare", **context)

    def has_restore_permission(self, request: HttpRequest) -> bool:
        return self.has_act_permission(request) and request.user.has_perm(
            "suggestions.change_parameters"
        )

    @admin.action(description="Roll back", permissions=["restore"])
    def roll_back(self, request: HttpRequest, queryset: QuerySet[Any]) -> HttpResponse | None:
        from suggestions.admin import comparison
        from suggestions.fitting import parameters, versions

        version, *others = self.chosen(queryset)
        if others or version.state != State.KEPT:
            raise UserError("Choose one version whose state is Kept.")
        if answer(request):
            versions.roll_back(version, user_of(request))
            self.record(request, [version], "Rolled back to it.")
            self.message_user(request, f"{version} now serves, until you choose “Refit now”.")
            return None
        today = ModelVersion(parameters=parameters.in_force().values())
        changes = comparison.parameters(today, version)
        current = _siblings(version).filter(state=State.CURRENT).first()
        question = Question(
            f"Roll back to {version}?",
            "It serves at once, with the parameters that it had, and no automatic refit replaces "
            "it until you choose “Refit now”. Tags, decisions and moderation stay as they are.",
            "Roll back",
            {
                f"Posts in {version}": version.posts,
                **({f"Posts in {current}, which serves now": current.posts} if current else {}),
                **{label: f"{old} → {new}" for label, old, new in changes},
            },
        )
        return self.ask(request, [version], question)


def _siblings(version: ModelVersion) -> QuerySet[ModelVersion]:
    same = ModelVersion.objects.filter(shard=version.shard_id, blog=version.blog_id)
    return same.exclude(pk=version.pk)
