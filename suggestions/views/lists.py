from django.core.paginator import Paginator
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET
from django_htmx.http import trigger_client_event

from corpus import access
from corpus.models import Post, Tagging
from corpus.names import tag_key
from corpus.reading import tag_names
from suggestions.decisions import rejections
from suggestions.listing import TABS, Listing, has_tags, is_reviewed
from suggestions.previews import preview_names
from tagger_site.jobs.models import Job
from tagger_site.jobs.queue import active_jobs

BLOGS_PER_PAGE = 24
POSTS_PER_PAGE = 30


def _counts(posts: QuerySet[Post]) -> dict[int, dict[str, int]]:
    rows = posts.values("blog").annotate(
        posts=Count("pk"),
        untagged=Count("pk", filter=~has_tags()),
        reviewed=Count("pk", filter=is_reviewed()),
    )
    return {row["blog"]: dict(row) for row in rows}


@require_GET
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    blogs = access.owned_blogs(request).order_by("demo", "title", "pk")
    page = Paginator(blogs, BLOGS_PER_PAGE).get_page(request.GET.get("page"))
    counts = _counts(Post.objects.live().filter(blog__in=list(page)))
    context = {
        "page": page,
        "cards": [(blog, counts.get(blog.pk)) for blog in page],
        "has_demo": any(blog.demo for blog in page),
    }
    return render(request, "suggestions/home.html", context)


@require_GET
@never_cache
def blog(request: HttpRequest, pk: int) -> HttpResponse:
    blog = access.owned_blog(request, pk)
    listing = Listing.of(blog, request.GET)
    page = Paginator(listing.posts(), POSTS_PER_PAGE).get_page(request.GET.get("page"))
    ids = [post.pk for post in page]
    names, previews, rejected = tag_names(ids), preview_names(ids), rejections(blog).by_post
    for post in page:
        post.accepted_tags = names[post.pk, Tagging.Source.ACCEPTED]
        accepted = set(map(tag_key, post.accepted_tags))  # It may have reached the source since.
        post.author_tags = [
            one for one in names[post.pk, Tagging.Source.AUTHOR] if tag_key(one) not in accepted
        ]
        settled = {*map(tag_key, post.author_tags + post.accepted_tags + rejected[post.pk])}
        post.suggested = [one for one in previews.get(post.pk, []) if tag_key(one) not in settled]
    context = {
        "blog": blog,
        "listing": listing,
        "tabs": TABS,
        "page": page,
        "counts": _counts(blog.posts.live()).get(blog.pk),
    }
    return render(request, "suggestions/blog.html", context)


@require_GET
def activity(request: HttpRequest) -> HttpResponse:
    """The progress of the work that this user is waiting for. It polls while there is any."""
    mine = Q(owner=access.user_of(request)) | Q(task=Job.Task.FIT)
    job = active_jobs().filter(mine).order_by("-state", "task", "pk").first()
    last_fit = Job.objects.filter(task=Job.Task.FIT).exclude(finished_at=None).last()
    failure = last_fit if last_fit and last_fit.state == Job.State.FAILED else None
    response = render(request, "suggestions/_activity.html", {"job": job, "failure": failure})
    watched = request.GET.get("after")
    if watched and watched != (job.task if job else ""):
        trigger_client_event(response, "work-finished")
    return response
