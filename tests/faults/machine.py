"""What the tests do to a site's processes and disk."""

import errno
import os
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

from tests.support import wait_until


class Holds:
    """The test's side of hooks/sitecustomize.py."""

    def __init__(self, folder):
        self._folder = folder
        folder.mkdir()
        hooks = str(Path(__file__).parent / "hooks")
        self.variables = {
            "TAGWRIGHT_TEST_HOLDS": str(folder),
            "PYTHONPATH": os.pathsep.join([hooks, os.environ["PYTHONPATH"]]),
        }

    def set(self, *points):
        for point in points:
            (self._folder / point).touch()

    def process_at(self, point):
        note = self._folder / f"{point}.held"

        def holder():
            """The note may be empty as yet, or left by a process that has since ended."""
            with suppress(FileNotFoundError, ValueError, psutil.NoSuchProcess):
                process = psutil.Process(int(note.read_text()))
                return None if has_ended(process) else process

        return wait_until(holder, 120)

    def release(self, *points):
        for point in points:
            (self._folder / point).unlink()
            (self._folder / f"{point}.held").unlink()


def kill(processes):
    for process in processes:
        process.kill()
    wait_until(lambda: all(map(has_ended, processes)))


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class SmallDisk:
    def __init__(self, folder):
        self.folder, self._filler = folder, folder / "filler"

    def fill(self, room=0):
        with self._filler.open("ab", buffering=0) as filler:
            with pytest.raises(OSError, check=lambda error: error.errno == errno.ENOSPC):
                while True:
                    filler.write(bytes(2**20))
            filler.truncate(filler.tell() - room)

    def free(self):
        self._filler.unlink()


@contextmanager
def small_disk(folder):
    folder.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", folder]).returncode:
        pytest.skip("needs the right to mount a tmpfs")
    try:
        yield SmallDisk(folder)
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)
