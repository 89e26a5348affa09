"""A tournament's club, as a server tells of it."""

import re

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from tests.server.test_club_api import found
from tests.server.test_tournament_api import Cup


def test_the_club_counts_its_games_and_tells_no_looker_its_id(server):
    club = found(server)
    cup = Cup(server, 6, club["member_token"], club=club["id"], heats=1)
    cup.play_round()
    cup.seat(2)
    cup.play_round()
    answer = server.http.get(f"/api/clubs/{club['id']}")
    first = answer.json()["people"][0]
    assert (first["name"], first["crowns"], len(answer.json()["games"])) == ("Anna", 2, 3)
    assert cup.id not in answer.text
    assert "Anna is the champion" in server.http.get(f"/c/{club['id']}").text


def test_deleting_it_in_mid_heat_tells_those_who_watch(server):
    club = found(server)
    cup, path = Cup(server, 8, club["member_token"], club=club["id"]), f"/c/{club['id']}"
    with (
        httpx.Client(base_url=server.url, trust_env=False) as owner,
        server.watch(f"/t/{cup.id}/live?view=/tv") as tv,
        server.watch(f"/g/{cup.games()[0].id}/live") as table,
    ):
        owner.get("/")
        owner.post(f"{path}/join", data={"link": club["owner_token"]})
        (line,) = re.findall(r'name="tournament" value="(.*?)"', owner.get(f"{path}/select").text)
        owner.post(f"{path}/select", data={"do": "delete", "tournament": line})
        for socket in (tv, table):
            with pytest.raises(ConnectionClosed, match="4404"):
                list(iter(lambda socket=socket: socket.recv(10), None))
