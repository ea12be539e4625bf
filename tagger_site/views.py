from django.contrib import messages
from django.contrib.auth import authenticate, login
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_GET


@login_not_required
@require_GET
def sign_in_by_link(request: HttpRequest) -> HttpResponse:
    if user := authenticate(request, sesame=request.GET.get("sesame")):
        login(request, user)
    elif not request.user.is_authenticated:
        messages.error(request, "That link has been used or has expired.")
    return redirect("home")
