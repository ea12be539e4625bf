"""All outbound HTTP. No other module opens a connection."""

import json
import sys
import time
from base64 import b64encode
from collections.abc import Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, field
from http.client import HTTPException
from urllib.parse import unquote_to_bytes

from urllib3 import HTTPHeaderDict, Retry
from urllib3.connection import HTTPConnection
from urllib3.exceptions import HTTPError, InvalidHeader
from urllib3.util import Url, parse_url

from corpus.importers.values import label
from corpus.web import sockets
from corpus.web.addresses import NOT_AN_ADDRESS, resolve
from corpus.web.failures import (
    BUSY,
    TOO_MANY,
    NoAnswerError,
    NotThereError,
    WebError,
    status_error,
)
from tagger_site.errors import UserError

REQUEST_SECONDS = 60  # For an answer to its last byte, redirects included.
MAX_BYTES = 50 * 2**20  # After decompression.
MAX_REDIRECTS = 10
MAX_WAIT_SECONDS = 30  # A longer Retry-After is a failure.

_ATTEMPTS = 3
_USUAL_WAIT_SECONDS = 10  # For an API that asks for fewer requests, and does not say how few.
_REDIRECTS = (301, 302, 303, 307, 308)
_HEADERS = {
    "User-Agent": "Mozilla/5.0 (compatible; Tagwright)",
    "Accept": "*/*",
    "Accept-Encoding": "gzip",
    "Connection": "close",
}


@dataclass(frozen=True)
class Response:
    url: str  # After redirects.
    status: int
    headers: HTTPHeaderDict
    content: bytes

    def json(self) -> object:
        """None if the answer is not JSON."""
        with suppress(ValueError, RecursionError):
            return json.loads(self.content)
        return None

    def error(self) -> UserError:
        return status_error(_host(_parse(self.url)), self.status, _retry_after(self) or 0)


@dataclass(frozen=True)
class _Request:
    method: str
    headers: Mapping[str, str] = field(repr=False)
    body: bytes | None = None

    @property
    def signed(self) -> bool:
        return "Authorization" in self.headers


