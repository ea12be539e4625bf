from collections.abc import Mapping
from typing import Any

from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest

from corpus.models import Blog, Post, Tagging
from tagger_site.admin_parts import ListAdmin


class DeletionAdmin(ListAdmin):
    """Deletes through `delete_queryset`, after a confirmation that counts what goes along."""

    def losses(self, rows: QuerySet[Any]) -> Mapping[str, int]:
        raise NotImplementedError

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        self.delete_queryset(request, self.model.objects.filter(pk=obj.pk))

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        # Django would list every dependent row: a blog has tens of thousands.
        rows = self.chosen(objs)
        losses = self.losses(self.model.objects.filter(pk__in=[row.pk for row in rows]))
        counts = {str(self.opts.verbose_name_plural): len(rows), **losses}
        may = request.user.has_perm("corpus.delete_blog")
        lacking = {"blog"} if losses.get("blogs") and not may else set()
        return [str(row) for row in rows], counts, lacking, []


def contents(blogs: QuerySet[Blog]) -> dict[str, int]:
    return {
        "posts": Post.objects.filter(blog__in=blogs).count(),
        "taggings": Tagging.objects.filter(blog__in=blogs).count(),
        **blogs.aggregate(decisions=Count("decision")),
    }


def count_of(rows: QuerySet[Any], field: str) -> Coalesce:
    """Counted only for the rows on the page, unless the list is sorted by it."""
    related = rows.filter(**{field: OuterRef("pk")}).order_by().values(field)
    return Coalesce(Subquery(related.annotate(count=Count("pk")).values("count")), 0)


def without_staged(rows: QuerySet[Any], post_field: str) -> QuerySet[Any]:
    """Less what an import has yet to show. Usually none runs, and the list needs no condition."""
    importing = Blog.objects.exclude(staged_after=None)
    if not importing.exists():
        return rows
    return rows.exclude(**{f"{post_field}__in": Post.objects.staged().filter(blog__in=importing)})
