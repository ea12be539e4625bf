from typing import Any

from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from corpus import access, services, uploads
from corpus.forms import ImportForm
from corpus.importers import READ_SUFFIXES, SKIPPED_FOLDERS
from corpus.models import Blog
from corpus.web.forms import first_error
from tagger_site.errors import UserError
from tagger_site.jobs.models import Job
from tagger_site.jobs.queue import enqueue


def start_import(request: HttpRequest, **arguments: Any) -> HttpResponse:
    arguments = {"name": "", "private": False, **arguments}
    return redirect("import_progress", enqueue(Job.Task.IMPORT, request.user.pk, **arguments).pk)


@require_http_methods(["GET", "POST"])
def import_blog(request: HttpRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else None
    if form and form.is_valid():
        data = form.cleaned_data
        options = {"name": data["name"], "private": data["private"]}
        if data["address"]:
            return start_import(request, address=data["address"], **options)
        token = uploads.save(data["file"], data["parts"] or ())
        return start_import(request, upload=token, **options)
    context = {
        "error": first_error(form),
        "blogs": access.owned_blogs(request).filter(demo=False).order_by("title"),
        "rules": {
            "suffixes": READ_SUFFIXES,
            "skipped": SKIPPED_FOLDERS,
            "maxBytes": settings.MAX_UPLOAD_BYTES,
        },
    }
    return render(request, "corpus/import.html", context, status=400 if form else 200)


@require_POST
def import_demo(request: HttpRequest) -> HttpResponse:
    return start_import(request, demo=True)


@require_http_methods(["GET", "POST"])
def blog_settings(request: HttpRequest, pk: int) -> HttpResponse:
    blog = access.owned_blog(request, pk)
    if request.method == "GET":
        return render(request, "corpus/settings.html", {"blog": blog})
    private, listed = "private" in request.POST, "listed" in request.POST and not blog.demo
    try:
        with transaction.atomic():
            services.retitle(blog, request.POST.get("title", blog.title))
            if (private, listed) != (blog.private, blog.listed):
                # Ending privacy later must not list the blog again without being asked.
                Blog.objects.filter(pk=pk).update(listed=listed and not private)
                services.set_private(blog, private)
    except UserError as error:
        messages.error(request, f"Nothing was saved. {error}")
        return redirect("blog_settings", pk)
    unlisted = " A private blog is never listed." if listed and private else ""
    messages.success(request, f"Saved.{unlisted}")
    return redirect("blog_settings", pk)


@require_POST
def delete_blog(request: HttpRequest, pk: int) -> HttpResponse:
    blog = access.owned_blog(request, pk)
    if "confirmed" not in request.POST:
        return redirect("blog_settings", pk)
    services.delete_blogs(Blog.objects.filter(pk=pk))
    messages.success(request, f"{blog.title} was removed from Tagwright.")
    return redirect("home")


@require_POST
def delete_demo(request: HttpRequest) -> HttpResponse:
    services.delete_blogs(access.owned_blogs(request).filter(demo=True))
    return redirect("home")
