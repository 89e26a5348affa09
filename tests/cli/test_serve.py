import json
import subprocess
import sys
from types import SimpleNamespace

import pytest

from tests.servers import Server, turtleking
from turtleking.server import network


def one_line(run):
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (1, "", 1), run.stderr
    return run.stderr


def test_help_does_not_import_the_server():
    code = "import sys, atexit; atexit.register(lambda: print(*sys.modules))\n"
    code += "from turtleking.cli import main; main()"
    run = subprocess.run([sys.executable, "-c", code, "--help"], capture_output=True, text=True)
    assert "Serve the app" in run.stdout
    assert not {"fastapi", "uvicorn", "sqlalchemy", "jinja2"} & set(run.stdout.split())


def test_a_port_in_use_is_one_line(server):
    run = turtleking("--port", server.port, TURTLEKING_DATABASE=server.database)
    assert "already in use" in one_line(run)


@pytest.mark.parametrize(
    "url",
    [
        "",
        "games.db",
        "mysql://x",
        "sqlite://",
        "sqlite:////no/such/folder.db",
        f"sqlite:///{__file__}",
        "sqlite:///x?timeout=soon",
        "sqlite:///x?timeout=1&timeout=2",
        "sqlite:///x%00y",
        "postgresql://u:secret@127.0.0.1:1/x",
        "postgresql://u:secret@127.0.0.1:1/x?colour=green",
        "postgresql://u:secret@127.0.0.1:port/x",
    ],
)
def test_a_bad_database_is_one_line(url):
    message = one_line(turtleking("serve", "--database", url))
    assert "database" in message
    assert "secret" not in message


def test_a_wrong_call_exits_with_2():
    assert turtleking("serve", "--port", "many").returncode == 2


def test_an_address_for_phones_is_printed_with_a_qr_code(tmp_path):
    with Server(tmp_path / "games.db", "--public-url", "http://table.test") as server:
        assert "On a phone, open http://table.test" in server.log
        assert "█" in server.log


def test_the_lan_address_is_that_of_a_real_network(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.1.1", "wlan0": "10.0.0.7"}
    adapters = [
        SimpleNamespace(nice_name=n, ips=[SimpleNamespace(ip=ip)]) for n, ip in found.items()
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert network.lan_address("0.0.0.0") == "10.0.0.7"
    assert network.lan_address("localhost") is None


@pytest.mark.parametrize("options", [[], ["--all"]])
def test_games_lists_and_gives_a_link_that_makes_a_keeper(own_server, options):
    game, http = own_server.new_game("Anna Bo"), own_server.http
    database = ("--database", own_server.database)
    assert "Anna, Bo (at deal 1)" in turtleking("games", *database).stdout
    link = json.loads(turtleking("games", game.id[:8], "--json", *options, *database).stdout)[
        "keeper_link"
    ]
    assert link.startswith(own_server.url)
    http.get(link)
    http.post(link.partition("#")[0], data={"link": link})
    http.post(f"/g/{game.id}/deals", data={"player": 1, "outcome": "turtle", "version": 1})
    assert game.sheet()["version"] == 2
    assert "No game has" in one_line(turtleking("games", "nothing", *database))
