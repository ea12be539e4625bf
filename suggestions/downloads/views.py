from typing import get_args

from django.http import Http404, HttpRequest, StreamingHttpResponse
from django.views.decorators.http import require_GET

from corpus import access
from suggestions.downloads.responses import Kind, download_response


@require_GET
def download(request: HttpRequest, pk: int, kind: Kind) -> StreamingHttpResponse:
    if kind not in get_args(Kind):
        raise Http404
    return download_response(access.reviewed_blog(request, pk), kind)
