"""Usernames that differ only by case or Unicode form are one name."""

from typing import Any

from django.contrib.auth.models import User

from corpus.names import tag_key


def folded(name: str) -> str:
    # Folding "İ" leaves a loose dot, which a username may not hold.
    return tag_key(tag_key(name).replace("i\u0307", "i"))


def fold_usernames() -> None:
    """Every save, look-up and validation passes through the field's `to_python`. So the column's
    own uniqueness holds for the admin, the commands and the pages alike, on any database."""
    field: Any = User._meta.get_field("username")
    field.to_python = lambda name: name if name is None else folded(str(name))
