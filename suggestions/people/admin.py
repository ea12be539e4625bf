from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import User
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils.html import format_html

from corpus import access, moderation, quotas
from corpus.admin.base import DeletionAdmin, contents, count_of
from corpus.models import Blog, Quota
from suggestions.people.erasure import closing
from tagger_site.admin_parts import Question, answer, require


class SpammerForm(forms.Form):
    deactivate = forms.BooleanField(
        required=False,
        label="Deactivate the accounts",
        help_text="They are signed out, and can no longer sign in or use the API.",
    )
    exclude = forms.BooleanField(
        required=False,
        label="Exclude their blogs",
        help_text="These then teach nobody and cannot be discovered.",
    )


_NEEDED = {"deactivate": "auth.change_user", "exclude": "corpus.change_blog"}

admin.site.unregister(User)


class QuotaInline(admin.StackedInline):
    model = Quota
    verbose_name_plural = "quota"


@admin.register(User)
class OwnerAdmin(DeletionAdmin, UserAdmin):
    fieldsets = [*(UserAdmin.fieldsets or ()), ("Storage", {"fields": ["stored"]})]
    readonly_fields = ["stored"]
    actions = ["remove_spam"]
    list_display = ["username", "email", "reader_taggings", "is_active", "is_staff", "date_joined"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        given = count_of(moderation.readers_taggings(), "user")
        return super().get_queryset(request).annotate(given=given)

    @admin.display(description="taggings as a reader", ordering="given")
    def reader_taggings(self, user: Any) -> str:
        link = f"{reverse('admin:corpus_tagging_changelist')}?user={user.pk}&source__exact=reader"
        return format_html('<a href="{}">{}</a>', link, f"{user.given:,}")

    def get_inlines(self, request: HttpRequest, obj: User | None) -> list[Any]:
        return [QuotaInline] if obj else []

    @admin.display
    def stored(self, user: User) -> str:
        used, limit = quotas.stored(blog__owner=user), quotas.limit_of(user)
        quota = f"{limit.posts:,} posts and {limit.megabytes} MB" if limit else "none"
        return f"Posts: {used.posts:,}, with {used.megabytes} MB. Quota: {quota}."

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        *found, _ = super().get_deleted_objects(objs, request)
        return *found, closing.obstacles(self.chosen(objs))

    def losses(self, rows: QuerySet[User]) -> dict[str, int]:
        blogs = Blog.objects.filter(owner__in=rows)
        return {"blogs": blogs.count(), **contents(blogs)}

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        closing.close(list(queryset))

    def has_withdraw_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("corpus.change_tagging")

    @admin.action(description="Remove taggings as spam", permissions=["withdraw"])
    def remove_spam(self, request: HttpRequest, queryset: QuerySet[User]) -> HttpResponse | None:
        users, form = self.chosen(queryset), SpammerForm(answer(request))
        taggings = moderation.readers_taggings().filter(user__in=users)
        blogs = Blog.objects.live().filter(owner__in=users)
        if form.is_valid():
            wanted = [name for name in _NEEDED if form.cleaned_data[name]]
            require(request, *map(_NEEDED.__getitem__, wanted))
            if "deactivate" in wanted:
                moderation.deactivate(users, access.user_of(request))
                self.report(request, users, "deactivated")
            if "exclude" in wanted and (excluded := moderation.set_excluded(list(blogs), True)):
                self.report(request, excluded, "excluded")
            count = moderation.withdraw(taggings)
            self.record(request, users, "Withdrew their taggings as a reader.")
            done = f"{count:,} tagging{pluralize(count)} withdrawn."
            self.message_user(request, done, messages.SUCCESS)
            return None
        for name, permission in _NEEDED.items():
            if not request.user.has_perm(permission):
                del form.fields[name]
        counts = taggings.aggregate(taggings=Count("pk"), tagged=Count("blog", distinct=True))
        question = Question(
            "Remove these accounts' taggings?",
            "Every tag that they gave as readers stops counting at once, which cannot be undone. "
            "Tags that a blog's owner has accepted stay.",
            "Remove taggings",
            {
                "Taggings": counts["taggings"],
                "Blogs that they tagged": counts["tagged"],
                "Blogs of their own": blogs.count(),
            },
            form,
        )
        return self.ask(request, users, question)
