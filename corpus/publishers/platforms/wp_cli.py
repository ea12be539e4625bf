"""A shell script that changes tags through WP-CLI, for a site whose API cannot be used safely."""

import json
from collections.abc import Iterable, Sequence
from datetime import UTC
from pathlib import Path

from corpus.publishers.contract import Target
from corpus.publishers.platforms.identity import likely_id
from corpus.publishers.platforms.vocabulary import slug_words
from corpus.publishers.platforms.wordpress import stored_name

_SHELL = """\
#!/bin/sh
# Changes the tags of WordPress posts, and nothing else. It is safe to run twice.
# Run it in the WordPress folder. Arguments go to WP-CLI: sh THIS_FILE --path=/var/www/blog
wp eval-file - "$@" <<'END_OF_PHP'
{program}
exit(tagwright_apply(<<<'END_OF_CHANGES'
{changes}
END_OF_CHANGES
));
END_OF_PHP
"""


def script(changes: Iterable[tuple[Target, Sequence[str], Sequence[str]]]) -> str:
    """Each change is a post, the names to add and the names to remove. A tag that is in both
    takes the added spelling."""
    # As ASCII JSON on one line, no text can end either quotation.
    lines = (json.dumps(_change(*change)) for change in changes)
    program = Path(__file__).with_suffix(".php").read_text("utf-8")
    return _SHELL.format(program=program, changes="\n".join(lines))


def _change(target: Target, add: Sequence[str], remove: Sequence[str]) -> dict[str, object]:
    return {
        "title": target.title,
        "add": [{"name": stored_name(name), "slug": slug_words(name)} for name in add],
        "remove": [stored_name(name) for name in remove],
        "id": likely_id(target),
        "url": target.url,
        "date": f"{target.date.astimezone(UTC):%Y-%m-%d %H:%M:%S}" if target.date else "",
    }
