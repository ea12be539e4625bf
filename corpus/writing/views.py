from io import BytesIO

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Count, Q, QuerySet, Window
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from corpus import access
from corpus.changes import lock_blogs
from corpus.models import Blog
from corpus.writing import connections, handover, overruled, previews, runs
from corpus.writing.emptied import emptied_tags
from corpus.writing.models import PostWrite, Write
from corpus.writing.pending import pending_edits
from tagger_site.jobs.models import Job
from tagger_site.jobs.queue import enqueue

POSTS_PER_PAGE = 50
OVERRULED_SHOWN = 10
OUTDATED = "Your tags have changed since that preview, so nothing was written. Preview again."


@require_GET
@never_cache
def write_back(request: HttpRequest, pk: int) -> HttpResponse:
    blog = access.owned_blog(request, pk)
    job = _jobs(blog).last()
    context: dict[str, object] = {"blog": blog, "job": job}
    if not job or job.finished:
        write = previews.current_preview(blog)
        write = write or blog.writes.exclude(state=Write.State.PREVIEWED).last()
        context |= _standing(blog) | (_changes(write, request.GET.get("page")) if write else {})
    return render(request, "writing/write_back.html", context)


def _standing(blog: Blog) -> dict[str, object]:
    connection = connections.connection_of(blog)
    altered = PostWrite.objects.filter(write__blog=blog).exclude(old_body="")
    changed_back = overruled.taggings(blog).select_related("post").order_by("-pk")
    return {
        "connection": connection,
        "has_files": connections.has_files(blog),
        "place": connections.place_of(blog),
        "platform": connection.platform if connection else connections.likely_platform(blog),
        # The template calls this only where it has no preview to show.
        "count_waiting": lambda: len(pending_edits(blog)),
        "undoable": runs.last_write(blog),
        "altered": altered.select_related("post"),
        "overruled": changed_back.annotate(total=Window(Count("pk")))[:OVERRULED_SHOWN],
    }


def _changes(write: Write, page: str | None) -> dict[str, object]:
    listed = write.posts.exclude(state=PostWrite.State.UNDONE).select_related("post")
    failed_first = listed.order_by("-error", "pk")
    by_state = {one: Count("pk", filter=Q(state=one, error="")) for one in PostWrite.State.values}
    return {
        "write": write,
        "emptied": emptied_tags(write.blog, listed.values_list("before", "after", "error")),
        "page": Paginator(failed_first, POSTS_PER_PAGE).get_page(page),
        "counts": write.posts.aggregate(failed=Count("pk", filter=~Q(error="")), **by_state),
    }


@require_POST
def preview(request: HttpRequest, pk: int) -> HttpResponse:
    return _start(access.owned_blog(request, pk), step="preview")


@require_POST
def apply(request: HttpRequest, pk: int, write_id: int) -> HttpResponse:
    blog = access.owned_blog(request, pk)
    begun = blog.writes.filter(pk=write_id).exclude(state=Write.State.PREVIEWED).exists()
    shown = previews.current_preview(blog)
    if begun or (shown and shown.pk == write_id):
        return _start(blog, step="apply", write=write_id)
    messages.error(request, OUTDATED)
    return redirect("write_back", pk)


@require_POST
def undo(request: HttpRequest, pk: int, write_id: int) -> HttpResponse:
    blog = access.owned_blog(request, pk)
    return _start(blog, step="undo", write=get_object_or_404(blog.writes, pk=write_id).pk)


@require_POST
def write_again(request: HttpRequest, pk: int) -> HttpResponse:
    overruled.write_again(access.owned_blog(request, pk))
    return redirect("write_back", pk)


@require_POST
def leave_as_it_is(request: HttpRequest, pk: int) -> HttpResponse:
    overruled.leave(access.owned_blog(request, pk))
    return redirect("write_back", pk)


@require_GET
def changed_files(request: HttpRequest, pk: int, kind: str) -> HttpResponseBase:
    blog = access.owned_blog(request, pk)
    write = previews.current_preview(blog)
    if not write or write.place:
        messages.error(request, "Your tags have changed since that preview. Preview again.")
        return redirect("write_back", pk)
    copies = handover.changed_copies(write)
    return _attachment(copies.patch() if kind == "patch" else copies.archive(), f"tags.{kind}")


@require_GET
def wp_cli_script(request: HttpRequest, pk: int) -> HttpResponseBase:
    return _attachment(handover.wp_cli_script(access.owned_blog(request, pk)).encode(), "tags.sh")


def _attachment(content: bytes, name: str) -> FileResponse:
    return FileResponse(BytesIO(content), as_attachment=True, filename=name)


def _jobs(blog: Blog) -> QuerySet[Job]:
    return Job.objects.filter(task=Job.Task.WRITE, owner=blog.owner_id, arguments__blog=blog.pk)


@transaction.atomic
def _start(blog: Blog, **arguments: str | int) -> HttpResponse:
    lock_blogs([blog.pk])
    if not _jobs(blog).filter(finished_at=None).exists():
        enqueue(Job.Task.WRITE, blog.owner_id, 0, blog=blog.pk, **arguments)
    return redirect("write_back", blog.pk)
