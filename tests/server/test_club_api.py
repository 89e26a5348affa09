"""Clubs through the API, on both kinds of database."""

import asyncio
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.servers import Server
from turtleking.clubs import links
from turtleking.games.club import Role
from turtleking.games.games import Games
from turtleking.store.keys import key_of
from turtleking.server.club_api import GAMES_PER_PAGE
from turtleking.sql.store import open_store

NIGHT = {"id": "one", "date": "2026-10-17", "players": ["Anna", "Bo"], "king": "bo"}
TAP = {"id": "a", "version": 1, "type": "record_deal", "player": 2, "outcome": "showdown"}


def post(server, path, token=None, **body):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return server.http.post(f"/api{path}", json=body, headers=headers)


def found(server):
    answer = post(server, "/clubs", name=" Sommerhuset ")
    assert answer.status_code == 201
    return answer.json()


def enter(server, club, token=None, **changes):
    token = club["member_token"] if token is None else token
    return post(server, f"/clubs/{club['id']}/results", token, **NIGHT | changes)


def test_a_season_through_the_api(database):
    with Server(database) as server:
        club = found(server)
        with ThreadPoolExecutor(3) as pool:
            assert 201 in [x.status_code for x in pool.map(enter, [server] * 3, [club] * 3)]
        assert enter(server, club, king="Anna").status_code == 200
        new = {"players": ["ANNA", "Carl"], "rules": {"limit": 2}, "club": club["id"]}
        sheet = post(server, "/games", club["owner_token"], **new).json()
        assert [player["name"] for player in sheet["players"]] == ["Anna", "Carl"]
        assert post(server, f"/games/{sheet['id']}/commands", club["member_token"], **TAP).json()[
            "over"
        ]
        post(server, "/games", club["member_token"], **new)
        seen = server.http.get(f"/api/clubs/{club['id']}").json()
    assert seen["name"] == "Sommerhuset"
    assert [(x["king"], x["id"]) for x in seen["games"]] == [
        (None, None),
        ("Anna", None),
        ("Bo", None),
    ]
    people = sorted(seen["people"], key=lambda person: -person["rating"])
    figures = [(x["name"], x["games"], x["crowns"]) for x in people]
    assert figures == [("Bo", 1, 1), ("Anna", 2, 1), ("Carl", 1, 0)]


def test_each_route_refuses_no_token_another_clubs_a_renewed_and_a_lesser_one(tmp_path):
    with Server(tmp_path / "games.db") as server:
        club, other = found(server), found(server)
        new = {"players": ["Anna", "Bo"], "club": club["id"]}
        sheet = post(server, "/games", club["member_token"], **new).json()
        with closing(open_store(f"sqlite:///{tmp_path}/games.db")) as store:
            owner = key_of(club["owner_token"])
            asyncio.run(links.renew(Games(store), club["id"], owner, Role.MEMBER))
        commands = f"/games/{sheet['id']}/commands"
        for token in ("", other["owner_token"], club["member_token"], club["id"]):
            answers = [post(server, "/games", token, **new), enter(server, club, token)]
            answers.append(post(server, commands, token, **TAP))
            assert {each.status_code for each in answers} == {403 if token else 401}
            headers = {"Authorization": f"Bearer {token}".strip()}
            assert (
                sheet["id"] not in server.http.get(f"/api/clubs/{club['id']}", headers=headers).text
            )
        assert enter(server, club, sheet["keeper_token"]).status_code == 403
        assert enter(server, club, club["owner_token"]).json()["games"][0]["id"] == sheet["id"]
        assert post(server, commands, sheet["keeper_token"], **TAP).status_code == 200


@pytest.mark.parametrize(
    "change",
    [
        {"king": "Carl"},
        {"players": ["Bo"]},
        {"players": ["Bo", "BO"]},
        {"date": "2026-02-30"},
        {"date": "20261017"},
        {"totals": []},
        {"totals": [1]},
        {"totals": [1, -1]},
        {"totals": [1, True]},
        {"limit": 0},
        {"deals": []},
    ],
)
def test_a_wrong_result_changes_nothing(server, change):
    club = found(server)
    assert enter(server, club, **change).status_code == 422
    assert server.http.get(f"/api/clubs/{club['id']}").json()["games"] == []


def test_an_unknown_club_is_not_found(server):
    answers = [server.http.get(f"/api/clubs/{'x' * 20}"), enter(server, {"id": "x"}, "token")]
    answers.append(post(server, "/games", "token", players=["Anna", "Bo"], club=""))
    assert {(x.status_code, x.json()["code"]) for x in answers} == {(404, "unknown_club")}


def test_a_long_list_is_paged_and_the_people_cover_it_all(server):
    club = found(server)
    for number in range(GAMES_PER_PAGE + 1):
        first = enter(server, club, id=str(number), date=f"{1800 + number}-01-01").json()
    last = server.http.get(first["next"]).json()
    assert (len(first["games"]), first["people"][0]["crowns"]) == (200, 201)
    assert ([x["date"] for x in last["games"]], last["next"]) == (["1800-01-01"], None)


def test_the_machines_owner_lists_the_clubs_and_gets_into_one(tmp_path):
    def run(*arguments):
        command = [sys.executable, "-c", "from turtleking.cli import main; main()", *arguments]
        options = ["--json", "--database", f"sqlite:///{tmp_path}/games.db"]
        return json.loads(subprocess.run(command + options, capture_output=True, check=True).stdout)

    with Server(tmp_path / "games.db") as server:
        enter(server, club := found(server))
        assert run("clubs") == [{"id": club["id"], "name": "Sommerhuset", "games": 1}]
        assert run("games")[0].items() >= {"date": "2026-10-17", "deals": 0, "king": "Bo"}.items()
        link = run("clubs", club["id"][:6])["owner_link"]
        server.http.get(f"/c/{club['id']}/join")
        server.http.post(f"/c/{club['id']}/join", data={"link": link})
        assert "Show an owner link" in server.http.get(f"/c/{club['id']}/links").text
