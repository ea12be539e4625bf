from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html

from corpus import members, moderation, services
from corpus.admin.base import DeletionAdmin, contents, count_of
from corpus.changes import touch
from corpus.models import Blog, Post, Tagging
from tagger_site.admin_parts import Question, answer, require


@admin.register(Blog)
class BlogAdmin(DeletionAdmin):
    change_list_template = "admin/blogs.html"
    actions = ["refresh", "exclude_blogs", "include_blogs"]
    list_display = ["name", "owner", "post_count", "private", "listed", "excluded", "created_at"]
    list_filter = ["private", "listed", "excluded", "reference", "demo"]
    list_select_related = ["owner"]
    search_fields = ["name", "title", "url", "owner__username"]
    ordering = ["name"]
    fields = ["owner", "name", "title", "url", "private", "listed", "excluded", "reference", "demo"]
    readonly_fields = ["url", "listed", "excluded"]
    autocomplete_fields = ["owner"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Blog]:
        return Blog.objects.live().annotate(post_count=count_of(Post.objects.live(), "blog"))

    @admin.display(description="posts", ordering="post_count")
    def post_count(self, blog: Any) -> str:
        posts = reverse("admin:corpus_post_changelist")
        return format_html('<a href="{}?blog={}">{}</a>', posts, blog.pk, f"{blog.post_count:,}")

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        if "owner" in form.changed_data:
            members.change_owner(obj, obj.owner)
        obj.save(update_fields=form.changed_data)
        touch([obj.pk], posts=True)

    def losses(self, rows: QuerySet[Blog]) -> dict[str, int]:
        return contents(rows)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Blog]) -> None:
        services.delete_blogs(queryset)

    def add_view(self, request: HttpRequest, *_: Any, **__: Any) -> HttpResponse:
        """A blog is added by importing it, which may also update one that the owner has."""
        from corpus.admin.intake import OwnersImportForm  # It would slow every command's start.

        require(request, "corpus.add_blog", "corpus.change_blog")
        posted = request.method == "POST"
        form = OwnersImportForm(request.POST, request.FILES) if posted else OwnersImportForm()
        if not form.is_valid():
            return self.page(request, "import", title="Import a blog", form=form)
        job = form.start()
        self.record(request, [job], f"Started an import for {job.owner}.")
        if job.owner == request.user:
            return redirect("import_progress", job.pk)
        link = reverse("admin:jobs_job_change", args=[job.pk])
        note = format_html('<a href="{}">{}</a> is queued for {}.', link, job, job.owner)
        self.message_user(request, note, messages.SUCCESS)
        return redirect("admin:corpus_blog_changelist")

    @admin.action(description="Refresh", permissions=["change"])
    def refresh(self, request: HttpRequest, queryset: QuerySet[Blog]) -> None:
        from corpus.admin.intake import refresh

        blogs = self.chosen(queryset)
        if queued := refresh(blogs):
            self.report(request, queued, "queued for a check for new posts")
        if others := [blog.name for blog in blogs if blog not in queued]:
            cause = "Not refreshed, for want of an address to read or of an active owner"
            self.message_user(request, f"{cause}: {', '.join(others)}.", messages.WARNING)

    @admin.action(description="Exclude", permissions=["change"])
    def exclude_blogs(self, request: HttpRequest, queryset: QuerySet[Blog]) -> HttpResponse | None:
        blogs = self.chosen(queryset)
        if answer(request):
            self.report(request, moderation.set_excluded(blogs, True), "excluded")
            return None
        question = Question(
            "Exclude these blogs?",
            "They stop teaching other blogs and can no longer be discovered. Their owners still "
            "get suggestions. Nothing is deleted, and you can include them again.",
            "Exclude",
            {
                "Public posts": Post.objects.public().filter(blog__in=blogs).count(),
                "Public taggings": Tagging.objects.public().filter(blog__in=blogs).count(),
            },
        )
        return self.ask(request, blogs, question)

    @admin.action(description="Include again", permissions=["change"])
    def include_blogs(self, request: HttpRequest, queryset: QuerySet[Blog]) -> None:
        changed = moderation.set_excluded(self.chosen(queryset), False)
        self.report(request, changed, "included again")
