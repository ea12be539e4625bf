"""A folder and a zip, seen as the same thing: files by relative path."""

import os
import stat
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from corpus.importers.files import MAX_EXPANDED_BYTES, MB, File, reading
from corpus.importers.layout import READ_SUFFIXES, SKIPPED_FOLDERS
from corpus.importers.values import label, shown, storable
from tagger_site.errors import UserError

MAX_FILES = 200_000
MAX_PATH_LENGTH = 1_000
# Text packs about 5 to 1, and a repetitive export 50 to 1.
MAX_ZIP_RATIO = 200
# These stay in a zip's paths, so that a patch applies in the site's root.
_SITE_PARTS = ("_posts", "_drafts", "content")
_UNIX = 3  # Among the systems that a zip can be made on.


@dataclass(frozen=True, slots=True)
class Tree:
    names: tuple[str, ...]  # The folder's own name, then those of what holds it.
    files: dict[str, File]  # By path with forward slashes, in sorted order.
    folder: Path | None = None  # Where it is, if it is a folder on disk.

    def below(self, folder: str) -> "Tree":
        prefix = folder + "/"
        files = {p.removeprefix(prefix): f for p, f in self.files.items() if p.startswith(prefix)}
        return Tree(
            (*reversed(folder.split("/")), *self.names), files, self.folder and self.folder / folder
        )


def folder_tree(folder: Path) -> Tree:
    root = folder.resolve()
    files = {}
    for count, path in enumerate(_walk(root)):
        if count >= MAX_FILES:
            raise _too_many_files(label(root.name))
        relative = storable(path.relative_to(root).as_posix())
        if _wanted(relative) and _is_file_within(path, root):
            files[relative] = File.on_disk(path)
    return Tree(tuple(reversed(root.parts[1:])) or ("",), dict(sorted(files.items())), root)


def zip_tree(path: Path, stack: ExitStack) -> Tree:
    name = label(path.name)
    try:
        # macOS writes names in UTF-8 without setting the flag that says so.
        archive = stack.enter_context(zipfile.ZipFile(path, metadata_encoding="utf-8"))
    except UnicodeDecodeError:
        raise UserError(f"{name} has file names that are not in UTF-8. Unzip it first.") from None
    except ValueError as error:
        raise zipfile.BadZipFile from error
    if len(archive.infolist()) > MAX_FILES:
        raise _too_many_files(name)
    listed = {_member_path(name, member): member for member in archive.infolist()}
    listed = {p: m for p, m in listed.items() if p and _in_use(p) and not m.is_dir()}
    members = {
        p: m for p, m in listed.items() if _wanted(p) and not stat.S_ISLNK(m.external_attr >> 16)
    }
    if any(member.flag_bits & 1 for member in members.values()):
        raise UserError(f"{name} is protected by a password. Unzip it first.")
    # zipfile stops at a member's declared size, so the declared sizes bound the work.
    limit = min(MAX_EXPANDED_BYTES, max(100 * MB, MAX_ZIP_RATIO * path.stat().st_size))
    if sum(member.file_size for member in members.values()) > limit:
        raise UserError(f"{name} unpacks to over {limit // MB:,} MB. Unzip it first.")
    files = {
        p: File(label(p.rpartition("/")[2]), partial(_open_member, archive, members[p]))
        for p in sorted(members)
    }
    tree = Tree((path.stem,), files)
    tops = {p.partition("/")[0] for p in listed}
    is_wrapped = len(tops) == 1 and tops.isdisjoint(listed) and tops.isdisjoint(_SITE_PARTS)
    return tree.below(tops.pop()) if is_wrapped else tree


def _walk(root: Path) -> Iterator[Path]:
    folders = [root]
    while folders:
        folder = folders.pop()
        # An unreadable folder raises: passing over it would make its posts look deleted.
        with reading(label(folder.name)), os.scandir(folder) as entries:
            for entry in entries:
                if not entry.is_dir(follow_symlinks=False):
                    yield Path(entry.path)
                elif _in_use(entry.name):
                    folders.append(Path(entry.path))


def _is_file_within(path: Path, root: Path) -> bool:
    return path.is_file() and (not path.is_symlink() or path.resolve().is_relative_to(root))


def _member_path(name: str, member: zipfile.ZipInfo) -> str:
    path = member.filename.replace("\\", "/")
    parts = [part for part in path.split("/") if part not in ("", ".")]
    if parts and (".." in parts or path.startswith("/") or parts[0].endswith(":")):
        raise UserError(f"{name} holds a path that leads out of it: {shown(path)}.")
    if member.create_system == _UNIX and "/" in member.filename:  # A backslash is part of a name.
        parts = [part for part in member.filename.split("/") if part not in ("", ".")]
    return "" if path.endswith("/") else "/".join(parts)


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    # zipfile does not bound how much it unpacks in one step for the other methods.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise NotImplementedError
    try:
        return archive.open(member)
    except (ValueError, OverflowError) as error:
        raise zipfile.BadZipFile from error


def _in_use(path: str) -> bool:
    return not any(
        part in SKIPPED_FOLDERS or (part.startswith(".") and not part.startswith(".eleventy"))
        for part in path.lower().split("/")
    )


def _wanted(path: str) -> bool:
    return path.lower().endswith(READ_SUFFIXES) and len(path) <= MAX_PATH_LENGTH and _in_use(path)


def _too_many_files(name: str) -> UserError:
    return UserError(f"{name} holds over {MAX_FILES:,} files. Choose just the blog's folder.")
