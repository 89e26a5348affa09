import pytest
from hypothesis import settings

from tests.family import Family
from tests.party import PartyTable
from tests.postgres import Postgres
from tests.servers import Server, together
from tests.tournament import Room
from turtleking.bundle.build import build
from turtleking.sql.store import open_store
from turtleking.store import Database

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


class Clock:
    def __init__(self):
        self.now = 1_800_000_000.0
        self.readings = 0

    def __call__(self):
        self.readings += 1
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def store(tmp_path):
    store = open_store(f"sqlite:///{tmp_path}/games.db")
    yield store
    store.close()


@pytest.fixture
def db(store, clock):
    return Database(store, clock)


@pytest.fixture
def room(db, clock):
    return Room(db, clock)


@pytest.fixture
def party(db, clock):
    return PartyTable(db, clock)


@pytest.fixture
async def family(db, clock):
    return await Family(db, clock).found()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared, for tests that neither stop it nor count its games."""
    with Server(tmp_path_factory.mktemp("server") / "games.db", "--no-rate-limits") as server:
        yield server


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path / "games.db") as server:
        yield server


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as postgres:
        yield postgres


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path):
    """The URL of an empty database, of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/games.db"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def server_command():
    """What starts `two_servers`. A test can override or parametrize it."""
    return ()


@pytest.fixture
def two_servers(postgres, server_command):
    database = postgres.new_database()
    with together(*(Server(database, command=server_command) for _ in range(2))) as both:
        yield both


@pytest.fixture(scope="session")
def pocket_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pocket")
    build(folder)
    return folder
