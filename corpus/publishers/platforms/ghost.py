"""Tags written to Ghost through its Admin API."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from corpus.importers.dates import first_date
from corpus.importers.exports.ghost import is_internal, record
from corpus.importers.json_stream import Row, listed, row, string
from corpus.importers.records import PostRecord, Source
from corpus.importers.values import flag, one_line, shown, web_address
from corpus.publishers.contract import Account, PostError
from corpus.publishers.platforms.ghost_access import AdminApi, connect
from corpus.publishers.platforms.ghost_saving import side_effect
from corpus.publishers.platforms.identity import GHOST_ID, Traits
from corpus.publishers.platforms.remote import Post, RemoteSite, visible
from corpus.publishers.platforms.vocabulary import Term, Vocabulary, slug_words
from corpus.web.http import Client

__all__ = ["Site", "connect"]

_FORMATS = ("lexical", "mobiledoc", "html")
_WHOLE: dict[str, object] = {"formats": ",".join(_FORMATS), "include": "tags"}
_TRAITS = "id,uuid,title,slug,url,status,published_at,created_at"
_LONGEST_NAME = 191


class Site(RemoteSite):
    ordered = True

    def __init__(self, client: Client, account: Account) -> None:
        super().__init__(account, Vocabulary(self._newest_terms, self._create))
        self._api = AdminApi(client, account)

    def source(self) -> Source:
        rows = map(row, listed(self._api.get("settings", {}).get("settings")))
        settings = {string(one.get("key")): one.get("value") for one in rows}
        source = Source("ghost", one_line(string(settings.get("title"))), url=self._account.site)
        source.as_of = datetime.now(UTC)
        source.posts = self._records(source, flag(settings.get("is_private")) is not False)
        return source

    def _records(self, source: Source, private: bool) -> Iterator[PostRecord]:
        totals, seen = [], set()
        for posts, total in self._api.pages("posts", _WHOLE | {"order": "id asc"}):
            totals.append(total)
            for post in posts:
                if post["id"] not in seen:
                    seen.add(post["id"])
                    found = record(post, visible(_terms(post)), private, source.notes)
                    yield replace(found, url=_public_url(post))
        source.complete = all(total == len(seen) for total in totals)

    def _is_id(self, text: str) -> bool:
        return bool(GHOST_ID.fullmatch(text))

    def _posts(self, ids: Sequence[str]) -> list[Post]:
        quoted = ",".join(f"'{id}'" for id in ids)
        posts, _ = next(self._api.pages("posts", _WHOLE | {"filter": f"id:[{quoted}]"}))
        return list(map(_post, posts))

    def _all_traits(self) -> Iterator[Traits]:
        for posts, _ in self._api.pages("posts", {"fields": _TRAITS, "order": "id asc"}):
            yield from map(_traits, posts)

    def _check(self, post: Post, tags: Sequence[str]) -> None:
        if effect := side_effect(post.row, self._account.site):
            raise PostError(f"On saving this post, Ghost would {effect}. Change its tags in Ghost.")
        for name in tags:
            if name.lstrip().startswith("#"):
                raise PostError(f"Ghost would hide the tag {shown(name)}, as it starts with #.")
            if len(name) > _LONGEST_NAME:
                raise PostError(f"The tag {shown(name)} is too long for Ghost.")

    def _save(self, post: Post, terms: Sequence[Term]) -> Post:
        saved = self._put(post, terms)
        # A site's routes can build addresses from tags, which shows only afterwards.
        if saved.fixed == post.fixed and saved.traits.address != post.traits.address:
            self._put(saved, post.terms)
            raise PostError("These tags would change the post's address, so it keeps its old ones.")
        return saved

    def _put(self, post: Post, terms: Sequence[Term]) -> Post:
        # By id alone, so that Ghost has nothing to match by name or slug.
        tags = [{"id": term.id} for term in terms]
        fields = {"tags": tags, "updated_at": post.row.get("updated_at")}
        return _post(self._api.save("posts", post.traits.id, fields, _WHOLE))

    def _check_term(self, term: Term) -> None:
        """Ghost leaves the slug and all else as it is."""

    def _save_term(self, term: Term) -> Term:
        return _term(self._api.save("tags", term.id, {"name": term.name}, {}))

    def _newest_terms(self) -> Iterator[list[Term]]:
        query: dict[str, object] = {"fields": "id,name,visibility", "order": "id desc"}
        for tags, _ in self._api.pages("tags", query):
            yield list(map(_term, tags))

    def _create(self, name: str) -> Term:
        fields = {"name": name} | ({"slug": slug} if (slug := slug_words(name)) else {})
        return _term(self._api.save("tags", "", fields, {}))


def _term(tag: Row) -> Term:
    return Term(string(tag.get("id")), string(tag.get("name")), is_internal(tag))


def _terms(post: Row) -> tuple[Term, ...]:
    return tuple(_term(row(tag)) for tag in listed(post.get("tags")))


def _public_url(post: Row) -> str:
    # Any other post's address is a secret link to its preview.
    return web_address(string(post.get("url"))) if post.get("status") == "published" else ""


def _traits(post: Row) -> Traits:
    dates = [first_date([string(post.get(key))], []) for key in ("published_at", "created_at")]
    title, draft = string(post.get("title")), post.get("status") != "published"
    return Traits.of(post["id"], _public_url(post), title, dates, draft)


def _post(post: Row) -> Post:
    bodies = [post.get(name) for name in _FORMATS]
    fixed: dict[str, object] = {"body": bodies, "date": post.get("published_at")}
    fixed |= {field: post.get(field) for field in ("title", "status", "slug", "visibility")}
    return Post(_traits(post), _terms(post), str(post.get("html") or ""), fixed, post)
