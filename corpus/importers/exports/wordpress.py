"""WordPress exports (WXR 1.0 to 1.2), whole or in parts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from corpus.importers.dates import first_date
from corpus.importers.files import File
from corpus.importers.records import PostRecord, Source
from corpus.importers.sources import set_address
from corpus.importers.values import one_line, tag_names, unescape, web_address
from corpus.importers.wordpress_body import body_text, is_members_only, title_text
from corpus.importers.xml_stream import (
    Children,
    Element,
    attributes,
    comment_count,
    content,
    name_of,
    top_elements,
)
from tagger_site.errors import UserError

_PART_NUMBER = re.compile(r"[._-](\d{3})\.xml(?:\.gz)?$")
_KINDS = {"page": "page", "attachment": "attachment", "nav_menu_item": "menu item"}


@dataclass(slots=True)
class _Scope:
    """Evidence of whether the export was made with "All content"."""

    categories: set[str] = field(default_factory=set)
    beyond_one_category: bool = False
    defines_terms: bool = False

    def note_definition(self, element: Element) -> None:
        self.defines_terms = True
        if name_of(element) == "wp:category":
            self.categories.add(one_line(unescape(Children(element).text("wp:cat_name"))))
        if name_of(element) != "wp:category" or len(self.categories) > 1:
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
        for element in top_elements(file):
            name = name_of(element)
            if name == "item":
                item = Children(element)
                kind = item.text("wp:post_type").lower() or "post"
                try:
                    post = _record(item, source) if kind == "post" else None
                except UserError as error:
                    raise UserError(f"{file.name}, line {element.sourceline}: {error}") from None
                source.not_posts["comment"] += comment_count(element, item)
                source.not_posts[_KINDS.get(kind, "other item")] += post is None
                scope.note_item(kind, post)
                if post and post.id not in earlier_ids:
                    ids.add(post.id)
                    yield post
            elif name == "title":
                source.name = title_text(content(element)) or source.name
            elif name == "link":
                set_address(source, web_address(content(element)), file)
            elif name == "pubdate":
                source.as_of = first_date([content(element)], [])
            elif name in ("wp:category", "wp:tag", "wp:term"):
                scope.note_definition(element)
        earlier_ids |= ids - {""}
    source.not_posts = +source.not_posts
    source.complete = scope.all_content and not _parts_may_be_missing(files, alone)


def _parts_may_be_missing(files: Sequence[File], alone: bool) -> bool:
    numbers = sorted(int(match[1]) for file in files if (match := _PART_NUMBER.search(file.name)))
    if not numbers:
        return False
    return alone or numbers[0] > 1 or numbers[-1] - numbers[0] >= len(numbers)


def _record(item: Children, source: Source) -> PostRecord | None:
    status = item.text("wp:status").lower()
    if status == "auto-draft":
        return None
    body = item.text("content:encoded")
    pairs = map(Children, item.all("wp:postmeta"))
    meta = {pair.text("wp:meta_key"): pair.text("wp:meta_value") for pair in pairs}
    dates = map(item.text, ("wp:post_date_gmt", "wp:post_date", "pubdate"))
    return PostRecord(
        title=title_text(item.text("title")),
        text=body_text(body),
        id=item.text("wp:post_id"),
        url=web_address(item.text("link")),
        date=first_date(dates, source.notes),
        tags=_terms(item, "post_tag", "tag"),
        categories=_terms(item, "category", ""),
        draft=status != "publish",
        restricted=bool(item.text("wp:post_password")) or is_members_only(body, meta),
        trashed=status == "trash",
    )


def _terms(item: Children, *domains: str) -> tuple[str, ...]:
    terms = (t for t in item.all("category") if attributes(t).get("domain", "").lower() in domains)
    return tag_names([unescape(content(term)) for term in terms])
