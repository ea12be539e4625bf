"""Posts that are files: one alone, or the folder or zip of a static site."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from corpus.importers import layout
from corpus.importers.files import MB, File, utf8_text
from corpus.importers.records import PostRecord, Skipped, Source
from corpus.importers.static_sites import markdown_fields as fields
from corpus.importers.static_sites import markups, site_posts
from corpus.importers.static_sites.front_matter import Settings, scalar
from corpus.importers.static_sites.inheritance import Inheritance
from corpus.importers.static_sites.permalinks import permalink
from corpus.importers.static_sites.site_exclusions import is_left_out
from corpus.importers.static_sites.sites import Site, nearest_name, site_around
from corpus.importers.values import one_line, storable, unescape
from tagger_site.errors import UserError

MAX_POST_BYTES = 20 * MB


def read_file(file: File, path: Path) -> Source:
    above = tuple(reversed(path.resolve().parent.parts[1:]))
    try:
        post, _ = read_post(file, storable(path.name), "", above[0] if above else "")
    except UserError as error:
        raise UserError(f"{file.name}: {error}") from None
    return Source("markdown", nearest_name(above), posts=iter([post]), folder=path.parent.resolve())


def read_site(site: Site) -> Source:
    source = Source("markdown", site.name, url=site.url, complete=True)
    source.generator, source.folder = site.generator, site.tree.folder
    source.posts = _posts(site, source)
    return source


def hidden_as_in_their_site(posts: Iterator[PostRecord], folder: Path) -> Iterator[PostRecord]:
    """For posts that were read without the settings of the site around their folder."""
    site, prefix = site_around(folder)
    if not site:
        yield from posts
        return
    inheritance = Inheritance(site)
    for post in posts:
        path = prefix + post.path
        try:
            built = _site_post(site, path, inheritance) if path in site.candidates else None
        except UserError:
            built = replace(post, draft=True)
        built = built or post
        yield replace(
            post, draft=post.draft or built.draft, restricted=post.restricted or built.restricted
        )


def _posts(site: Site, source: Source) -> Iterator[PostRecord]:
    inheritance = Inheritance(site)
    for path in site.candidates:
        try:
            post = _site_post(site, path, inheritance)
        except UserError as error:
            source.skipped.append(Skipped(path, str(error)))
            continue
        if post:
            yield post
        else:
            source.not_posts["page"] += 1


def _site_post(site: Site, path: str, inheritance: Inheritance) -> PostRecord | None:
    if site_posts.is_page_by_place(site, path):
        return None
    post, settings = read_post(site.tree.files[path], path, site.generator, site.tree.names[0])
    if not site_posts.is_post(site, post, settings):
        return None
    inherited = inheritance.hiding(path, settings)
    draft = post.draft or fields.is_draft(inherited, [], None) or is_left_out(site, post, settings)
    return replace(
        post,
        url="" if draft else permalink(site, post, settings, inheritance),
        draft=draft,
        inherited_tags=inheritance.tags(path),
        restricted=post.restricted or fields.is_restricted(inherited),
    )


def read_post(file: File, path: str, generator: str, top: str) -> tuple[PostRecord, Settings]:
    original = file.content(MAX_POST_BYTES)
    content = utf8_text(original)
    if not content.strip():
        raise UserError("the file is empty.")
    document = markups.read(content, path, generator)
    settings = document.settings
    tags, categories = fields.terms(settings, "pelican" if document.pelican else generator)
    date = fields.post_date(settings, path, generator)
    access = fields.access(settings)
    title = unescape(scalar(settings.get("title"))) or document.heading
    post = PostRecord(
        title=one_line(title or re.sub(r"^\d{4}-\d\d?-\d\d?|[-_]", " ", layout.slug(path))),
        text=document.text,
        path=path,
        date=date,
        tags=tags,
        categories=categories,
        draft=fields.is_draft(access, [top.lower(), *layout.folders(path)], date),
        restricted=fields.is_restricted(access),
        original=original,
    )
    return post, settings
