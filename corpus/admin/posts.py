from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest

from corpus import services
from corpus.admin.base import DeletionAdmin, without_staged
from corpus.changes import touch
from corpus.models import Post

_FROM_THE_SOURCE = ["blog", "uid", "format", "title", "url", "path", "state", "categories"]


@admin.register(Post)
class PostAdmin(DeletionAdmin):
    list_display = ["__str__", "blog", "date", "draft", "restricted", "state"]
    list_filter = ["state", "draft", "restricted", "date"]
    list_prefetch_related = ["blog"]
    sortable_by = ["date", "draft", "restricted", "state"]
    search_fields = ["title", "uid__exact", "blog__name"]
    readonly_fields = [*_FROM_THE_SOURCE, "text"]
    fields = [*_FROM_THE_SOURCE, "date", "draft", "restricted", "text"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Post]:
        return without_staged(super().get_queryset(request), "pk")

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        obj.save(update_fields=form.changed_data)
        touch([obj.blog_id], posts=True)

    def losses(self, rows: QuerySet[Post]) -> dict[str, int]:
        taggings = rows.aggregate(count=Count("taggings"))["count"]
        return {"taggings": taggings, **rows.aggregate(decisions=Count("decision"))}

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Post]) -> None:
        services.delete_posts(queryset)
