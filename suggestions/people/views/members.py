from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from corpus import access, members
from corpus.models import Blog, Membership
from suggestions.people import invitations
from tagger_site.accounts import link_to
from tagger_site.errors import UserError


@require_GET
def member_list(request: HttpRequest, pk: int) -> HttpResponse:
    return _page(request, access.reviewed_blog(request, pk))


@require_POST
def invite(request: HttpRequest, pk: int) -> HttpResponse:
    if (blog := access.owned_blog(request, pk)).demo:
        raise Http404
    try:
        secret = invitations.make(blog)
    except UserError as error:
        messages.error(request, str(error))
        return redirect("members", pk)
    # No redirect follows, since the link would have to be stored to outlast it.
    return _page(request, blog, link_to("join_blog", request.get_port(), args=[secret]))


@require_POST
def revoke(request: HttpRequest, pk: int, invitation_id: int) -> HttpResponse:
    if access.owned_blog(request, pk).invitations.filter(pk=invitation_id).delete()[0]:
        messages.success(request, "That link no longer works.")
    return redirect("members", pk)


@require_http_methods(["GET", "POST"])
@never_cache
def join(request: HttpRequest, secret: str) -> HttpResponse:
    if invitation := invitations.find(secret):
        blog = invitation.blog
        if access.reviewed_blogs(request).filter(pk=blog.pk).exists():
            messages.info(request, "You already work on this blog, so the link is still unused.")
            return redirect(blog)
        if request.method == "GET":
            return render(request, "people/join.html", {"blog": blog})
        if invitations.accept(invitation, access.user_of(request)):
            messages.success(request, f"You are now a member of {blog.title}.")
            return redirect(blog)
    return render(request, "people/join.html", status=404)


@require_POST
def remove(request: HttpRequest, pk: int, member_id: int) -> HttpResponse:
    member = _member(request, pk, member_id)
    members.remove(member.blog, member.user_id)
    messages.success(request, f"{member.user} is no longer a member. Their decisions stay.")
    return redirect("members", pk)


@require_POST
def leave(request: HttpRequest, pk: int) -> HttpResponse:
    member = get_object_or_404(Membership, user=access.user_of(request), blog=pk)
    members.remove(member.blog, member.user_id)
    messages.success(request, f"You have left {member.blog.title}.")
    return redirect("home")


@require_POST
def offer(request: HttpRequest, pk: int, member_id: int) -> HttpResponse:
    member = _member(request, pk, member_id)
    members.offer(member.blog, member.user_id)
    messages.success(request, f"The blog passes to {member.user} once they accept on this page.")
    return redirect("members", pk)


@require_POST
def end_offer(request: HttpRequest, pk: int) -> HttpResponse:
    """The owner withdraws it, or the member declines it."""
    blog, user = access.reviewed_blog(request, pk), access.user_of(request)
    if blog.owner_id == user.pk or blog.memberships.filter(user=user, offered=True).exists():
        members.offer(blog, None)
    return redirect("members", pk)


@require_POST
def take_over(request: HttpRequest, pk: int) -> HttpResponse:
    blog, user = access.reviewed_blog(request, pk), access.user_of(request)
    try:
        if blog.owner_id != user.pk:
            members.take_over(blog, user)
    except UserError as error:
        messages.error(request, str(error))
    else:
        messages.success(request, "The blog is now yours.")
    return redirect("members", pk)


def _member(request: HttpRequest, pk: int, member_id: int) -> Membership:
    return get_object_or_404(access.owned_blog(request, pk).memberships, pk=member_id)


@never_cache
def _page(request: HttpRequest, blog: Blog, link: str = "") -> HttpResponse:
    people = list(blog.memberships.select_related("user").order_by("pk"))
    context = {
        "blog": blog,
        "members": people,
        "on_offer": any(one.offered and one.user_id == request.user.pk for one in people),
        "invitations": invitations.usable().filter(blog=blog).order_by("pk"),
        "has_private_bookmarks": blog.taggings.current().filter(private=True).exists(),
        "link": link,
    }
    return render(request, "people/members.html", context)
