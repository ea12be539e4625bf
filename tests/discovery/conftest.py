import pytest

from tests.discovery.support import listed
from tests.samples import BAKERY


@pytest.fixture
def bakery(blogger):
    """Listed, and not fitted: discovery needs no model."""
    return listed("bakery", BAKERY, blogger)
