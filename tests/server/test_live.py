import json
import re
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.served_party import Party
from tests.stored_games import HOST, run, seated
from turtleking.clubs import clubs
from turtleking.games import commands, storage
from turtleking.rules import RecordDeal
from turtleking.screens.errors import TooFast
from turtleking.server import rooms


def closed_with(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.recv(10)
    return closed.value.rcvd.code


def test_fifty_phones_behind_one_address_get_the_sheet_and_each_change(own_server):
    game = own_server.new_game()
    with ExitStack() as stack:
        sockets = [stack.enter_context(own_server.watch(f"{game.path}/live")) for _ in range(50)]
        for sheet in (game.sheet, lambda: game.deal(2).json()):
            expected = sheet()
            assert [json.loads(socket.recv(10)) for socket in sockets] == [expected] * 50


def test_a_page_gets_signs_of_life_and_a_watchers_picture(server):
    game = server.new_game()
    with server.watch(f"/g/{game.id}/live?language=da") as socket:
        assert "1. giv" in socket.recv(10)
        socket.send("")
        assert socket.recv(10) == ""
        game.deal(2)
        rendered = socket.recv(10)
    assert "<bdi>Bo</bdi> råbte skildpadde" in rendered
    assert "formaction" not in rendered


def test_a_tap_is_answered_with_the_keepers_picture_and_no_watcher_gets_that(server):
    game = server.new_game()
    cookie, live = {"Cookie": f"device={game.token}"}, f"/g/{game.id}/live?language=en"
    with server.watch(live, additional_headers=cookie) as keeper, server.watch(live) as watcher:
        keeper.recv(10), watcher.recv(10)
        tap = {"player": 2, "outcome": "turtle", "version": 1}
        headers = cookie | {"Turtleking-Shell": "1"}
        answer = server.http.post(f"/g/{game.id}/deals", data=tap, headers=headers).text
        assert keeper.recv(10) == answer
        watched = watcher.recv(10)
    assert all('data-version="2"' in page for page in (answer, watched))
    assert "formaction" in answer
    assert "formaction" not in watched


def test_a_page_that_names_what_it_has_gets_only_the_regions_that_change(server):
    game = server.new_game()
    tag = re.search(r'data-tag="(\w+)"', server.http.get(f"/g/{game.id}").text)[1]
    with server.watch(f"/g/{game.id}/live?language=en&has={tag}") as socket:
        assert socket.recv(10) == ""
        game.deal(2)
        update = json.loads(socket.recv(10))
    assert update["from"] == tag
    assert f'data-tag="{update["to"]}"' in server.http.get(f"/g/{game.id}").text
    assert ["replace", "heading", '<span id="heading">Deal 2</span>'] in update["steps"]


def test_a_hold_sends_no_byte_to_any_other_phone(server):
    party = Party(server, ["Anna", "Bo", "Carl"])
    deal, _ = party.deal()
    live = f"{party.path}/live?has=nothing"
    cookies = [{"Cookie": f"device={guest.cookies['device']}"} for guest in party.guests[1:]]
    with ExitStack() as stack:
        bo, carl = (stack.enter_context(server.watch(live, additional_headers=x)) for x in cookies)
        bo.recv(10), carl.recv(10)
        party.guests[1].post(f"{party.path}/felt", data={"do": "hold", "deal": deal})
        assert "You hold" in bo.recv(10)
        party.host.post(f"{party.path}/felt", data={"do": "call-off", "deal": deal})
        assert "The keeper starts the next deal." in carl.recv(10)


def test_an_unknown_game_closes_with_4404(server):
    with server.watch("/api/games/nothing/live") as socket:
        assert closed_with(socket) == 4404


def test_a_large_message_closes_the_socket(server):
    with server.watch(f"{server.new_game().path}/live") as socket:
        socket.recv(10)
        socket.send("x" * 2000)
        assert closed_with(socket) == 1009


def test_another_site_gets_no_socket(server):
    with (
        pytest.raises(InvalidStatus),
        server.watch(f"{server.new_game().path}/live", origin="http://other.test"),
    ):
        pass


async def test_a_change_is_drawn_once_for_each_kind_of_viewer(db):
    hall, stored, drawn = rooms.Rooms(), await seated(db), []
    db.listeners.append(hall.hear)
    with hall.enter(stored, None) as (room, changed):
        for _ in range(2):
            for kind in ("keeper", "watcher", "watcher", "keeper"):
                hall.rendered(room.shown, kind, lambda: drawn.append(room.shown.game.version))
            stored = await run(db, stored, RecordDeal(1, "turtle"))
        assert changed.is_set()
    assert drawn == [1, 1, 2, 2]
    assert not hall.records()
    assert not hall.showing([stored.id, stored.club.id])


async def test_a_room_shows_both_of_two_changes_that_passed_each_other(db):
    hall, stored = rooms.Rooms(), await seated(db)
    db.listeners.append(hall.hear)

    async def deal_while_the_club_is_named(tx):
        now = await storage.get(tx, stored.id)
        await db.run(lambda other: clubs.edit(other, now.club, name="Søen"), HOST)
        await commands.run(tx, now, RecordDeal(1, "turtle"), "deal", 1)

    with hall.enter(stored, None) as (room, _):
        await db.run(deal_while_the_club_is_named, HOST)
        assert (room.shown.club.name, room.shown.game.version) == ("Søen", 2)


@pytest.mark.parametrize("limit", ["MOST_SOCKETS", "MOST_PER_GAME", "MOST_PER_ADDRESS"])
async def test_sockets_are_limited(db, monkeypatch, limit):
    monkeypatch.setattr(rooms, limit, 1)
    hall, stored = rooms.Rooms(), await seated(db)
    for _ in ("first", "after the first has left"):
        with hall.enter(stored, "a"), pytest.raises(TooFast), hall.enter(stored, "a"):
            pass
