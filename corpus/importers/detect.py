"""Choose the reader for a path. Readers are imported on demand, as their libraries load slowly."""

import codecs
import json
import re
from contextlib import ExitStack
from pathlib import Path

from corpus.importers import jsonl
from corpus.importers.files import NOT_UTF8, File
from corpus.importers.layout import EXPORT_SUFFIXES, MARKDOWN_SUFFIXES
from corpus.importers.records import Source
from corpus.importers.trees import Tree, folder_tree, zip_tree
from corpus.importers.unsupported import SUPPORTED, known_archive, known_format, refusal
from corpus.importers.values import label, one_line
from tagger_site.errors import UserError

_WXR = re.compile(rb"""<\w+:wxr_version\b|xmlns:\w+=["']https?://wordpress\.org/export/""")
_FRONT_MATTER = re.compile(rb"(?:---|\+\+\+)[ \t]*[\r\n]|title:", re.I)


def read_path(path: Path, stack: ExitStack) -> Source:
    name = label(path.name or str(path))
    if not path.exists():
        raise FileNotFoundError
    if path.is_dir():
        return _read_tree(folder_tree(path), name)
    if not path.is_file():
        raise UserError(f"{name} is not a regular file. Save its content to a file first.")
    with path.open("rb") as stream:
        zipped = stream.read(4) in (b"PK\x03\x04", b"PK\x05\x06")
    return _read_tree(zip_tree(path, stack), name) if zipped else _read_file(path, name)


def _read_file(path: Path, name: str) -> Source:
    file = File.on_disk(path)
    head = _head(file)
    if not head:
        raise UserError(f"{name} is empty. {SUPPORTED}")
    if _is_wxr(head):
        from corpus.importers import wordpress

        return wordpress.read([file], _stem(path.name), alone=True)
    if _is_jsonl(head):
        return jsonl.read([file], _stem(path.name))
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise UserError(f"{name}: {NOT_UTF8}")
    if _FRONT_MATTER.match(head) or name.lower().endswith(MARKDOWN_SUFFIXES):
        from corpus.importers import markdown

        return markdown.read_file(file, path)
    kind = known_format(head)
    if not kind and (head.startswith(b"{") or name.lower().endswith((".jsonl", ".jsonl.gz"))):
        return jsonl.read([file], _stem(path.name))  # Its error will name the line.
    raise refusal(name, kind)


def _read_tree(tree: Tree, name: str) -> Source:
    from corpus.importers import markdown, sites

    site = sites.find_site(tree)
    # A site that moved from WordPress often still holds the old export.
    if site.candidates and (site.generator or site.has_post_folder):
        return markdown.read_site(site)
    exports = [file for path, file in tree.files.items() if path.lower().endswith(EXPORT_SUFFIXES)]
    if parts := [file for file in exports if _is_wxr(_head(file))]:
        from corpus.importers import wordpress

        return wordpress.read(parts, site.name, alone=False)
    if site.candidates:
        return markdown.read_site(site)
    if parts := [file for file in exports if _head(file).startswith(b"{")]:
        return jsonl.read(parts, site.name)
    if kind := known_archive(list(tree.files)):
        raise refusal(name, kind)
    if len(tree.files) == 1 and (kind := known_format(_head(*tree.files.values()))):
        raise refusal(name, kind)
    raise UserError(f"{name} holds no posts. {SUPPORTED}")


def _head(file: File) -> bytes:
    return file.head().removeprefix(codecs.BOM_UTF8).lstrip()


def _is_wxr(head: bytes) -> bool:
    # Items are left out because a feed's post may quote an export.
    return head.startswith(b"<") and bool(_WXR.search(head.partition(b"<item>")[0]))


def _is_jsonl(head: bytes) -> bool:
    try:
        first = json.loads(head.partition(b"\n")[0])
    except (ValueError, RecursionError):
        return False
    if not isinstance(first, dict):
        return False
    return "text" in first or ("title" in first and not known_format(head))


def _stem(name: str) -> str:
    return one_line(Path(name.removesuffix(".gz")).stem) or "My blog"
