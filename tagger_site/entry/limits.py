"""Limits on how often a thing may be tried. They are counted in the database, which every
process shares and without which nothing is served anyway."""

import time
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv6Address, IPv6Network
from typing import Any

from django.db import connection
from django.db.models import F
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from tagger_site.entry.models import Tally

MINUTE, HOUR = 60, 60 * 60

# One statement, so that tries which arrive together cannot pass on the same count.
_COUNT = """
    INSERT INTO entry_tally AS old ("key", tries, ends) VALUES (%(key)s, 1, %(ends)s)
    ON CONFLICT ("key") DO UPDATE SET
        tries = CASE WHEN old.ends > %(now)s THEN old.tries + 1 ELSE 1 END,
        ends = CASE WHEN old.ends > %(now)s THEN old.ends ELSE %(ends)s END
    RETURNING tries, ends
"""


class TooOften(Exception):
    def __init__(self, seconds: int) -> None:
        self.seconds = seconds  # Until the next try may pass.


@dataclass(frozen=True)
class Limit:
    """At most `tries` in a period that starts with the first. A refused try does not prolong it."""

    name: str
    tries: int
    seconds: int

    def count(self, subject: object) -> None:
        """Raises `TooOften`. Call it outside transactions, whose rollback would undo the count."""
        now = int(time.time())
        values: dict[str, Any] = {"key": self._key(subject), "now": now, "ends": now + self.seconds}
        with connection.cursor() as cursor:
            cursor.execute(_COUNT, values)
            tries, ends = cursor.fetchone()
        if tries == 1:
            Tally.objects.filter(ends__lte=now).delete()
        if tries > self.tries:
            raise TooOften(ends - now)

    def give_back(self, subject: object) -> None:
        Tally.objects.filter(key=self._key(subject), tries__gt=0).update(tries=F("tries") - 1)

    def _key(self, subject: object) -> str:
        # A subject may be someone's address, or a password typed into the wrong field.
        return salted_hmac(self.name, repr(subject), algorithm="sha256").hexdigest()


def network_of(request: HttpRequest) -> str:
    """Where a request comes from. On IPv6, one household has a whole /64."""
    given = request.META.get("REMOTE_ADDR", "")
    with suppress(ValueError):
        address = IPv6Address(given)
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return given
