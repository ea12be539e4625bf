"""The page where tokens are made and revoked."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from corpus.access import user_of
from suggestions.api import tokens
from suggestions.api.models import Token
from tagger_site.accounts import link_to
from tagger_site.errors import UserError


@require_http_methods(["GET", "POST"])
@never_cache
def token_list(request: HttpRequest) -> HttpResponse:
    user, secret, error = user_of(request), "", ""
    if request.method == "POST":
        try:
            # No redirect follows, since the secret would have to be stored to outlast it.
            secret = tokens.make(user, request.POST.get("name", ""))
        except UserError as refusal:
            error = str(refusal)
    context = {
        "tokens": Token.objects.filter(owner=user).order_by("-pk"),
        "longest_name": tokens.MAX_NAME_LENGTH,
        "secret": secret,
        "example": link_to("api:list_blogs", request.get_port()),
        "error": error,
    }
    return render(request, "api/tokens.html", context)


@require_POST
def revoke(request: HttpRequest, pk: int) -> HttpResponse:
    token = get_object_or_404(Token, pk=pk, owner=user_of(request))
    token.delete()
    messages.success(request, f"The token “{token.name}” no longer works.")
    return redirect("tokens")
