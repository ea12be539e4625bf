"""Keeping child processes alive for as long as their parent lives, and no longer."""

import logging
import os
import signal
import subprocess
import sys
import threading
import time
from argparse import SUPPRESS, ArgumentParser
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

logger = logging.getLogger(__name__)

_CHECK_SECONDS = 2


def add_supervised_option(parser: ArgumentParser) -> None:
    parser.add_argument("--supervised", action="store_true", help=SUPPRESS)


def worker_commands(queue_names: Sequence[str]) -> list[list[str]]:
    return [["worker", "--queue", name] for name in queue_names]


@contextmanager
def supervised(commands: Sequence[Sequence[str]], sockets: Sequence[int] = ()) -> Iterator[None]:
    stopping = threading.Event()
    search_path = os.pathsep.join(sys.path)

    def spawn(command: Sequence[str]) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            # A child imports from where we did, and not from the folder that the user is in.
            [sys.executable, "-P", "-m", "tagger_site", *command, "--supervised"],
            stdin=subprocess.PIPE,
            # One BLAS thread leaves a core to the pages, and several stall on a busy machine.
            env={"OPENBLAS_NUM_THREADS": "1", **os.environ, "PYTHONPATH": search_path},
            pass_fds=sockets,
            start_new_session=True,
        )

    def supervise() -> None:
        children = list(map(spawn, commands))
        while not stopping.wait(_CHECK_SECONDS):
            for place, command in enumerate(commands):
                if (status := children[place].poll()) is not None:
                    logger.warning("%s ended with %s; restarting it", " ".join(command), status)
                    children[place] = spawn(command)
        for child in children:
            child.terminate()
        for child in children:
            try:
                child.wait(10)
            except subprocess.TimeoutExpired:
                child.kill()

    exit_on_termination()
    thread = threading.Thread(target=supervise, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()


def exit_on_termination() -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())


def wait_for_ever() -> NoReturn:
    while True:
        time.sleep(60)


def stop_with_parent() -> None:
    # On Windows, while a thread reads standard input, a library that inspects it as it loads hangs.
    lifeline = os.dup(sys.stdin.fileno())
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())

    def watch() -> None:
        # The parent holds the other end of this pipe, which closes even if the parent is killed.
        os.read(lifeline, 1)
        while True:  # Python drops an exit that a signal raises inside a finaliser.
            os.kill(os.getpid(), signal.SIGTERM)
            time.sleep(5)

    threading.Thread(target=watch, daemon=True).start()
