"""The product in processes of its own, as a user runs it. Under `scripts/with-servers` it is a
hosted site, with a PostgreSQL database, a Redis database and a second worker."""

import copy
import os
import secrets
import socket
import sqlite3
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

MANAGE = Path(__file__).resolve().parents[1] / "manage.py"
POSTGRESQL = os.environ.get("TAGWRIGHT_TEST_DATABASE_URL", "")
REDIS = os.environ.get("TAGWRIGHT_TEST_REDIS_URL", "")


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def without_settings(environment: Mapping[str, str]) -> dict[str, str]:
    """Less whatever could point at a real site."""
    ours = ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "TAGWRIGHT_", "AWS_")
    return {
        name: value
        for name, value in environment.items()
        if not name.startswith(ours) or name.startswith("TAGWRIGHT_TEST_")
    }


def _new_databases() -> dict[str, str]:
    import psycopg
    from redis import Redis

    name = f"site_{secrets.token_hex(8)}"
    with psycopg.connect(POSTGRESQL, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
    with Redis.from_url(REDIS) as redis:
        number = redis.incr("databases")
    return {
        "DATABASE_URL": f"{POSTGRESQL.rpartition('/')[0]}/{name}",
        "REDIS_URL": f"{REDIS}/{number}",
        "TAGWRIGHT_SECRET_KEY": secrets.token_hex(32),
    }


class Installation:
    def __init__(self, folder: Path, **variables: str) -> None:
        self.folder = folder
        self.environment = without_settings(os.environ) | {
            "TAGWRIGHT_DATA_DIR": str(folder),
            "TAGWRIGHT_STORAGE": str(folder),
            "DJANGO_SETTINGS_MODULE": "tagger_site.settings",
            **(_new_databases() if POSTGRESQL else {}),
            **variables,
        }

    def on_machine(self, name: str, **variables: str) -> "Installation":
        """The same hosted site, with a data folder of its own."""
        other = copy.copy(self)
        other.folder = self.folder.with_name(f"{self.folder.name}-{name}")
        other.environment = self.environment | {"TAGWRIGHT_DATA_DIR": str(other.folder)} | variables
        return other

    def run(self, *arguments: object) -> subprocess.CompletedProcess[str]:
        line = [sys.executable, str(MANAGE), *map(str, arguments)]
        return subprocess.run(line, env=self.environment, encoding="utf-8", capture_output=True)

    def output(self, *arguments: object) -> str:
        finished = self.run(*arguments)
        if finished.returncode:
            raise RuntimeError(finished.stderr)
        return finished.stdout

    def spawn(self, *arguments: object, **options: Any) -> subprocess.Popen[str]:
        line = [sys.executable, str(MANAGE), *map(str, arguments)]
        return subprocess.Popen(
            line, env=self.environment, encoding="utf-8", stdout=subprocess.PIPE, **options
        )

    def start(self) -> tuple[subprocess.Popen[str], str]:
        """The server's process, and the link that it printed."""
        lifeline, held = os.pipe()  # The second worker ends when the server's end closes.
        server = self.spawn("start", "--port", free_port(), "--no-browser", pass_fds=[held])
        assert server.stdout
        server.stdout.readline()
        if self.environment.get("DATABASE_URL"):
            second = self.on_machine("second")
            for queue in ("short", "models"):
                second.spawn("worker", "--queue", queue, "--supervised", stdin=lifeline)
        os.close(lifeline)
        os.close(held)
        return server, server.stdout.readline().strip()

    @contextmanager
    def serving(self, port: int, **options: Any) -> Iterator[list[subprocess.Popen[str]]]:
        """Without Redis, `start`. With it, `serve` and two workers. The web server comes first."""
        if self.environment.get("REDIS_URL"):
            second = self.on_machine("second") if "DATABASE_URL" in self.environment else self
            worker = ("worker", "--queue", "short", "--queue", "models")
            commands = [(self, ("serve", "--port", str(port))), (self, worker), (second, worker)]
        else:
            commands = [(self, ("start", "--port", str(port), "--no-browser"))]
        with ExitStack() as stack:
            processes = [stack.enter_context(on.spawn(*line, **options)) for on, line in commands]
            for process in processes:
                stack.callback(process.terminate)
            while not _listens(port):
                if processes[0].poll() is not None:
                    raise RuntimeError("The web server ended as it started.")
                time.sleep(0.1)
            yield processes

    def rows(self, query: str) -> list[Any]:
        if url := self.environment.get("DATABASE_URL"):
            import psycopg

            with psycopg.connect(url) as server:
                return server.execute(query).fetchall()
        with closing(sqlite3.connect(self.folder / "tagwright.sqlite3", timeout=20)) as database:
            database.isolation_level = None
            return database.execute(query).fetchall()
