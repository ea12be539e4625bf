from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


@permission_required("suggestions.view_decision", raise_exception=True)
def results(request: HttpRequest) -> HttpResponse:
    return render(request, "experiments/results.html")
