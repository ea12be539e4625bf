"""What the admin's lists and pages share."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.admin.utils import model_ngettext
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from corpus.names import tag_key
from tagger_site.errors import UserError

MOST_CHOSEN = 500  # A confirmation posts each back, and Django takes 1,000 fields.
_MOST_WORDS = 10


@dataclass(frozen=True)
class Question:
    """What an action is about to do."""

    title: str
    explanation: str
    button: str
    counts: Mapping[str, object] = field(default_factory=dict)
    form: forms.Form | None = None


def answer(request: HttpRequest) -> Any:
    """What was posted, if that is the yes to a question."""
    return request.POST if "confirmed" in request.POST else None


def require(request: HttpRequest, *permissions: str) -> None:
    if not request.user.has_perms(permissions):
        raise PermissionDenied


class ListAdmin(admin.ModelAdmin):
    """A list that stays quick, whose actions can ask first and are offered on a row's page too."""

    change_form_template = "admin/row.html"
    list_per_page = 50
    # Sorting joined rows is slower than fetching what one page needs afterwards.
    list_select_related: ClassVar[Any] = ()
    list_prefetch_related: Sequence[str] = ()
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    view_on_site = False  # The site shows a blog only to its owner.

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).prefetch_related(*self.list_prefetch_related)

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        rows = super().get_changelist_instance(request)
        if not (rows.query or rows.get_filters_params()):  # Else it would offer to "Show all".
            rows.full_result_count = rows.result_count
        return rows

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        for word in search_term.replace("\0", " ").split()[:_MOST_WORDS]:
            fields = self.get_search_fields(request)
            matches = [_contains(self.model, path, word) for path in fields]
            queryset = queryset.filter(Q(*matches, _connector=Q.OR))
        return queryset, False

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        choices = self.get_action_choices(request, default_choices=[])
        context["row_actions"] = [one for one in choices if one[0] != "delete_selected"]
        return super().render_change_form(request, context, *args, **kwargs)

    def response_action(self, request: HttpRequest, queryset: QuerySet[Any]) -> Any:
        """A refused action changes nothing, and says why."""
        try:
            with transaction.atomic():
                return super().response_action(request, queryset)
        except UserError as error:
            self.message_user(request, str(error), messages.ERROR)
            return None

    def page(self, request: HttpRequest, template: str, **context: Any) -> HttpResponse:
        shared = self.admin_site.each_context(request) | {"opts": self.opts}
        return TemplateResponse(request, f"admin/{template}.html", shared | context)

    def chosen(self, queryset: QuerySet[Any]) -> list[Any]:
        rows = list(queryset[: MOST_CHOSEN + 1])
        if not 0 < len(rows) <= MOST_CHOSEN:
            raise UserError(f"Choose from 1 to {MOST_CHOSEN} {self.opts.verbose_name_plural}.")
        return rows

    def ask(self, request: HttpRequest, rows: Iterable[Model], question: Question) -> HttpResponse:
        """The page posts the action back, for exactly these rows."""
        return self.page(request, "question", title=question.title, question=question, rows=rows)

    def record(self, request: HttpRequest, rows: Iterable[Model], message: str) -> None:
        """Writes to the admin's log, which each row's History shows."""
        if rows := list(rows):
            LogEntry.objects.log_actions(request.user.pk, rows, CHANGE, message)  # type: ignore[arg-type]

    def report(self, request: HttpRequest, rows: list[Any], done: str) -> None:
        """Logs what was done to these rows, and tells the user."""
        self.record(request, rows, f"{done[0].upper()}{done[1:]}.")
        if rows:
            kind = model_ngettext(rows[0]._meta, len(rows))
            self.message_user(request, f"{len(rows):,} {kind} {done}.", messages.SUCCESS)
        else:
            self.message_user(request, "That changed nothing.", messages.WARNING)


class RecordAdmin(ListAdmin):
    """For rows that only the product writes. They go when what they belong to is deleted."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_act_permission(self, request: HttpRequest) -> bool:
        """The permission to change them allows their actions, though no form edits them."""
        return super().has_change_permission(request)


def _contains(model: Any, path: str, word: str) -> Q:
    """Related tables are searched once each, not joined to every row."""
    name, _, rest = path.partition("__")
    if rest == "exact":
        return Q(**{name: word})
    if rest:
        related = model._meta.get_field(name).related_model
        return Q(**{f"{name}__in": related._default_manager.filter(_contains(related, rest, word))})
    if name == "key":
        return Q(key__contains=tag_key(word))
    # SQLite's LIKE folds the case of ASCII only.
    return Q(
        **{f"{name}__icontains": word} if word.isascii() else {f"{name}__iregex": re.escape(word)}
    )
