"""Why an address could not be read. Messages name only the host: the rest may hold a secret."""

import socket
import ssl
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TypeVar

from urllib3.exceptions import DecodeError, ReadTimeoutError

from corpus.web.sockets import PrivateAddressError
from tagger_site.errors import UserError

_Answer = TypeVar("_Answer")

TOO_MANY = 429
BUSY = (TOO_MANY, 503)

_STATUSES = {
    401: "asks for a password, or did not accept the one in the address",
    403: "does not let Tagwright in",
    404: "has nothing at this address",
    410: "says that this address is gone for good",
    429: "asks for fewer requests. Try again later",
    503: "is not available at the moment. Try again later",
}
_CAUSES: list[tuple[type[Exception] | tuple[type[Exception], ...], str]] = [
    (
        PrivateAddressError,
        "is on a private network, which this installation does not read from here. "
        "Use the blog's public address, or a file",
    ),
    ((socket.gaierror, UnicodeError), "was not found. Check the spelling, and the connection"),
    ((TimeoutError, ReadTimeoutError), "took too long to answer"),
    (ssl.SSLCertVerificationError, "has a certificate that has expired or cannot be trusted"),
    (ssl.SSLError, "does not offer a secure connection"),
    (ConnectionRefusedError, "refused the connection"),
    (DecodeError, "sent an answer that could not be unpacked"),
]


class WebError(UserError):
    """A failure that may pass, and says nothing of what is at the address."""

    wait = 0.0  # The seconds for which the site asked to be left alone.


class NoAnswerError(WebError):
    @classmethod
    def of(cls, host: str, error: Exception) -> "NoAnswerError":
        causes = (cause for kind, cause in _CAUSES if isinstance(error, kind))
        return cls(f"{host} {next(causes, 'could not be reached, or broke off its answer')}.")


def first_to_answer(addresses: Iterable[str], ask: Callable[[str], _Answer]) -> tuple[str, _Answer]:
    *preferred, last = addresses
    for address in preferred:
        with suppress(NoAnswerError):
            return address, ask(address)
    return last, ask(last)


class NotThereError(UserError):
    """The site answered, but not with what was asked for. Another address may do."""

    status = 200


def status_error(host: str, status: int, wait: float) -> UserError:
    usual = "has a fault of its own" if status >= 500 else "did not accept the request"
    message = f"{host} {_STATUSES.get(status, usual)} (HTTP {status})."
    if status in (408, 429) or status > 501:
        passing = WebError(message)
        passing.wait = wait
        return passing
    lasting = NotThereError(message)
    lasting.status = status
    return lasting
