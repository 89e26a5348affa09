"""A socket follows what is done through its own process, and through another."""

import json
import re

import httpx
import pytest

from tests.server.test_club_api import found, post
from tests.servers import Server

KEEPERS_BUTTON = "formaction"


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def pair(request, tmp_path_factory):
    if request.param == "sqlite":
        database = tmp_path_factory.mktemp("following") / "games.db"
    else:
        database = request.getfixturevalue("postgres").new_database()
    with Server(database, "--public-url", "http://table.test") as one, Server(database) as other:
        yield one, other


@pytest.fixture(params=[0, 1], ids=["one process", "two processes"])
def servers(pair, request):
    """The one that is asked, and the one that is watched."""
    return pair[0], pair[request.param]


def ask(server, phone, path, **form):
    headers = {"Cookie": f"device={phone}"}
    answer = httpx.post(server.url + path, data=form, headers=headers, trust_env=False, timeout=30)
    assert answer.status_code < 400, answer.text
    return answer


def watch(server, phone, game_id):
    cookie = {"Cookie": f"device={phone}"}
    return server.watch(f"/g/{game_id}/live?language=en", additional_headers=cookie)


def wait_for(socket, is_there):
    while not ((message := socket.recv(30)) and is_there(message)):
        pass
    return message


def club_with_game(server):
    """The phone `owner` owns it, and `member` has joined by the link."""
    club = found(server)
    for phone in ("owner", "member"):
        ask(server, phone, f"/c/{club['id']}/join", link=f"#{club[f'{phone}_token']}")
    new = {"players": ["Anna", "Bo"], "club": club["id"]}
    return club["id"], post(server, "/games", club["owner_token"], **new).json()["id"]


def test_a_guest_loses_the_keepers_view_when_the_keeper_links_are_taken_back(servers):
    asked, watched = servers
    game = asked.new_game()
    page = ask(asked, game.token, f"/g/{game.id}/share", do="invite").text
    ask(asked, "guest", f"/g/{game.id}/keep", link=re.search(r"/keep#[\w-]+", page)[0])
    with watch(watched, "guest", game.id) as socket:
        assert KEEPERS_BUTTON in socket.recv(30)
        ask(asked, game.token, f"/g/{game.id}/share", do="take-back")
        assert KEEPERS_BUTTON not in wait_for(socket, bool)
        game.deal(1)
        assert KEEPERS_BUTTON not in wait_for(socket, lambda page: 'data-version="2"' in page)


def test_a_member_loses_the_keepers_view_when_the_link_to_join_is_renewed(servers):
    asked, watched = servers
    club, game = club_with_game(asked)
    with watch(watched, "member", game) as member, watch(watched, "owner", game) as owner:
        assert all(KEEPERS_BUTTON in socket.recv(30) for socket in (member, owner))
        ask(asked, "owner", f"/c/{club}/links", do="renew-join")
        assert KEEPERS_BUTTON not in wait_for(member, bool)
        ask(asked, "owner", f"/g/{game}/deals", player=1, outcome="turtle", version=1)
        assert KEEPERS_BUTTON in wait_for(owner, bool)


def test_a_lobby_is_followed_into_its_game(servers):
    asked, watched = servers
    lobby = ask(asked, "host", "/party").headers["Location"]
    with watch(watched, "anna", lobby.removeprefix("/g/")) as socket:
        assert "Gunvor" not in socket.recv(30)
        for name, colour in (("Anna", "red"), ("Gunvor", "blue")):
            turtle = {"colour": colour, "shell": "dots", "hat": "top"}
            ask(asked, name.lower(), f"{lobby}/join", name=name, **turtle)
        wait_for(socket, lambda page: "Gunvor" in page)
        ask(asked, "host", f"{lobby}/start")
        wait_for(socket, lambda page: 'data-version="1"' in page)
        ask(asked, "host", f"{lobby}/deals", player=1, outcome="turtle", version=1)
        wait_for(socket, lambda page: 'data-version="2"' in page)


def test_a_rename_in_the_club_reaches_pages_and_programs(servers):
    asked, watched = servers
    club, game = club_with_game(asked)
    anna = asked.http.get(f"/api/clubs/{club}").json()["people"][0]["id"]
    with watch(watched, "guest", game) as page, watched.watch(f"/api/games/{game}/live") as program:
        assert all("Anna" in socket.recv(30) for socket in (page, program))
        ask(asked, "member", f"/c/{club}/people/{anna}", new_name="Gunvor")
        assert "Gunvor" in wait_for(page, bool)
        assert json.loads(program.recv(30))["players"][0]["name"] == "Gunvor"
