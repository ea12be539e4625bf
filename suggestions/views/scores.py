"""Waiting for a blog's posts to be scored."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from corpus import access
from suggestions.many.bulk import fresh_run
from tagger_site.jobs.models import Job
from tagger_site.jobs.queue import active_jobs, enqueue


@require_POST
def rescore(request: HttpRequest, pk: int) -> HttpResponse:
    """Polled by a page that needs fresh scores. It reloads that page once there are some."""
    blog = access.reviewed_blog(request, pk)
    if fresh_run(blog):
        return HttpResponseClientRefresh()
    jobs = Job.objects.filter(task=Job.Task.RESCORE, owner=blog.owner_id, arguments={"blog": pk})
    job = (jobs & active_jobs()).first()
    if not job and "waiting" in request.POST:
        last = jobs.last()
        job = last if last and last.state == Job.State.FAILED else None
    job = job or enqueue(Job.Task.RESCORE, blog.owner_id, blog=pk)
    return render(request, "suggestions/many/_scoring.html", {"blog": blog, "job": job})
