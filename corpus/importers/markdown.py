"""Markdown posts: one file, or the folder or zip of a static site."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath

from corpus.importers import front_matter, layout
from corpus.importers import markdown_fields as fields
from corpus.importers.files import MB, File
from corpus.importers.front_matter import Settings, scalar
from corpus.importers.inheritance import Inheritance
from corpus.importers.markdown_text import markdown_to_text, template_to_text
from corpus.importers.records import PostRecord, Skipped, Source
from corpus.importers.sites import Site, folders, in_post_folder, nearest_name
from corpus.importers.values import one_line, storable, unescape
from tagger_site.errors import UserError

MAX_POST_BYTES = 20 * MB

_HEADING = re.compile(r"\s*+# +(.+)")
_PAGE_NAMES = frozenset(
    {"index", "about", "about-me", "contact", "404", "search", "archive", "archives", "tags"}
    | {"categories", "privacy", "privacy-policy", "terms", "imprint", "impressum", "now", "uses"}
    | {"cv", "resume", "links", "colophon", "projects", "subscribe"}
)


def read_file(file: File, path: Path) -> Source:
    above = tuple(reversed(path.resolve().parent.parts[1:]))
    try:
        post, _ = _read_post(file, storable(path.name), "", above[0] if above else "")
    except UserError as error:
        raise UserError(f"{file.name}: {error}") from None
    return Source("markdown", nearest_name(above), posts=iter([post]))


def read_site(site: Site) -> Source:
    source = Source("markdown", site.name, url=site.url, complete=True)
    source.posts = _posts(site, source.skipped)
    return source


def _posts(site: Site, skipped: list[Skipped]) -> Iterator[PostRecord]:
    inheritance = Inheritance(site)
    for path in site.candidates:
        if _is_unpublished_file(site, path):
            continue
        try:
            if path.lower().endswith(layout.OTHER_MARKUP_SUFFIXES):
                raise UserError("only posts in Markdown or HTML are read.")
            file = site.tree.files[path]
            post, settings = _read_post(file, path, site.generator, site.tree.names[0])
        except UserError as error:
            skipped.append(Skipped(path, str(error)))
            continue
        if _is_post(site, post, settings):
            inherited = inheritance.hiding(path, settings)
            yield replace(
                post,
                draft=post.draft or fields.is_draft(inherited, [], None),
                restricted=post.restricted or fields.is_restricted(inherited),
            )


def _read_post(file: File, path: str, generator: str, top: str) -> tuple[PostRecord, Settings]:
    content = file.text(MAX_POST_BYTES)
    if not content.strip():
        raise UserError("the file is empty.")
    settings, body, pelican = front_matter.split(content)
    if pelican and ";" in (listed := unescape(settings.get("tags", ""))):
        settings["tags"] = listed.split(";")
    title = one_line(unescape(scalar(settings.get("title"))))
    if not title and (heading := _HEADING.match(body)):
        title, body = one_line(markdown_to_text(f"# {heading[1]}")), body[heading.end() :]
    if path.lower().endswith(layout.HTML_SUFFIXES):
        text = template_to_text(body)
    else:
        text = markdown_to_text(body, mdx=path.lower().endswith(".mdx"))
    spaced = generator in ("", "jekyll") and not pelican
    date = fields.post_date(settings, path)
    post = PostRecord(
        title=title or _title_from_path(path),
        text=text,
        path=path,
        date=date,
        tags=fields.terms(settings, "tags", "tag", spaced=spaced),
        categories=fields.terms(settings, "categories", "category", spaced=spaced),
        draft=fields.is_draft(settings, [top.lower(), *folders(path)], date),
        restricted=fields.is_restricted(settings),
    )
    return post, settings


def _slug(path: str) -> str:
    file = PurePosixPath(path)
    is_index = file.name.lower().startswith("index.")
    return (file.parent.name or "index") if is_index else file.stem


def _title_from_path(path: str) -> str:
    words = re.sub(r"^\d{4}-\d\d?-\d\d?|[-_]", " ", _slug(path))
    return one_line(words)


def _is_unpublished_file(site: Site, path: str) -> bool:
    """Whether the generator would never make a post of a file in this place."""
    folder, _, name = path.rpartition("/")
    if site.generator == "jekyll":  # Posts and other collections are in folders named `_…`.
        return site.has_jekyll_posts and not any(part.startswith("_") for part in folders(path))
    if site.generator == "hugo":  # The other files of a page bundle are its resources.
        bundled = f"{folder}/index.md" in site.tree.files and f"{folder}/" != site.content
        return bundled and not name.startswith("index.")
    return site.generator in ("astro", "quarto", "hexo") and name.startswith("_")


def _is_post(site: Site, post: PostRecord, settings: Settings) -> bool:
    """Tell posts from pages by where they are and what they carry."""
    path = post.path.removeprefix(site.content)
    above, slug = folders(path), _slug(path).lower()
    if "_posts" in above or "_drafts" in above or fields.path_date(path):
        return True
    kinds = [scalar(settings.get(key)).lower() for key in ("layout", "type", "template")]
    if any(PurePosixPath(kind).stem == "page" for kind in kinds) or "listing" in settings:
        return False
    dated_or_tagged = bool(post.date or post.tags)
    if in_post_folder(path):
        return dated_or_tagged or slug not in layout.POST_FOLDERS
    if slug in _PAGE_NAMES:
        return bool(post.date and post.tags)
    if site.generator != "astro" and not {"pages", "page", "_pages"}.isdisjoint(above):
        return False
    if not site.generator and not site.has_post_folder:
        return True
    # Beside a folder of posts, a date alone does not make a top-level file a post.
    top_level = "/" not in path.removesuffix("/index.md")
    if top_level and site.has_post_folder and site.generator not in ("", "pelican"):
        return bool(post.tags)
    return dated_or_tagged
