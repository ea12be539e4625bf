"""The benchmarks run as plain modules, without the settings that pytest gives every test."""

import os
import subprocess
import sys
from pathlib import Path


def test_the_keystroke_count_loads_without_djangos_settings():
    plain = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    line = [sys.executable, "-c", "import benchmarks.keystrokes"]
    assert subprocess.run(line, cwd=Path(__file__).parents[1], env=plain).returncode == 0
