"""Lets a test stop a process of the site at a chosen point of its work.

While the file POINT exists in the folder TAGWRIGHT_TEST_HOLDS, the process that reaches that point
writes its id to POINT.held, and waits for the former file to go.
"""

import os
import runpy
import sys
import time
from functools import wraps
from importlib.machinery import PathFinder
from pathlib import Path

runpy.run_path(str(Path(__file__).parents[2] / "offline" / "sitecustomize.py"))

# For each point: the module, the function, and which of its calls.
POINTS = {
    "reading": ("corpus.importing.spool", "Shelf.put", 100),
    "import": ("corpus.importing.staging", "Stage._write", 2),  # One batch is staged.
    "fit": ("suggestions.engine.storage", "_write_padded", 3),  # Two arrays are written.
    "write": ("corpus.publishers.files.disk", "os.fsync", 3),  # Two posts are written, one staged.
    "next-file": ("corpus.publishers.files.disk", "Disk.replace", 3),
    "uncommitted": ("suggestions.deciding.decisions", "touch", 1),
    "unanswered": ("suggestions.views.steps", "standing_of", 1),
}


def _holding(function, point, nth):
    order, calls = Path(os.environ["TAGWRIGHT_TEST_HOLDS"], point), 0

    @wraps(function)
    def held(*args, **kwargs):
        nonlocal calls
        calls = calls + 1 if order.exists() else 0
        if calls == nth:
            order.with_suffix(".held").write_text(str(os.getpid()))
            while order.exists():
                time.sleep(0.02)
        return function(*args, **kwargs)

    return held


class _Finder:
    def find_spec(self, name, path, _target=None):
        points = {point: rest for point, (module, *rest) in POINTS.items() if module == name}
        if not points:
            return None
        spec = PathFinder.find_spec(name, path)
        execute = spec.loader.exec_module

        def execute_and_wrap(module):
            execute(module)
            for point, (function, nth) in points.items():
                outer, _, inner = function.rpartition(".")
                owner = getattr(module, outer) if outer else module
                setattr(owner, inner, _holding(getattr(owner, inner), point, nth))

        spec.loader.exec_module = execute_and_wrap
        return spec


sys.meta_path.insert(0, _Finder())
