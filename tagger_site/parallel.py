"""Spreading a command's work over the processor's cores."""

import gc
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any, TypeVar

from django.db import connections
from threadpoolctl import threadpool_limits

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_MOST_WORKERS = 8
_inherited: list[Callable[[int], Any]] = []


def parallel_map(work: Callable[[_Item], _Result], items: Sequence[_Item]) -> Iterator[_Result]:
    """Like `map`. For commands only: a process with other threads must not fork."""
    # Forked workers start with the model open. Where forking is unsafe, each would have to
    # start from nothing, which costs more than it saves.
    workers = 1
    if sys.platform == "linux":
        workers = min(len(os.sched_getaffinity(0)), len(items), _MOST_WORKERS)
    if workers < 2:
        yield from map(work, items)
        return
    connections.close_all()  # A connection cannot be shared; each worker opens its own.
    _inherited[:] = [lambda number: work(items[number])]
    gc.freeze()  # Or each worker's collector would walk, and so copy, all that it inherits.
    with threadpool_limits(1):
        pool = ProcessPoolExecutor(workers, get_context("fork"))
        try:
            yield from pool.map(_work_on, range(len(items)), chunksize=1 + len(items) // 100)
        finally:
            pool.shutdown(cancel_futures=True)


def _work_on(number: int) -> Any:
    return _inherited[0](number)
