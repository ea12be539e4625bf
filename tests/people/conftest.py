import pytest

from tests.people.support import client_of, join


@pytest.fixture
def member(bakery, neighbour):
    """The client of a second person on the bakery."""
    client = client_of(neighbour)
    join(bakery, client)
    return client
