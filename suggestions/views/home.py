from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET
from django_htmx.http import trigger_client_event

from corpus import access
from corpus.models import Membership, Post
from suggestions.review.listing import post_counts
from tagger_site.jobs.models import Job
from tagger_site.jobs.queue import active_jobs

BLOGS_PER_PAGE = 24


@require_GET
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    blogs = access.reviewed_blogs(request).select_related("owner").order_by("demo", "title", "pk")
    page = Paginator(blogs, BLOGS_PER_PAGE).get_page(request.GET.get("page"))
    counts = post_counts(Post.objects.live().filter(blog__in=list(page)))
    context = {
        "page": page,
        "cards": [(blog, counts.get(blog.pk)) for blog in page],
        "has_demo": any(blog.demo for blog in page),
    }
    return render(request, "suggestions/home.html", context)


@require_GET
def activity(request: HttpRequest) -> HttpResponse:
    """The progress of the work that this user is waiting for. It polls while there is any."""
    user, scoring = access.user_of(request), (Job.Task.GENERATE, Job.Task.RESCORE)
    mine = Q(owner=user) | Q(task=Job.Task.FIT)
    for blog in Membership.objects.filter(user=user).values_list("blog", flat=True):
        mine |= Q(task__in=scoring, arguments__blog=blog)
    job = active_jobs().filter(mine).order_by("-state", "task", "pk").first()
    last_fit = Job.objects.filter(task=Job.Task.FIT).exclude(finished_at=None).last()
    failure = last_fit if last_fit and last_fit.state == Job.State.FAILED else None
    response = render(request, "suggestions/_activity.html", {"job": job, "failure": failure})
    watched = request.GET.get("after")
    if watched and watched != (job.task if job else ""):
        trigger_client_event(response, "work-finished")
    return response
