from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_GET, require_POST

from corpus import quotas
from corpus.access import user_of
from suggestions.people.archive import archive
from suggestions.people.erasure import closing
from tagger_site.entry.names import folded
from tagger_site.entry.views.account import CHANGES
from tagger_site.errors import UserError


@require_GET
def your_data(request: HttpRequest) -> HttpResponse:
    return _page(request)


@require_GET
@never_cache
def export(request: HttpRequest) -> StreamingHttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, "tagwright.zip")}
    pieces = archive(user_of(request))
    return StreamingHttpResponse(pieces, content_type="application/zip", headers=headers)


@require_POST
@sensitive_post_parameters()
def delete(request: HttpRequest) -> HttpResponse:
    user, typed = user_of(request), request.POST.get("confirmation", "")
    CHANGES.count(user.pk)
    if user.has_usable_password():
        if not user.check_password(typed):
            return _page(request, "That is not your password. Nothing was deleted.")
    elif folded(typed[:1000]) != folded(user.username):
        return _page(request, "That is not your name. Nothing was deleted.")
    try:
        closing.close([user])
    except UserError as error:
        return _page(request, str(error))
    auth.logout(request)
    messages.success(request, "Your account is closed, and what it held is being erased.")
    return redirect("sign_in")


@never_cache
def _page(request: HttpRequest, error: str = "") -> HttpResponse:
    user = user_of(request)
    context = {
        "used": quotas.stored(blog__owner=user),
        "limit": quotas.limit_of(user),
        "shared": closing.shared_blogs([user]),
        "is_last_operator": closing.leaves_no_operator([user]),
        "error": error,
    }
    return render(request, "people/your_data.html", context, status=400 if error else 200)
