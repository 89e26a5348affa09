from contextlib import closing

import pytest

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
