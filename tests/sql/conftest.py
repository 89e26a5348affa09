from contextlib import closing

import pytest

from tests.store_contract import POND, add
from turtleking.sql.store import open_store


@pytest.fixture
def either(database):
    """A store on each kind of database."""
    with closing(open_store(database)) as store:
        yield store


@pytest.fixture
def rival(database):
    """The store of another process, on the same database as `either`."""
    with closing(open_store(database)) as store:
        yield store


@pytest.fixture
async def with_club(either):
    """It has the club that the games of `store_contract` are in."""
    await add(either, POND)
    return either
