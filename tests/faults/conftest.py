import pytest

from tests.faults.machine import Holds, small_disk


@pytest.fixture
def holds(tmp_path):
    return Holds(tmp_path / "holds")


@pytest.fixture
def disk(tmp_path):
    with small_disk(tmp_path / "disk") as mounted:
        yield mounted
