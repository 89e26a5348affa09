from itertools import count

import pytest

from tests.stored_games import let_keep, seated
from tests.sync.table import Keeper
from turtleking.sql.store import open_store
from turtleking.store import Database


@pytest.fixture
def new_store(tmp_path):
    stores = []

    def new_store():
        stores.append(open_store(f"sqlite:///{tmp_path}/{len(stores)}.db"))
        return stores[-1]

    yield new_store
    for store in stores:
        store.close()


@pytest.fixture
def on_server(new_store):
    """Its clock moves at each reading, as a real one does."""
    return Database(new_store(), count(1_800_000_000.0, 0.001).__next__)


@pytest.fixture
def host(new_store, on_server):
    return Keeper("host", new_store(), on_server)


@pytest.fixture
def guest(new_store, on_server):
    return Keeper("guest", new_store(), on_server)


@pytest.fixture
async def game(on_server, host, guest):
    """The id of a game in the host's own club, which the guest keeps too. Both phones have it."""
    stored = await seated(on_server)
    await let_keep(on_server, stored.id)
    await host.sync()
    await guest.sync()
    return stored.id
