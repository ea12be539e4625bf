"""Logging what a page showed. The page carries it as a sealed ticket, and hands that in once it
is on screen, so a post that was only fetched ahead leaves no record."""

import json
from base64 import urlsafe_b64encode
from collections.abc import Collection

from cryptography.fernet import Fernet, InvalidToken
from django.contrib.auth.models import User
from django.utils.crypto import salted_hmac

from suggestions.deciding.subjects import Subject
from suggestions.models import Showing
from tagger_site.errors import UserError

_CONTENT = ("model_version_id", "offers", "study_id", "pool", "uncounted")
_BLOCK = 1024  # Padding, since a ticket's length would tell which tags several methods gave.


def ticket_for(showing: Showing) -> str:
    content = json.dumps([getattr(showing, name) for name in _CONTENT], ensure_ascii=False).encode()
    padded = content + b" " * (-len(content) % _BLOCK)
    return _seal(Subject(showing.blog, showing.post)).encrypt(padded).decode()


def log(subject: Subject, ticket: str, user: User) -> Showing:
    """The same lists seen again, as after a reload, are not a second showing."""
    try:
        values = json.loads(_seal(subject).decrypt(ticket.encode()))
    except InvalidToken as error:
        raise UserError("This page is out of date. Reload it.") from error
    where = {"blog": subject.blog, "post": subject.post, "user": user}
    content = dict(zip(_CONTENT, values, strict=True))
    for earlier in Showing.objects.filter(**where, model_version=content["model_version_id"]):
        if [getattr(earlier, name) for name in _CONTENT] == values:
            return earlier
    return Showing.objects.create(**where, **content)


def note_seen(showing: Showing, places: Collection[str]) -> None:
    """Add those of these places, each as "list:position", that the page had."""
    seen = {
        column: [
            at
            for at in range(1, len(names) + 1)
            if f"{column}:{at}" in places or at in showing.seen.get(column, ())
        ]
        for column, names in showing.lists.items()
    }
    seen = {column: positions for column, positions in seen.items() if positions}
    if seen != showing.seen:
        showing.seen = seen
        showing.save(update_fields=["seen"])


def _seal(subject: Subject) -> Fernet:
    about = f"{subject.blog.pk} {subject.post_id}"
    key = salted_hmac("tagwright.showing", about, algorithm="sha256").digest()
    return Fernet(urlsafe_b64encode(key))
