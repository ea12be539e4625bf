"""Formats that are recognised only so that the refusal can name them."""

import re

from tagger_site.errors import UserError

SUPPORTED = (
    "Tagwright reads WordPress exports (.xml), Markdown posts (a folder, a zip or one file) "
    "and JSON Lines."
)

# Each pattern is tried at the start of the file; the first that matches wins.
_SIGNS = [
    (rb"<.*schemas\.google\.com/blogger", "a Blogger export"),
    (rb"<.*?<opml\b|<opml\b", "an OPML list of feeds"),
    (rb"<!DOCTYPE NETSCAPE-Bookmark|<.*<post\s[^<>]*href=", "a bookmarks file"),
    (rb"(?=<).*<(?:rss|rdf:RDF)\b", "an RSS feed"),
    (rb"(?=<).*<feed\b", "an Atom feed"),
    (rb'<.*class="(?:h-entry|p-name)".*medium\.com', "a Medium story"),
    (rb"(?=<).*<(?:html|!DOCTYPE html)\b", "a web page"),
    (rb'\{.*"version"\s*:\s*"https?:[\\/]+jsonfeed', "a JSON Feed"),
    (rb'\{\s*"db"\s*:|\{(?=.*"data"\s*:\s*\{).*"(?:posts|exported_on)"\s*:', "a Ghost export"),
    (rb'[\[{].*"(?:body_markdown|tag_list|cached_tag_list)"\s*:', "a dev.to export"),
    (rb'\[\s*\{.*"(?:href|bookmarks)"\s*:', "a bookmarks file"),
    (rb"\[\s*[{\]]", "a JSON array (JSON Lines has one object on each line)"),
    (rb"\{[ \t\r]*\n", "indented JSON (JSON Lines has one object on each line)"),
    (rb"%PDF", "a PDF"),
    (rb".{257}ustar", "a tar archive"),
]


def known_format(head: bytes) -> str:
    """What a file that starts with these bytes is, or nothing."""
    return next((name for sign, name in _SIGNS if re.match(sign, head, re.S | re.I)), "")


def known_archive(paths: list[str]) -> str:
    if any(re.search(r"(?:^|/)Blogger/", path) for path in paths):
        return "a Blogger export"
    if any(re.fullmatch(r"posts/\d+\.[^/]+\.html", path) for path in paths):
        return "a Substack export"
    if any(re.fullmatch(r"posts/[^/]+-[0-9a-f]{10,12}\.html", path) for path in paths):
        return "a Medium export"
    return ""


def refusal(name: str, kind: str) -> UserError:
    if kind:
        return UserError(f"{name} is {kind}, which is not supported yet. {SUPPORTED}")
    return UserError(f"{name} is not in a known format. {SUPPORTED}")
