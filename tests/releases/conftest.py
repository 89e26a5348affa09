import shutil

import pytest

from tests.releases.frozen import FOLDER, NOW, fill_at_schema_0001, installation, old_rows
from tests.servers import turtleking


@pytest.fixture
def then(clock):
    """The moment when the data was frozen. Lobbies and deleted games did not last long after."""
    clock.now = NOW
    return clock


@pytest.fixture
def way():
    """How the data comes to this release. A test can parametrize it with the `WAYS`."""
    return "games.db"


@pytest.fixture
def old_database(way, tmp_path, request):
    url = f"sqlite:///{tmp_path}/games.db"
    if way.endswith("postgresql"):
        url = request.getfixturevalue("postgres").new_database()
    if way == "games.db":
        shutil.copyfile(FOLDER / "games.db", tmp_path / "games.db")
    elif way.startswith("games.db"):
        fill_at_schema_0001(url, old_rows(tmp_path))
    else:
        done = turtleking("restore", FOLDER / "dump.jsonl", "--database", url)
        assert (done.returncode, done.stderr) == (0, "")
    return url


@pytest.fixture
async def upgraded(old_database, then):
    async with installation(old_database, then) as server:
        yield server
