"""All posts of a WordPress site as its export would give them, drafts included."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime

from corpus.importers.records import PostRecord, Source
from corpus.importers.wordpress_body import body_text
from corpus.publishers.platforms.wordpress_access import SignedApi
from corpus.publishers.platforms.wordpress_saving import raw
from corpus.web.failures import NotThereError
from corpus.web.wordpress_api import PER_PAGE, Api, Row
from corpus.web.wordpress_posts import TAXONOMIES, record, rendered

_FIELDS = "id,date_gmt,link,status,title.raw,content.raw,password,tags,categories,meta"
_SEES_ALL = {"edit_others_posts", "edit_published_posts", "edit_private_posts"}
_SHOWN_SHARE = 0.9  # Of a post's words. If the public gets fewer, it gets a teaser.


def read(api: SignedApi, public: Api) -> Source:
    name, url = api.site()
    source = Source("wordpress", name, url=url, as_of=datetime.now(UTC))
    source.posts = _posts(api, public, source)
    return source


def _posts(api: SignedApi, public: Api, source: Source) -> Iterator[PostRecord]:
    names: dict[str, dict[int, str]] = {taxonomy: {} for taxonomy in TAXONOMIES}
    totals: set[int] = set()
    seen: set[int] = set()
    query: dict[str, object] = {"context": "edit", "status": "any", "order": "asc"}
    for page in api.pages("posts", query | {"_fields": _FIELDS}):
        totals.add(page.total)
        rows = [row for row in page.rows if row["id"] not in seen]
        seen.update(row["id"] for row in rows)
        api.learn_names(names, rows)
        shown = _public_words(public, [row for row in rows if row.get("status") == "publish"])
        for row in rows:
            as_typed = {field: {"rendered": raw(row, field)} for field in ("title", "content")}
            post = record(row | as_typed, names)
            words = _words(post.text)
            # Membership plugins keep their rules from the API, but not their effect.
            withheld = len(words & shown.get(row["id"], set())) < _SHOWN_SHARE * len(words)
            restricted = post.restricted or row.get("password") or (withheld and not post.draft)
            yield replace(post, restricted=bool(restricted) or None, excerpt=False)
    if not api.capabilities() >= _SEES_ALL:
        source.notes.append("Only the posts that this account may edit came in.")
    else:
        source.complete = totals == {len(seen)}


def _public_words(public: Api, rows: list[Row]) -> dict[int, set[str]]:
    ids = ",".join(str(row["id"]) for row in rows)
    query = {"include": ids, "per_page": PER_PAGE, "_fields": "id,content"}
    try:
        shown = public.listing("posts", query).rows if rows else []
    except NotThereError:
        return {}
    return {row["id"]: _words(body_text(rendered(row, "content"))) for row in shown}


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d]+", text.casefold()))
