"""Pushes over HTTP, as a phone of any age or a broken one sends them."""

import json
import uuid

import pytest

from turtleking.sync.messages import LONGEST_TAIL, MOST_WANTED


def deal(number, player=2, outcome="turtle", **more):
    event = {"type": "deal_recorded", "deal": number, "player": player, "outcome": outcome}
    return {"at": 1_700_000_000.0, "event": event | more, "command_id": uuid.uuid4().hex}


def post(server, device, body, **headers):
    headers = {"Cookie": f"device={device}", **headers}
    return server.http.post("/sync/exchange", content=json.dumps(body), headers=headers)


def push(server, device, tail, **headers):
    body = {"wanted": [{"id": tail["id"]}], "pushed": {"games": [tail]}}
    return post(server, device, body, **headers)


@pytest.fixture
def game(server):
    return server.new_game(limit=2)


@pytest.fixture
def tail(server, game):
    """An empty one, that grows from the game's start."""
    (pulled,) = post(server, game.token, {"wanted": [{"id": game.id}]}).json()["document"]["games"]
    return pulled | {"since": 1, "after": f"@{pulled['log'][0]['at']:.6f}", "log": []}


def test_a_push_is_stored_once_and_watchers_hear_of_it(server, game, tail):
    tail["log"] = [deal(1), deal(2, player=1)]
    with server.watch(f"{game.path}/live") as socket:
        socket.recv()
        first, again = (push(server, game.token, tail).json() for _ in range(2))
        assert [each["player"] for each in json.loads(socket.recv())["deals"]] == [2, 1]
    assert (first, game.sheet()["version"]) == (again, 3)


@pytest.mark.parametrize(
    ("last", "code", "cause"),
    [
        (deal(2, outcome="turtle"), "player_out", "Bo went out in deal 1."),
        (deal(2, player=9), "unknown_player", "There is no player 9"),
        (deal(7, player=1), "malformed", "breaks the rules by line 3"),
        (deal(2, player="Anna"), "malformed", "“player”"),
        (deal(2, player=1, turned={"hands": []}), "malformed", ""),
        (deal(2, player=1) | {"at": -1}, "malformed", "“at”"),
        (deal(2, player=1) | {"command_id": "<b>"}, "malformed", "“command_id”"),
        (deal(2, player=1) | {"event": {"type": "redone"}}, "nothing_to_redo", "nothing to redo"),
        (deal(2, player=1, dance=True), "newer_release", "newer version"),
    ],
)
def test_a_bad_tail_is_refused_whole_with_the_cause(server, game, tail, last, code, cause):
    tail["log"] = [deal(1, outcome="showdown"), last]
    refused = push(server, game.token, tail).json()["refused"][game.id]
    assert (refused["code"], cause in refused["cause"]) == (code, True)
    assert game.sheet()["version"] == 1


def test_a_tail_that_is_too_long_is_refused_in_the_phones_language(server, game, tail):
    tail["log"] = [deal(1)] * (LONGEST_TAIL + 1)
    answer = push(server, game.token, tail, **{"Accept-Language": "da"}).json()
    assert "højst sende 1000 ændringer" in answer["refused"][game.id]["cause"]


def test_only_a_keeper_pushes_or_pulls(server, game, tail):
    deletion = {"erase_at": 1, "changed_at": {"erase_at": 2e9}}
    for sent in (tail, tail | {"log": [deal(1)]}, tail | deletion):
        answer = push(server, "stranger", sent).json()
        assert not any(answer.get("document", {}).values())
        assert answer["refused"][game.id]["code"] == "not_keeper"
    assert push(server, "", tail).status_code == 403
    assert push(server, game.token, tail, Origin="https://other.example").status_code == 403
    assert game.sheet()["version"] == 1


def test_the_listing_has_the_keepers_games_and_no_others(server, game):
    def listed(device):
        return server.http.post("/sync/listing", headers={"Cookie": f"device={device}"}).json()

    assert (list(listed(game.token)["played"]), listed("stranger")["played"]) == ([game.id], {})


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ([], 422),
        ({"wanted": [{"since": 1}]}, 422),
        ({"wanted": [{"id": "a" * 20}] * (MOST_WANTED + 1)}, 422),
        ({"wanted": [], "pushed": {"clubs": [{"id": "a" * 20, "origin": "a" * 20}] * 2}}, 422),
        (["x" * 2_000_000], 413),
    ],
    ids=["a list", "no id", "too many wanted", "two pushed", "too large"],
)
def test_a_body_that_is_no_exchange_gets_a_problem(server, body, status):
    assert post(server, "phone", body).status_code == status
