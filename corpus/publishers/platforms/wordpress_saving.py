"""What WordPress itself would change in a post on saving it, even if only tags are sent."""

import re
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from corpus.importers.dates import first_date
from corpus.importers.json_stream import row, string
from corpus.web.wordpress_api import Row

DRAFTS = ("draft", "pending")

_MARGIN = timedelta(minutes=5)  # For the site's clock, and the time until the write.
_WINDOWS_ENTITY = re.compile(r"&#1(?:2[89]|[345][0-9]);")
_SCRIPT = re.compile(r"<(script|style)(?:.*?</\1>|(.*))", re.I | re.S)
_LINK = re.compile(r"<a(\s[^>]*)(>?)", re.I | re.A)
_TARGET = re.compile(r"\starget\s*=|[\"']target\s*=", re.I)
_ATTRIBUTE = re.compile(r""" ([_a-zA-Z][-\w:.]*)(?:=("[^"]*"|'[^']*'))?""", re.A)
_REL = re.compile(r'"[\w-]+(?: [\w-]+)*"')
_SCHEME = re.compile(r"""["'](?:(?:https?|ftps?|mailto|tel|sms):|(?![^?]*(?::|&#|&colon)))""")
_MARKUP = re.compile(r"[<>]|&(?!(?:amp|lt|gt|quot|nbsp|#039);)")
_SLUG = re.compile(r"(?:[a-z0-9_]|%[0-9a-f]{2}|(?<=[^-])-(?=[^-]))+")


def raw(post: Row, field: str) -> str:
    value = row(post.get(field)).get("raw")
    return value if isinstance(value, str) else ""


def side_effect(post: Row, rewrites_links: Callable[[], bool]) -> str:
    """Completes "On saving this post, WordPress would"; empty if it would do nothing."""
    title, body, excerpt = (raw(post, field) for field in ("title", "content", "excerpt"))
    status, slug = post.get("status"), string(post.get("slug"))
    date, now = first_date([string(post.get("date_gmt"))], []), datetime.now(UTC)
    if _WINDOWS_ENTITY.search(body) or _WINDOWS_ENTITY.search(excerpt):
        return "replace old Windows character codes in its text"
    if any(map(_has_link_to_rewrite, (title, body, excerpt))) and rewrites_links():
        return "rewrite a link in its text that opens in a new tab"
    if title != title.strip(" \t\n\r\0\v"):
        return "trim its title"
    if status == "future" and date and date < now + _MARGIN:
        return "publish it, since it is due"
    if status == "publish" and date and date > now + timedelta(minutes=1):
        return "withdraw it until its date"
    if not _SLUG.fullmatch(slug) and (slug or status not in DRAFTS):
        return "change its address"
    if post.get("categories") == []:
        return "put it in the default category"
    return ""


def tag_side_effect(tag: Row) -> str:
    """The same for a tag. No account may save any markup it likes in a description."""
    if _MARKUP.search(string(tag.get("description"))):
        return "filter the HTML in its description"
    return "" if _SLUG.fullmatch(string(tag.get("slug"))) else "change its address"


def _has_link_to_rewrite(text: str) -> bool:
    """Before 6.7, WordPress adds `noopener` to a link with a target, and rebuilds the whole tag."""
    outside_scripts = _SCRIPT.sub(lambda match: match[2] or "", text)
    links = (match[1] for match in _LINK.finditer(outside_scripts) if match[2])
    return any(_TARGET.search(link) and not _is_as_rebuilt(link) for link in links)


def _is_as_rebuilt(link: str) -> bool:
    attributes = dict(_ATTRIBUTE.findall(link))
    rebuilt = "".join(f" {name}={value}".removesuffix("=") for name, value in attributes.items())
    rel = attributes.get("rel", "")
    words = rel.strip('"').split()
    return (
        link == rebuilt
        and bool(_REL.fullmatch(rel) and _SCHEME.match(attributes.get("href", '""')))
        and "noopener" in words
        and len(set(words)) == len(words)
    )
