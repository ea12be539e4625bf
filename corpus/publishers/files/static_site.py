"""Write tags into a static site's files: in its folder, or in copies that make a patch."""

import io
import time
import zipfile
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from corpus.importers.files import reading
from corpus.importers.static_sites.front_matter import listed, section
from corpus.importers.static_sites.inheritance import Inheritance
from corpus.importers.static_sites.sites import Site, find_site, site_around
from corpus.importers.trees import folder_tree
from corpus.importers.values import label
from corpus.publishers.contract import ChangedError, Live, PostError, Target
from corpus.publishers.files import patches
from corpus.publishers.files.disk import Disk
from corpus.publishers.files.post_files import PostFile
from tagger_site.disk import is_full
from tagger_site.errors import UserError


def site_in(folder: Path) -> tuple[Path, str]:
    """The root and the generator of the site that an import of this folder would read."""
    site = _site(folder)
    if not site.candidates or not site.tree.folder:
        raise UserError(f"{label(str(folder))} holds no posts. Name the folder of your site.")
    return site.tree.folder, site.generator


class _FilePublisher(ABC):
    # The order is kept within a key, but a post may spread its tags over several.
    ordered = False
    shares_tags = False

    def __init__(self, generator: str) -> None:
        self._generator = generator
        self._last_written: PostFile | None = None

    def read(self, targets: Sequence[Target]) -> Iterator[Live | PostError]:
        for target in targets:
            try:
                yield self._live(target)
            except PostError as error:
                yield error

    def show(self, live: Live, tags: Sequence[str]) -> str:
        post: PostFile = live.state
        with _about(post.path):
            return patches.diff(post.path, post.content, self._planned(post, tags, None).content)

    def write(self, live: Live, tags: Sequence[str], form: str | None = None) -> None:
        post: PostFile = live.state
        with _about(post.path):
            if (planned := self._planned(post, tags, form)) != post:
                self._replace(post, planned.content)
                self._last_written = planned

    def _live(self, target: Target) -> Live:
        if not target.path:
            raise PostError("This post did not come from a file of the site.")
        with _about(target.path):
            post = PostFile(
                self._content(target), target.path, self._generator, self._inherited(target.path)
            )
            if self._last_written and post == self._last_written:
                post = self._last_written  # The same bytes, which are parsed already.
            post.check_is(target)
            return Live(post.tags, post.form(), post)

    def _planned(self, post: PostFile, tags: Sequence[str], form: str | None) -> PostFile:
        return post.with_tags(tags, form)

    @abstractmethod
    def _content(self, target: Target) -> bytes: ...

    @abstractmethod
    def _inherited(self, path: str) -> tuple[str, ...] | None: ...

    @abstractmethod
    def _replace(self, post: PostFile, content: bytes) -> None: ...


class FolderPublisher(_FilePublisher):
    def __init__(self, folder: Path, generator: str) -> None:
        # Posts that were imported without their site still follow its rules.
        self._around, self._prefix = (None, "") if generator else site_around(folder)
        super().__init__(self._around.generator if self._around else generator)
        self._folder = folder
        # Zola publishes every file that lies beside a post.
        self._disk = Disk(folder, stage_at_top=self._generator == "zola")

    def read(self, targets: Sequence[Target]) -> Iterator[Live | PostError]:
        _check_folder(self._folder)
        if self._generator and not self._site:  # What its posts inherit would be unknown.
            raise UserError(
                f"{label(str(self._folder))} no longer holds a {self._generator.title()} site. "
                "Import the blog again."
            )
        return super().read(targets)

    @cached_property
    def _site(self) -> Site | None:
        site = self._around or (_site(self._folder) if self._generator else None)
        return site if site and site.generator == self._generator else None

    @cached_property
    def _inheritance(self) -> Inheritance | None:
        return Inheritance(self._site) if self._site else None

    def _content(self, target: Target) -> bytes:
        return self._disk.read(target.path)

    def _inherited(self, path: str) -> tuple[str, ...] | None:
        return self._inheritance.tags(self._prefix + path) if self._inheritance else ()

    def _planned(self, post: PostFile, tags: Sequence[str], form: str | None) -> PostFile:
        planned = super()._planned(post, tags, form)
        if planned != post:
            self._disk.check_writable(post.path)
        if self._site and self._generator == "zola" and tags and not post.tags:
            _check_zola_has_tags(self._site)
        return planned

    def _replace(self, post: PostFile, content: bytes) -> None:
        self._disk.replace(post.path, post.content, content)


class CopyPublisher(_FilePublisher):
    """For an upload. `inherited` holds, by path, what `Inheritance.tags` gave at the import."""

    def __init__(
        self,
        original: Callable[[Target], bytes | None],
        generator: str,
        inherited: Mapping[str, Sequence[str] | None] | None = None,
    ) -> None:
        super().__init__(generator)
        self._original, self._inherited_tags = original, inherited or {}
        self._written: dict[str, tuple[bytes, bytes]] = {}  # The first content and the last.

    def patch(self) -> bytes:
        return "".join(patches.diff(*change) for change in self._changes()).encode()

    def archive(self) -> bytes:
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for path, _, content in self._changes():
                member = zipfile.ZipInfo(path, time.localtime()[:6])
                member.external_attr = 0o100644 << 16  # Else only its owner could read it.
                archive.writestr(member, content, zipfile.ZIP_DEFLATED)
        return buffer.getvalue()

    def _changes(self) -> list[tuple[str, bytes, bytes]]:
        return sorted((path, old, new) for path, (old, new) in self._written.items() if old != new)

    def _content(self, target: Target) -> bytes:
        if target.path in self._written:
            return self._written[target.path][1]
        if target.path.startswith("/") or ".." in target.path.split("/"):
            raise UserError("the path leads out of the site's folder.")
        if (content := self._original(target)) is None:
            raise UserError("no copy of this file is kept. Upload the site again.")
        return content

    def _inherited(self, path: str) -> tuple[str, ...] | None:
        tags = self._inherited_tags.get(path, ())
        return None if tags is None else tuple(tags)

    def _replace(self, post: PostFile, content: bytes) -> None:
        first, last = self._written.get(post.path, (post.content, post.content))
        if last != post.content:
            raise ChangedError("the file has changed since it was read.")
        self._written[post.path] = first, content


@contextmanager
def _about(path: str) -> Iterator[None]:
    """Make whatever goes wrong with one file that post's error alone. A full disk ends the run."""
    try:
        yield
    except UserError as error:
        kind = ChangedError if isinstance(error, ChangedError) else PostError
        raise kind(f"{label(path)}: {error}") from None
    except OSError as error:
        if is_full(error):
            raise UserError(
                "The disk that holds your site is full. Free some space on it, then go on."
            ) from None
        raise PostError(f"{label(path)}: {label(error.strerror or str(error))}.") from None


def _site(folder: Path) -> Site:
    _check_folder(folder)
    return find_site(folder_tree(folder))


def _check_folder(folder: Path) -> None:
    with reading(label(str(folder))):
        if not folder.is_dir():
            raise UserError(f"{label(str(folder))} is not a folder. Check the path.")


def _check_zola_has_tags(site: Site) -> None:
    holders = [site.config, *map(section, section(site.config.get("languages")).values())]
    declared = (section(each) for holder in holders for each in listed(holder.get("taxonomies")))
    if not any(each.get("name") == "tags" for each in declared):
        raise UserError(
            'Zola would fail to build: add { name = "tags" } to the site\'s taxonomies.'
        )
