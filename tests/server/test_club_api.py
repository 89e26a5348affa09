"""Clubs through the API, on both kinds of database."""

import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from tests.servers import Server
from turtleking.server.club_api import GAMES_PER_PAGE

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
        assert enter(server, club).status_code == 201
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
    figures = [(x["rank"], x["name"], x["games"], x["crowns"], x["beaten"]) for x in seen["people"]]
    assert figures == [(1, "Bo", 1, 1, 1), (2, "Anna", 2, 1, 0.5), (3, "Carl", 1, 0, 0)]


def ten_at_once(*servers):
    club = found(servers[0])
    with ThreadPoolExecutor(10) as pool:
        answers = list(pool.map(enter, (servers * 10)[:10], [club] * 10))
    assert sorted(answer.status_code for answer in answers) == [200] * 9 + [201]
    for server in servers:
        for other in ({"king": "Anna"}, {"date": "2026-10-16"}, {"totals": [6, 1]}, {"group": "A"}):
            refused = enter(server, club, **other)
            assert (refused.status_code, refused.json()["code"]) == (422, "reused_id")
        again = enter(server, club, king="Bo", limit=None)
        assert (again.status_code, again.json()) == (200, answers[0].json())
    assert [game["king"] for game in answers[0].json()["games"]] == ["Bo"]


def test_ten_results_at_once_under_one_id_are_one(database):
    with Server(database) as server:
        ten_at_once(server)


def test_ten_results_at_once_under_one_id_are_one_across_two_processes(database):
    with Server(database) as one, Server(database) as other:
        ten_at_once(one, other)


def test_a_result_may_be_of_tomorrow_but_no_later(server):
    club, today = found(server), datetime.now(UTC).astimezone().date()
    # The later one goes first, and is a day further off, in case midnight passes.
    dates = (str(today + timedelta(days)) for days in (3, 1))
    assert [enter(server, club, date=day).status_code for day in dates] == [422, 201]


def test_places_count_and_the_same_id_with_other_places_is_refused(server):
    club, night = found(server), {"players": ["Anna", "Bo", "Carl", "Dea"], "places": [3, 1, 2, 2]}
    post(server, "/games", club["member_token"], players=["Bo", "Emil"], club=club["id"])
    people = enter(server, club, **night).json()["people"]
    assert [(x["rank"], x["name"], x["beaten"], x["average_place"]) for x in people] == [
        (1, "Bo", 1, 1),
        (2, "Carl", 0.5, 2),
        (2, "Dea", 0.5, 2),
        (4, "Anna", 0, 4),
        (4, "Emil", 0, None),
    ]
    assert enter(server, club, **night).status_code == 200
    for other in ([2, 1, 3, 4], None):
        assert enter(server, club, **night | {"places": other}).json()["code"] == "reused_id"


def test_a_keeper_token_works_in_a_club_that_has_no_name(server):
    first = server.new_game()
    page = server.http.get("/c/mine/games", headers={"Cookie": f"device={first.token}"}).text
    club = re.search(r"/c/([\w-]{16,})/", page)[1]
    sheet = post(server, "/games", first.token, players=["Anna", "Bo"], club=club).json()
    assert post(server, f"/games/{sheet['id']}/commands", sheet["keeper_token"], **TAP).is_success


def test_each_route_refuses_no_token_another_clubs_a_renewed_and_a_lesser_one(tmp_path):
    with Server(tmp_path / "games.db") as server:
        club, other = found(server), found(server)
        new = {"players": ["Anna", "Bo"], "club": club["id"]}
        sheet = post(server, "/games", club["member_token"], **new).json()
        owner = {"Cookie": "device=owner"}
        join = {"link": f"/c/{club['id']}/join#{club['owner_token']}"}
        server.http.post(f"/c/{club['id']}/join", data=join, headers=owner)
        server.http.post(f"/c/{club['id']}/links", data={"do": "renew-join"}, headers=owner)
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
        {"totals": [7, 6], "limit": 6},
        {"places": []},
        {"places": [1]},
        {"places": [1, 1]},
        {"places": [1, 2]},
        {"places": [2, 2]},
        {"places": [3, 1]},
        {"places": [0, 1]},
        {"places": [2, True]},
        {"date": "9999-12-31"},
        {"group": "\0"},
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
        assert server.http.post(f"/c/{club['id']}/links", data={"do": "renew-look"}).is_success
