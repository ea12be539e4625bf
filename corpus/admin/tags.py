from collections.abc import Sequence
from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html

from corpus import moderation
from corpus.admin.base import count_of
from corpus.admin.tag_forms import MergeForm, NamesForm
from corpus.models import Tag, Tagging
from tagger_site.admin_parts import Question, RecordAdmin, answer, require
from tagger_site.errors import UserError

_BAN = (
    "A banned tag is never suggested to anyone, nor are its near twins, and readers never see "
    "it. Authors keep it on their own posts. You can unban it."
)
_MERGE = (
    "The shared model, other blogs and readers will see them under one name. Each blog keeps its "
    "own tags and spellings, and nothing is written back. You can undo the merge."
)


@admin.register(Tag)
class TagAdmin(RecordAdmin):
    change_list_template = "admin/tags.html"
    actions = ["merge", "unmerge", "ban", "unban"]
    list_display = ["key", "uses", "merged_into", "banned"]
    list_filter = ["banned", ("merged_into", admin.EmptyFieldListFilter)]
    list_select_related = ["merged_into"]
    search_fields = ["key"]
    ordering = ["key"]
    fields = ["key", "uses", "banned", "merged_into", "also_stands_for"]
    readonly_fields = ["uses", "also_stands_for"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tag]:
        return Tag.objects.annotate(uses=count_of(Tagging.objects.kept(), "tag"))

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.ban_names)
        return [path("ban/", view, name="ban_names"), *super().get_urls()]

    @admin.display(description="taggings", ordering="uses")
    def uses(self, tag: Any) -> str:
        taggings = reverse("admin:corpus_tagging_changelist")
        return format_html('<a href="{}?tag={}">{}</a>', taggings, tag.pk, f"{tag.uses:,}")

    def also_stands_for(self, tag: Tag) -> str:
        return ", ".join(tag.merged.order_by("key").values_list("key", flat=True)) or "-"

    @admin.action(description="Merge", permissions=["act"])
    def merge(self, request: HttpRequest, queryset: QuerySet[Tag]) -> HttpResponse | None:
        tags = self.chosen(queryset)
        most_used = max(tags, key=lambda tag: tag.uses) if tags[1:] else ""
        form = MergeForm(answer(request), initial={"name": str(most_used)})
        if form.is_valid():
            try:
                target, merged = moderation.merge(tags, form.cleaned_data["name"])
            except UserError as error:
                form.add_error("name", str(error))
            else:
                self.report(request, merged, f"merged into “{target}”")
                return None
        question = Question("Merge these tags?", _MERGE, "Merge", _reach(tags), form)
        return self.ask(request, tags, question)

    @admin.action(description="Undo merge", permissions=["act"])
    def unmerge(self, request: HttpRequest, queryset: QuerySet[Tag]) -> None:
        self.report(request, moderation.unmerge(self.chosen(queryset)), "no longer merged")

    @admin.action(description="Ban", permissions=["act"])
    def ban(self, request: HttpRequest, queryset: QuerySet[Tag]) -> HttpResponse | None:
        tags = self.chosen(queryset)
        if not answer(request):
            return self.ask(request, tags, Question("Ban these tags?", _BAN, "Ban", _reach(tags)))
        self.report(request, moderation.set_banned(tags, True), "banned")
        return None

    @admin.action(description="Unban", permissions=["act"])
    def unban(self, request: HttpRequest, queryset: QuerySet[Tag]) -> None:
        self.report(request, moderation.set_banned(self.chosen(queryset), False), "unbanned")

    def ban_names(self, request: HttpRequest) -> HttpResponse:
        """Names that are in use are counted, and confirmed, first."""
        require(request, "corpus.change_tag")
        form, counts = NamesForm(request.POST if request.method == "POST" else None), {}
        if form.is_valid():
            keys = form.cleaned_data["names"]
            counts = _reach(list(Tag.objects.filter(key__in=keys)))
            if answer(request) or not counts["Taggings"]:
                with transaction.atomic():
                    banned = moderation.set_banned(moderation.tags_named(keys), True)
                    self.report(request, banned, "banned")
                return redirect(f"{reverse('admin:corpus_tag_changelist')}?banned__exact=1")
            form.fields["names"].widget.attrs["readonly"] = True
        question = Question("Ban names", _BAN, "Ban", counts, form)
        return self.page(request, "ban_names", title=question.title, question=question)


def _reach(tags: Sequence[Tag]) -> dict[str, int]:
    group = moderation.with_merged(tags)
    taggings = Tagging.objects.kept().filter(tag__in=group)
    counts = taggings.aggregate(Taggings=Count("pk"), Blogs=Count("blog", distinct=True))
    if followers := group.count() - len(tags):
        counts["Tags merged into these, which go along"] = followers
    return counts
