"""The product in processes of its own, as a user runs it."""

import os
import socket
import subprocess
import sys
from pathlib import Path

MANAGE = Path(__file__).resolve().parents[1] / "manage.py"


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Installation:
    def __init__(self, folder: Path, **variables: str) -> None:
        self.folder = folder
        inherited = {name: value for name, value in os.environ.items() if name != "REDIS_URL"}
        self.environment = inherited | {
            "TAGWRIGHT_DATA_DIR": str(folder),
            "DJANGO_SETTINGS_MODULE": "tagger_site.settings",
            **variables,
        }

    def run(self, *arguments: object) -> subprocess.CompletedProcess[str]:
        line = [sys.executable, str(MANAGE), *map(str, arguments)]
        return subprocess.run(line, env=self.environment, encoding="utf-8", capture_output=True)

    def output(self, *arguments: object) -> str:
        finished = self.run(*arguments)
        if finished.returncode:
            raise RuntimeError(finished.stderr)
        return finished.stdout

    def spawn(self, *arguments: object) -> subprocess.Popen[str]:
        line = [sys.executable, str(MANAGE), *map(str, arguments)]
        return subprocess.Popen(
            line, env=self.environment, encoding="utf-8", stdout=subprocess.PIPE
        )

    def start(self) -> tuple[subprocess.Popen[str], str]:
        """The server's process, and the link that it printed."""
        server = self.spawn("start", "--port", free_port(), "--no-browser")
        assert server.stdout
        server.stdout.readline()
        return server, server.stdout.readline().strip()
