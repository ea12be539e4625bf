from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from suggestions.models import Batch, Decision, Showing
from tagger_site.admin_parts import RecordAdmin


@admin.register(Decision)
class DecisionAdmin(RecordAdmin):
    list_display = ["name", "action", "post", "blog", "user", "created_at"]
    list_filter = ["action", "created_at"]
    list_prefetch_related = ["post", "blog", "user"]
    sortable_by = ["name", "action", "created_at"]
    search_fields = ["tag__key", "post__title", "blog__name", "user__username"]


@admin.register(Batch)
class BatchAdmin(RecordAdmin):
    list_display = ["__str__", "names", "rename", "blog", "user", "created_at", "undone_at"]
    list_filter = ["kind", ("undone_at", admin.EmptyFieldListFilter), "created_at"]
    list_prefetch_related = ["rename", "blog", "user"]
    sortable_by = ["created_at", "undone_at"]
    search_fields = ["names", "rename__name", "blog__name", "user__username"]


@admin.register(Showing)
class ShowingAdmin(RecordAdmin):
    list_display = ["__str__", "post", "blog", "user", "model_version", "created_at"]
    list_filter = ["created_at"]
    list_prefetch_related = ["post", "blog", "user", "model_version"]
    sortable_by = ["created_at"]
    search_fields = ["post__title", "blog__name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).defer("offers")
