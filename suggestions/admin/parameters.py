from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path

from corpus.access import user_of
from suggestions.models import ModelVersion, Parameters
from tagger_site.admin_parts import RecordAdmin, require


@admin.register(Parameters)
class ParametersAdmin(RecordAdmin):
    """The list shows the values in force above their history."""

    change_list_template = "admin/parameters.html"
    list_display = ["title", "changes", "user", "created_at"]
    list_select_related = ["user"]
    sortable_by = ["created_at"]
    search_fields = ["part", "user__username"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Parameters]:
        earlier = Parameters.objects.filter(part=OuterRef("part"), pk__lt=OuterRef("pk"))
        return Parameters.objects.annotate(
            earlier=Subquery(earlier.order_by("-pk").values("values")[:1])
        )

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.edit)
        return [path("edit/<str:part>/", view, name="edit_parameters"), *super().get_urls()]

    @admin.display(description="part")
    def title(self, row: Parameters) -> str:
        from suggestions.fitting.parameter_wording import part_title

        return part_title(row.part)

    def changes(self, row: Any) -> str:
        from suggestions.admin.parameter_forms import described

        return described(row, row.earlier)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        from suggestions.admin.parameter_forms import overview

        return super().changelist_view(request, {"title": "Parameters", "parts": overview})

    def edit(self, request: HttpRequest, part: str) -> HttpResponse:
        from suggestions.admin.parameter_forms import PartForm, defaults_of
        from suggestions.fitting import parameters
        from suggestions.fitting.parameter_wording import part_title

        require(request, "suggestions.change_parameters")
        if part not in parameters.DEFAULTS:
            raise Http404
        posted = request.POST if request.method == "POST" else None
        form = PartForm(part, defaults_of(part) if "reset" in request.POST else posted)
        if not form.is_valid():
            held = ModelVersion.objects.filter(state=ModelVersion.State.CURRENT, held=True).first()
            return self.page(request, "edit_part", title=part_title(part), form=form, held=held)
        with transaction.atomic():
            parameters.change({part: form.cleaned_data}, user_of(request))
            if form.has_changed():
                row = self.get_queryset(request).filter(part=part).latest("pk")
                self.record(request, [row], self.changes(row))
        done = f"{part_title(part)} is saved." if form.has_changed() else "That changed nothing."
        self.message_user(request, done)
        return redirect("admin:suggestions_parameters_changelist")
