from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from corpus import moderation
from corpus.admin.base import without_staged
from corpus.models import Tagging
from tagger_site.admin_parts import Question, RecordAdmin, answer
from tagger_site.errors import UserError


@admin.register(Tagging)
class TaggingAdmin(RecordAdmin):
    actions = ["withdraw"]
    list_display = ["name", "source", "post", "blog", "user", "created_at", "withdrawn_at"]
    list_filter = ["source", ("withdrawn_at", admin.EmptyFieldListFilter), "created_at"]
    list_prefetch_related = ["post", "blog", "user"]
    sortable_by = ["name", "source", "created_at", "withdrawn_at"]
    search_fields = ["tag__key", "post__title", "blog__name", "user__username"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tagging]:
        return without_staged(super().get_queryset(request), "post")

    @admin.action(description="Withdraw readers' taggings", permissions=["act"])
    def withdraw(self, request: HttpRequest, queryset: QuerySet[Tagging]) -> HttpResponse | None:
        ids = [row.pk for row in self.chosen(queryset)]
        readers = moderation.readers_taggings().filter(pk__in=ids)
        if not (rows := list(readers)):
            raise UserError("None of these is a reader's tagging in force. Authors' always stay.")
        if answer(request):
            moderation.withdraw(readers)
            self.report(request, rows, "withdrawn")
            return None
        question = Question(
            "Withdraw these taggings?",
            "They stop counting at once. This cannot be undone.",
            "Withdraw",
            {"Readers' taggings": len(rows), "Others, which stay": len(ids) - len(rows)},
        )
        return self.ask(request, rows, question)
