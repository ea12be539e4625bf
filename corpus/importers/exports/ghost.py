"""Ghost's JSON export, of any version."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from corpus.importers.dates import first_date
from corpus.importers.exports.ghost_body import body_text
from corpus.importers.files import File
from corpus.importers.json_stream import Row, string, values
from corpus.importers.records import PostRecord, Source
from corpus.importers.values import fitting_tags, flag, one_line, platform_id


@dataclass(slots=True)
class _Site:
    """What the tables other than `posts` say."""

    title: str = ""
    private: bool = False
    exported_on: str = ""
    tag_names: dict[str, str] = field(default_factory=dict)
    links: dict[str, list[tuple[int, str]]] = field(default_factory=lambda: defaultdict(list))

    def tags(self, post_id: str) -> tuple[str, ...]:
        links = sorted(self.links.get(post_id, []), key=lambda link: link[0])
        return fitting_tags(self.tag_names.get(tag_id, "") for _, tag_id in links)


def read(file: File, name: str) -> Source:
    source = Source("ghost", name, complete=True)
    source.posts = _posts(file, source)
    return source


def _posts(file: File, source: Source) -> Iterator[PostRecord]:
    # The tags follow the posts, so the file is read twice rather than held.
    site = _site(file)
    source.name = site.title or source.name
    source.as_of = first_date([site.exported_on], [])
    for _, post in _rows(file, "posts"):
        if string(post.get("type")).lower() == "page" or flag(post.get("page")):
            source.not_posts["page"] += 1
            continue
        yield record(post, site.tags(string(post.get("id"))), site.private, source.notes)


def record(post: Row, tags: tuple[str, ...], private: bool, notes: list[str]) -> PostRecord:
    """The Admin API gives a post in the same form."""
    dates = (string(post.get(key)) for key in ("published_at", "created_at"))
    return PostRecord(
        title=one_line(string(post.get("title"))),
        text=body_text(post),
        id=platform_id(string(post.get("id"))),
        date=first_date(dates, notes),
        tags=tags,
        draft=string(post.get("status")).lower() != "published",
        restricted=string(post.get("visibility")).lower() not in ("", "public"),
        private=private,
    )


def is_internal(tag: Row) -> bool:
    name, visibility = (string(tag.get(key)) for key in ("name", "visibility"))
    return name.startswith("#") or visibility.lower() == "internal"


def _site(file: File) -> _Site:
    site = _Site()
    for table, row in _rows(file, "meta", "tags", "posts_tags", "settings"):
        if table == "meta":
            site.exported_on = string(row.get("exported_on"))
        elif table == "tags":
            if not is_internal(row):
                site.tag_names[string(row.get("id"))] = string(row.get("name"))
        elif table == "posts_tags":
            order = string(row.get("sort_order"))[:9]
            link = (int(order) if order.isdecimal() else 0, string(row.get("tag_id")))
            site.links[string(row.get("post_id"))].append(link)
        elif row.get("key") == "title":
            site.title = one_line(string(row.get("value")))
        elif row.get("key") in ("is_private", "isPrivate"):
            site.private = bool(flag(row.get("value")))
    return site


def _rows(file: File, *tables: str) -> Iterator[tuple[str, Row]]:
    paths = {table: "/meta" if table == "meta" else f"/data/{table}/*" for table in tables}
    places = {top + path: table for top in ("", "/db/*") for table, path in paths.items()}
    return ((places[place], row) for place, row in values(file, places) if isinstance(row, dict))
