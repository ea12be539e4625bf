"""CSV that a spreadsheet shows as text: it runs no formula, and makes no number of a name."""

import csv
import io
import re
from calendar import month_abbr, month_name
from collections.abc import Iterable, Iterator, Sequence

from corpus.models import Blog
from corpus.names import clean_name
from suggestions.downloads.posts import Tagged, tagged_batches

_HEADER = ("id", "title", "address", "date", "status", "tags", "accepted", "removed")
# Where semicolons are the local separator, Excel starts a cell at each, even within quotes.
_FORMULA = re.compile(r"""(?:^|(?<=;))(?="*+[=+\-@＝＋－＠])""")
_MONTH = "|".join([*month_name[1:], "sept", *month_abbr[1:]])
_CONVERTED = re.compile(
    rf"true|false|(?=.*\d)(?:[\d\s.,:/%$€£()+-]|(?<=\d)e|[ap]m|{_MONTH})++", re.I
)
_PLAIN_NUMBER = re.compile(r"0|[1-9][0-9]{0,10}")


def csv_file(blog: Blog) -> Iterator[str]:
    yield "\ufeff" + csv_lines([_HEADER])  # Without the mark, Excel assumes a legacy encoding.
    for batch in tagged_batches(blog):
        yield csv_lines(map(_row, batch))


def csv_lines(rows: Iterable[Sequence[str]]) -> str:
    lines = io.StringIO()
    csv.writer(lines, quoting=csv.QUOTE_ALL).writerows(rows)
    return lines.getvalue()


def _row(one: Tagged) -> list[str]:
    post = one.post
    return [
        *map(as_text, (post.uid, post.title, post.url or post.path)),
        post.date.date().isoformat() if post.date else "",
        "draft" if post.draft else "restricted" if post.restricted else "published",
        *(as_text(_listed(names)) for names in (one.tags, one.accepted, one.removed)),
    ]


def _listed(names: Sequence[str]) -> str:
    """The cell is itself a line of CSV, so a name with a comma is in quotes."""
    return ", ".join(
        '"' + name.replace('"', '""') + '"' if "," in name or name.startswith('"') else name
        for name in names
    )


def as_text(value: str) -> str:
    if not value:
        return ""
    value = _FORMULA.sub("'", clean_name(value))
    changes = _CONVERTED.fullmatch(value) and not _PLAIN_NUMBER.fullmatch(value)
    return f"'{value}" if changes else value
