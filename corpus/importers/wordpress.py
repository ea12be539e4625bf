"""WordPress exports (WXR 1.0 to 1.2), whole or in parts."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime

from lxml import etree

from corpus.importers.dates import parse_date
from corpus.importers.files import File
from corpus.importers.records import PostRecord, Source
from corpus.importers.values import label, one_line, tag_names, unescape, web_address
from corpus.importers.wordpress_body import body_text, is_members_only, title_text
from corpus.importers.xml_stream import Element, channel_elements, local_name
from tagger_site.errors import UserError

_PART_NUMBER = re.compile(r"[._-](\d{3})\.xml(?:\.gz)?$")


@dataclass(slots=True)
class _Scope:
    """Evidence of whether the export was made with "All content"."""

    categories: set[str] = field(default_factory=set)
    beyond_one_category: bool = False
    defines_terms: bool = False

    def note_definition(self, element: Element) -> None:
        self.defines_terms = True
        if local_name(element) == "category":
            self.categories.add(one_line(unescape(_field(element, "cat_name"))))
        if local_name(element) != "category" or len(self.categories) > 1:
            self.beyond_one_category = True

    def note_item(self, kind: str, post: PostRecord | None) -> None:
        outside = post is not None and self.categories.isdisjoint(post.categories or ())
        if outside or kind not in ("post", "attachment"):
            self.beyond_one_category = True

    @property
    def all_content(self) -> bool:
        # An export of one category's posts defines that category, and nothing else.
        return self.defines_terms and self.beyond_one_category


def read(files: Sequence[File], name: str, *, alone: bool) -> Source:
    """Read the parts of one export. `alone` says that the file came without its folder."""
    source = Source("wordpress", name)
    source.posts = _posts(files, source, alone)
    return source


def _posts(files: Sequence[File], source: Source, alone: bool) -> Iterator[PostRecord]:
    scope = _Scope()
    earlier_ids: set[str] = set()
    for file in files:
        ids = set()
        for element in channel_elements(file):
            if element.tag == "item":
                kind = _field(element, "post_type") or "post"
                post = _record(element, file) if kind == "post" else None
                scope.note_item(kind, post)
                if post and post.id not in earlier_ids:
                    ids.add(post.id)
                    yield post
            elif element.tag == "title":
                source.name = title_text(_text(element)) or source.name
            elif element.tag == "link":
                _set_address(source, web_address(_text(element)), file)
            elif element.prefix and local_name(element) in ("category", "tag", "term"):
                scope.note_definition(element)
        earlier_ids |= ids - {""}
    source.complete = scope.all_content and not _parts_may_be_missing(files, alone)


def _set_address(source: Source, address: str, file: File) -> None:
    old, new = (url.partition("//")[2].rstrip("/") for url in (source.url, address))
    if old and new and old != new:
        raise UserError(
            f"{file.name} is an export of {label(new)}, but another file is of {label(old)}. "
            "Import one site at a time."
        )
    source.url = source.url or address


def _parts_may_be_missing(files: Sequence[File], alone: bool) -> bool:
    numbers = sorted(int(match[1]) for file in files if (match := _PART_NUMBER.search(file.name)))
    if not numbers:
        return False
    return alone or numbers[0] > 1 or numbers[-1] - numbers[0] >= len(numbers)


def _record(item: Element, file: File) -> PostRecord | None:
    status = _field(item, "status")
    if status == "auto-draft":
        return None
    body = _text(item.find("{http://purl.org/rss/1.0/modules/content/}encoded"))
    meta = {_field(m, "meta_key"): _field(m, "meta_value") for m in item.iterfind("{*}postmeta")}
    try:
        tags, categories = _terms(item, "post_tag", "tag"), _terms(item, "category", None)
    except UserError as error:
        raise UserError(f"{file.name}, line {item.sourceline}: {error}") from None
    return PostRecord(
        title=title_text(_text(item.find("title"))),
        text=body_text(body),
        id=_field(item, "post_id"),
        url=web_address(_text(item.find("link"))),
        date=_date(item),
        tags=tags,
        categories=categories,
        draft=status != "publish",
        restricted=bool(_field(item, "post_password")) or is_members_only(body, meta),
        trashed=status == "trash",
    )


def _terms(item: Element, *domains: str | None) -> tuple[str, ...]:
    terms = (term for term in item.iterfind("category") if term.get("domain") in domains)
    return tag_names([unescape(_text(term)) for term in terms])


def _date(item: Element) -> datetime | None:
    for name in ("post_date_gmt", "post_date", "pubDate"):
        # A draft has zeros for its GMT date, and the year -0001 for `pubDate`.
        text = _field(item, name)
        if text and not text.startswith("0000") and " -0001 " not in text:
            with suppress(UserError):
                return parse_date(text)
    return None


def _field(element: Element, name: str) -> str:
    # The `wp` namespace changes with the version.
    return _text(element.find("{*}" + name))


def _text(element: Element | None) -> str:
    if element is None:
        return ""
    # Converters sometimes leave HTML unescaped, which makes it child elements.
    markup = "".join(etree.tostring(child, encoding="unicode") for child in element)
    return f"{element.text or ''}{markup}".strip()
