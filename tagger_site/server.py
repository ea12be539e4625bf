"""The web server: waitress, on a socket that several processes may share."""

import gc
import socket
from argparse import ArgumentParser
from collections.abc import Sequence
from contextlib import suppress
from http import HTTPStatus
from importlib import import_module
from typing import Any

from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.signals import request_started
from django.core.wsgi import get_wsgi_application
from threadpoolctl import threadpool_limits
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import TcpWSGIServer
from waitress.utilities import Error

from tagger_site import disk
from tagger_site.errors import UserError

LOOPBACK = "127.0.0.1"


class _DiskFull(Error):
    code, reason = HTTPStatus.INSUFFICIENT_STORAGE.value, HTTPStatus.INSUFFICIENT_STORAGE.phrase


class _Nowhere(list[bytes]):
    """A buffer that keeps nothing."""

    def append(self, _: bytes) -> None: ...

    def close(self) -> None: ...


class _Parser(HTTPRequestParser):
    """Waitress keeps a large body in a temporary file, and hangs up if that fails. A browser
    reads an answer only once it has sent everything, so the rest is taken and dropped."""

    def received(self, data: bytes) -> int:
        try:
            return super().received(data)
        except OSError as error:
            if not disk.is_full(error):
                raise
        with suppress(OSError):
            self.close()
        self.body_rcv.buf, self.error = _Nowhere(), _DiskFull(disk.FULL)  # type: ignore[union-attr]
        return super().received(data)


class _Channel(HTTPChannel):
    parser_class = _Parser


class _Server(TcpWSGIServer):
    channel_class = _Channel


def add_host_option(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default=LOOPBACK, help="the address to listen on")


def listen(host: str, ports: Sequence[int]) -> socket.socket:
    """On the first of the ports that is free."""
    if host != LOOPBACK and not settings.PUBLIC_URL:
        raise UserError(f"To listen on {host}, set TAGWRIGHT_URL to the site's public address.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in ports:
        if not 0 <= port < 2**16:
            raise UserError(f"Port {port} is not between 0 and 65535.")
        try:
            return socket.create_server((host, port), family=family, backlog=1024)
        except OSError as error:
            cause = (error.strerror or "").partition(" (")[0]
    raise UserError(f"Cannot listen on port {ports[0]}: {cause}. Choose another with --port.")


def prepare(listener: socket.socket) -> TcpWSGIServer:
    application = get_wsgi_application()
    # A restore may number them anew.
    request_started.connect(lambda **_: ContentType.objects.clear_cache(), weak=False)
    import_module(settings.ROOT_URLCONF)  # Loads the engine now, not during the first request.
    gc.freeze()  # Else each full collection walks every loaded module, and stalls a page.
    # A page's matrices are small, and BLAS threads stall badly when the cores are busy.
    threadpool_limits(1)
    proxy: dict[str, Any] = {}
    if settings.SECURE_SSL_REDIRECT:  # Waitress has no TLS, so a proxy stands in front of it.
        headers = {"x-forwarded-for", "x-forwarded-proto"}
        proxy = {"trusted_proxy": "*", "trusted_proxy_headers": headers}
    # Given a socket, `create_server` would still look up its default address, the wildcard.
    return _Server(
        application,
        _sock=listener,
        bind_socket=False,
        sockinfo=(listener.family, listener.type, listener.proto, listener.getsockname()),
        host=LOOPBACK,
        threads=8,
        connection_limit=500,
        asyncore_use_poll=True,
        max_request_body_size=settings.MAX_UPLOAD_BYTES,
        **proxy,
    )
