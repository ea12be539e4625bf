"""What makes two tag names the same tag."""

import unicodedata
from collections.abc import Iterable

MAX_TAG_LENGTH = 200

_CONTROLS = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], " ") | dict.fromkeys(
    [0x200B, 0xFEFF], ""
)


def clean_name(name: str) -> str:
    """The name on one line, trimmed, without control characters."""
    return " ".join(name.translate(_CONTROLS).split())


def tag_key(name: str) -> str:
    """A tag's identity: `Go` and `GO` are one tag; `C`, `C++` and `C#` are three."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return clean_name(unicodedata.normalize("NFKC", folded))


def distinct_names(names: Iterable[str]) -> tuple[str, ...]:
    """The names cleaned and in order, each tag once, in its first spelling."""
    first: dict[str, str] = {}
    for name in names:
        if key := tag_key(name):
            first.setdefault(key, clean_name(name))
    return tuple(first.values())
