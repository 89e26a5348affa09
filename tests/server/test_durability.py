import sys
import threading

import httpx
import psutil
import pytest

from tests.servers import eventually


def test_what_was_answered_survives_kill_9(own_server):
    game = own_server.new_game()

    def rename_until_killed():
        with pytest.raises(httpx.TransportError):  # noqa: PT012
            while True:
                game.send("rename_player", player=1, name=str(game.version))

    for more in (3, 11, 23):
        sender, goal = threading.Thread(target=rename_until_killed), game.version + more
        sender.start()
        eventually(lambda goal=goal: game.version >= goal)
        own_server.kill()
        sender.join()
        own_server.start()
        sheet = game.sheet()
        assert sheet["version"] in (game.version, game.version + 1)
        assert sheet["players"][0]["name"] == str(sheet["version"] - 1)
        game.version = sheet["version"]


@pytest.mark.skipif(sys.platform != "linux", reason="sets another process's limits")
def test_a_full_disk_is_a_clear_error_and_the_game_goes_on_afterwards(own_server, tmp_path):
    game = own_server.new_game()
    before = game.deal(1).json()
    process, full = (
        psutil.Process(own_server.process.pid),
        (tmp_path / "games.db-wal").stat().st_size,
    )
    process.rlimit(psutil.RLIMIT_FSIZE, (full, psutil.RLIM_INFINITY))
    response = game.deal(2, id="again")
    assert (response.status_code, response.json()["code"]) == (503, "storage_full")
    assert game.sheet() == before
    process.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY,) * 2)
    assert game.deal(2, id="again").json()["version"] == 3


def test_no_secret_is_stored_or_logged(own_server, tmp_path):
    game = own_server.new_game()
    game.deal(1)
    own_server.http.get("/")
    own_server.http.post("/new", data={"name": ["Anna", "Bo"]})
    stored = b"".join(file.read_bytes() for file in tmp_path.iterdir())
    for secret in (game.token, own_server.http.cookies["device"]):
        assert secret.encode() not in stored
        assert secret not in own_server.log
    assert game.id not in own_server.log
