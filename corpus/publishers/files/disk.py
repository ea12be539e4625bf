"""Read and replace the files of one folder, and none outside it."""

import os
import stat
import tempfile
from contextlib import suppress
from pathlib import Path

from corpus.importers.static_sites.markdown import MAX_POST_BYTES
from corpus.publishers.contract import ChangedError
from tagger_site.errors import UserError

# Generators pass over such names, should a killed write leave one.
_PREFIX, _SUFFIX = ".tagwright-", "~"


class Disk:
    def __init__(self, folder: Path, *, stage_at_top: bool) -> None:
        self._folder, self._stage_at_top = folder.resolve(), stage_at_top
        self._swept: set[Path] = set()

    def read(self, path: str) -> bytes:
        file = self._find(path)
        self._sweep(self._staging(file))  # An undo after a killed write may replace nothing.
        with file.open("rb") as stream:
            # One byte over the limit is enough for the reader to refuse it.
            return stream.read(min(os.fstat(stream.fileno()).st_size, MAX_POST_BYTES) + 1)

    def check_writable(self, path: str) -> None:
        file = self._find(path)
        # The mode is asked too, since root may write anything.
        for each, what in ((file, "the file"), (file.parent, "its folder")):
            if not (each.stat().st_mode & 0o222 and os.access(each, os.W_OK)):
                raise UserError(f"{what} is read-only.")

    def replace(self, path: str, old: bytes, new: bytes) -> None:
        file = self._find(path)
        status = file.stat()
        self._sweep(staging := self._staging(file))
        descriptor, name = tempfile.mkstemp(_SUFFIX, _PREFIX, staging)
        staged = Path(name)
        try:
            with os.fdopen(descriptor, "wb") as stream:
                stream.write(new)
                stream.flush()
                os.fsync(descriptor)
            if hasattr(os, "chown"):
                for owner in ((-1, status.st_gid), (status.st_uid, -1)):
                    with suppress(OSError):
                        os.chown(staged, *owner)
            staged.chmod(stat.S_IMODE(status.st_mode))
            if self.read(path) != old:  # As late as can be, since an editor takes no lock.
                raise ChangedError("the file was edited just now, so nothing was written.")
            staged.replace(file)
        finally:
            staged.unlink(missing_ok=True)

    def _find(self, path: str) -> Path:
        file = Path(os.path.realpath(self._folder / path))
        if not file.is_relative_to(self._folder):
            raise UserError("the path leads out of the site's folder.")
        if not file.is_file():
            raise UserError("the file is no longer there. Import the blog again.")
        return file

    def _staging(self, file: Path) -> Path:
        return self._folder if self._stage_at_top else file.parent

    def _sweep(self, folder: Path) -> None:
        if folder not in self._swept:
            self._swept.add(folder)
            for litter in folder.glob(f"{_PREFIX}????????{_SUFFIX}"):
                with suppress(OSError):
                    litter.unlink()
