"""Tags written to WordPress through its REST API."""

import html
import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from corpus.importers.dates import first_date
from corpus.importers.json_stream import row, string
from corpus.importers.records import Source
from corpus.importers.values import shown, unescape
from corpus.importers.wordpress_body import title_text
from corpus.publishers.contract import Account, PostError
from corpus.publishers.platforms import wordpress_source
from corpus.publishers.platforms.identity import Traits
from corpus.publishers.platforms.remote import Post, RemoteSite
from corpus.publishers.platforms.vocabulary import Term, Vocabulary, slug_words
from corpus.publishers.platforms.wordpress_access import (
    FILTERED,
    SignedApi,
    connect,
    refusal,
    saves_unfiltered,
)
from corpus.publishers.platforms.wordpress_saving import DRAFTS, raw, side_effect, tag_side_effect
from corpus.web.http import Client, Response
from corpus.web.wordpress_api import PER_PAGE, Api, Row
from corpus.web.wordpress_posts import term_ids
from tagger_site.errors import UserError

__all__ = ["Site", "connect", "stored_name"]

_TRAITS = "id,link,status,date_gmt,title.raw"
_FIELDS = f"{_TRAITS},slug,content.raw,excerpt.raw,password,tags,categories,_links"
_ALL: dict[str, object] = {"context": "edit", "status": "any"}
_LONGEST_NAME = 200


def stored_name(name: str) -> str:
    """WordPress keeps names as HTML, and strips what looks like a tag or a percent escape."""
    return re.sub(r"%(?=[0-9a-fA-F]{2})", "&#037;", html.escape(name, quote=False))


class Site(RemoteSite):
    ordered = False

    def __init__(self, client: Client, account: Account) -> None:
        super().__init__(account, Vocabulary(self._newest_terms, self._create))
        self._api, self._public = SignedApi(client, account), Api(client, account.api)
        self._names: dict[int, str] = {}
        self._tag_effects: dict[str, str] = {}

    def source(self) -> Source:
        return wordpress_source.read(self._api, self._public)

    def _is_id(self, text: str) -> bool:
        return bool(re.fullmatch(r"[1-9][0-9]{0,17}", text))

    def _posts(self, ids: Sequence[str]) -> list[Post]:
        return self._listed({"include": ",".join(ids)})

    def _again(self, post: Post) -> Post | None:
        if post.traits.draft or not post.row.get("slug"):
            return super()._again(post)
        # Asking by slug also shows a twin, as some migrations leave them.
        twins = {one.traits.id: one for one in self._listed({"slug": post.row["slug"]})}
        if sum(not one.traits.draft for one in twins.values()) > 1:
            raise PostError("Another post has the same slug, so WordPress would change this one's.")
        return twins.get(post.traits.id) or super()._again(post)

    def _listed(self, filters: dict[str, object]) -> list[Post]:
        query = _ALL | filters | {"per_page": PER_PAGE, "_fields": _FIELDS}
        return self._parsed(self._api.listing("posts", query).rows)

    def _parsed(self, rows: list[Row]) -> list[Post]:
        self._api.learn_names({"tags": self._names}, rows)
        return [_post(one, self._names) for one in rows]

    def _all_traits(self) -> Iterator[Traits]:
        for page in self._api.pages("posts", _ALL | {"_fields": _TRAITS}):
            yield from map(_traits, page.rows)

    def _check(self, post: Post, tags: Sequence[str]) -> None:
        if not saves_unfiltered(post.row):
            raise PostError(FILTERED)
        if "tags" not in post.row or "raw" not in row(post.row.get("content")):
            raise PostError("WordPress does not show this post's tags or text through its API.")
        if effect := side_effect(post.row, lambda: self._rewrites_links):
            raise PostError(
                f"On saving this post, WordPress would {effect}. "
                "Save it once in WordPress yourself, or use the WP-CLI script."
            )
        for name in tags:
            if len(stored_name(name)) > _LONGEST_NAME:
                raise PostError(f"The tag {shown(name)} is too long for WordPress.")

    @cached_property
    def _rewrites_links(self) -> bool:
        # The API names no version. This parameter came with 6.7, and earlier ones ignore it.
        query = {"search_semantics": "none", "per_page": 1, "_fields": "id"}
        error = refusal(self._api.send("GET", "posts", query, None))
        return "search_semantics" not in row(row(error.get("data")).get("params"))

    def _save(self, post: Post, terms: Sequence[Term]) -> Post:
        data = {"tags": [int(term.id) for term in terms]}
        reply = _saved(
            self._api.send("POST", f"posts/{post.traits.id}", {"_fields": _FIELDS}, data)
        )
        self._names |= {int(term.id): term.name for term in terms}
        return self._parsed([reply])[0]

    def _check_term(self, term: Term) -> None:
        if term.id not in self._tag_effects:
            rows = self._api.listing("tags", {"include": term.id, "context": "edit"}).rows
            self._tag_effects[term.id] = tag_side_effect(rows[0]) if rows else ""
        if effect := self._tag_effects[term.id]:
            raise PostError(
                f"On renaming the tag to {shown(term.name)}, WordPress would {effect}. "
                "Rename it in WordPress yourself, or use the WP-CLI script."
            )

    def _save_term(self, term: Term) -> Term:
        data = {"name": stored_name(term.name)}
        saved = _term(_saved(self._api.send("POST", f"tags/{term.id}", {}, data)))
        self._names[int(saved.id)] = saved.name
        return saved

    def _newest_terms(self) -> Iterator[list[Term]]:
        for page in self._api.pages("tags", {"order": "desc", "_fields": "id,name"}):
            yield [_term(one) for one in page.rows]

    def _create(self, name: str) -> Term:
        data = {"name": stored_name(name)} | ({"slug": slug} if (slug := slug_words(name)) else {})
        response = self._api.send("POST", "tags", {}, data)
        if isinstance(existing := row(refusal(response).get("data")).get("term_id"), int):
            return Term(str(existing), self._api.term_names("tags", [existing])[existing])
        return _term(_saved(response))


def _saved(response: Response) -> Row:
    if refusal(response) and response.status in (400, 403, 404, 410):
        raise PostError(f"WordPress did not allow this change (HTTP {response.status}).")
    if response.status >= 300:
        raise response.error()
    if not isinstance((reply := row(response.json())).get("id"), int):
        raise UserError("WordPress did not say what it saved, so nothing more was written.")
    return reply


def _term(tag: Row) -> Term:
    return Term(str(tag["id"]), unescape(string(tag.get("name"))))


def _traits(post: Row) -> Traits:
    date = first_date([string(post.get("date_gmt"))], [])
    title, draft = title_text(raw(post, "title")), post.get("status") in DRAFTS
    return Traits.of(str(post["id"]), string(post.get("link")), title, [date], draft)


def _post(post: Row, names: dict[int, str]) -> Post:
    traits, body = _traits(post), raw(post, "content")
    fixed: dict[str, object] = {"body": body}
    fixed |= {field: raw(post, field) for field in ("title", "excerpt")}
    fixed |= {field: post.get(field) for field in ("status", "slug", "password", "categories")}
    # A draft without a date of its own shows the time of its last saving instead.
    fixed["date"] = None if traits.draft else post.get("date_gmt")
    terms = tuple(Term(str(id), names[id]) for id in term_ids(post, "tags"))
    return Post(traits, terms, body, fixed, post)