class Client:
    """One visit to a site, which may take `seconds` in all."""

    def __init__(self, *, allow_private: bool, seconds: float) -> None:
        self._allow_private = allow_private
        self._deadline = time.monotonic() + seconds
        self._passwords: dict[tuple[str | None, str | None], dict[str, str]] = {}

    def get(self, url: str, headers: Mapping[str, str] | None = None) -> Response:
        """A success or a 304. Anything else is a `WebError` or a `NotThereError`."""
        response = self._patiently(url, _Request("GET", headers or {}))
        if response.status >= 300 and not (response.status == 304 and headers):
            raise response.error()
        return response

    def send(
        self, method: str, url: str, headers: Mapping[str, str], data: object = None
    ) -> Response:
        """A request to an API, with `data` as JSON. A refusal is returned too, with its body.
        An `Authorization` header goes to this host only, and never in the clear to a public one."""
        if data is None:
            return self._patiently(url, _Request(method, headers))
        typed = {**headers, "Content-Type": "application/json"}
        return self._patiently(url, _Request(method, typed, json.dumps(data).encode()))

    def note_password(self, url: str) -> None:
        """A password in an address serves that site's other pages too, and no other site's."""
        if (target := _parse(url)).auth:
            user, _, password = target.auth.partition(":")
            token = b64encode(unquote_to_bytes(f"{user}:{password}")).decode()
            for scheme in (target.scheme, "https"):
                self._passwords[scheme, target.netloc] = {"Authorization": f"Basic {token}"}

    @property
    def has_password(self) -> bool:
        return bool(self._passwords)

    def _patiently(self, url: str, request: _Request) -> Response:
        for attempts_left in reversed(range(_ATTEMPTS)):
            response = self._follow(url, request)
            wait = _retry_after(response)
            if response.status == TOO_MANY:
                wait = _USUAL_WAIT_SECONDS if wait is None and request.signed else wait
            elif request.method != "GET":
                break  # After any other answer, or none, the write may have been carried out.
            if wait is None or wait > MAX_WAIT_SECONDS or not attempts_left:
                break
            time.sleep(wait)
        return response

    def _follow(self, url: str, request: _Request) -> Response:
        deadline = min(self._deadline, time.monotonic() + REQUEST_SECONDS)
        for _ in range(MAX_REDIRECTS + 1):
            self.note_password(url)
            target = _parse(url)
            try:
                response = self._request(target, request, deadline)
            except (OSError, HTTPError, HTTPException, ValueError) as error:
                raise NoAnswerError.of(_host(target), error) from None
            if response.status not in _REDIRECTS:
                return response
            # Headers are read as Latin-1, but sites write addresses in UTF-8.
            location = response.headers.get("Location", "").encode("latin-1")
            if not (url := resolve(url, location.decode(errors="replace"))):
                raise NotThereError(f"{_host(target)} redirects to something that is no web page.")
            if request.method != "GET" or (request.signed and not _stays(target, _parse(url))):
                raise UserError(
                    f"{_host(target)} redirects to {_parse(url).scheme}://{_host(_parse(url))}, "
                    "where Tagwright does not follow with a password, a key or a change. "
                    "If the blog has moved, connect it again at its new address."
                )
        raise NotThereError(f"{_host(target)} redirects in a circle, or too many times.")

    def _request(self, target: Url, request: _Request, deadline: float) -> Response:
        if time.monotonic() >= deadline:
            raise TimeoutError
        secure, host = target.scheme == "https", str(target.host).strip("[]")
        port = target.port or (443 if secure else 80)
        password = self._passwords.get((target.scheme, target.netloc), {})
        sent = {**_HEADERS, "Host": str(target.netloc), **password, **request.headers}
        with (
            sockets.connect(host, port, allow_private=self._allow_private) as plain,
            sockets.cut_off_after(deadline - time.monotonic(), plain),
            closing(HTTPConnection(host, port, timeout=REQUEST_SECONDS)) as connection,
        ):
            public = sockets.is_public(plain.getpeername()[0])
            # Even on a laptop, a public site may not send us on into the private network.
            self._allow_private &= not public
            if request.signed and public and not secure:
                raise UserError(
                    f"{_host(target)} was reached without encryption, so the password or key "
                    "was not sent. Use an address that starts with https://."
                )
            connection.sock = (
                sockets.tls_context().wrap_socket(plain, server_hostname=host) if secure else plain
            )
            connection.request(
                request.method, target.request_uri, request.body, sent, preload_content=False
            )
            with closing(connection.getresponse()) as answer:
                content = bytearray()
                wanted = answer.status < 300 or (request.signed and answer.status >= 400)
                while wanted and (piece := answer.read(2**16)):
                    content += piece
                    if len(content) > MAX_BYTES:
                        limit = f"{MAX_BYTES // 2**20} MB"
                        raise WebError(f"{_host(target)} sent more than {limit} in one answer.")
        return Response(
            target._replace(auth=None).url, answer.status, answer.headers, bytes(content)
        )


def _parse(url: str) -> Url:
    with suppress(ValueError):
        target = parse_url(url)
        if target.scheme in ("http", "https") and target.host:
            return target
    raise NotThereError(NOT_AN_ADDRESS)


def _host(target: Url) -> str:
    return label(str(target.netloc))


def _stays(before: Url, after: Url) -> bool:
    return before.netloc == after.netloc and after.scheme in (before.scheme, "https")


def _retry_after(response: Response) -> float | None:
    if response.status in BUSY:
        with suppress(InvalidHeader, ValueError, OverflowError):
            return Retry(retry_after_max=sys.maxsize).parse_retry_after(
                response.headers.get("Retry-After", "")
            )
    return None
