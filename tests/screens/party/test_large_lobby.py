"""Small tables as a way to start, and a lobby that holds a hall."""

import json
import re

import pytest

from tests.forms import Form
from tests.live_pages import Sockets
from tests.party import REAL_CARDS
from tests.stored_games import words
from tests.tournament import NAMES
from turtleking.people.turtles import all_different, from_look
from turtleking.screens import request


async def filled(room, people, **agreed):
    """Three phones, and the rest from a list."""
    await room.open(3, **agreed)
    await room.lobby.post("Anna", "names", names="\n".join(NAMES[3:people]))
    return room.lobby


async def ways_to_start(lobby):
    """Where each button posts, and what it says."""
    page = (await lobby.phone("Anna").get(f"/g/{lobby.id}")).body
    buttons = re.findall(r'formaction="/g/\w+/start\?tables=(\w+)"[^>]*>(.*?)</button>', page, re.S)
    return {way: " ".join(re.sub("<.*?>|about.*", " ", text).split()) for way, text in buttons}


@pytest.mark.parametrize(
    ("people", "ways"),
    [
        (5, {"one": "Start"}),
        (6, {"small": "Or play at small tables To 3 sips ·", "one": "Start One table · 6 sips ·"}),
        (
            7,
            {"one": "Or play at one table To 6 sips ·", "small": "Start 2 small tables · 3 sips ·"},
        ),
        (
            26,
            {"one": "Or play at one table To 6 sips ·", "small": "Start 7 small tables · 3 sips ·"},
        ),
        (27, {"small": "Start 7 small tables · 3 sips ·"}),
    ],
)
async def test_start_goes_by_how_many_have_come(room, people, ways):
    assert await ways_to_start(await filled(room, people)) == ways


@pytest.mark.parametrize(("tables", "limit"), [("small", 2), ("one", 9)])
async def test_each_way_to_start_has_the_limit_that_its_button_says(room, tables, limit):
    lobby = (await room.open(8)).lobby
    form = Form(await lobby.phone("Anna").get(f"/g/{lobby.id}/lobby"))
    await lobby.post("Anna", "lobby", **form.fields | {"limit": 9, "tournament_limit": 2})
    assert f"{limit} sips" in (await ways_to_start(lobby))[tables]
    assert "2 sips, and you are out" in await lobby.sees("Bo")
    await lobby.post("Anna", "start", tables=tables)
    game = (await room.to_the_next_round()).tables[0].game if limit == 2 else await lobby.stored()
    assert game.sheet.rules.limit == limit


@pytest.mark.parametrize(("chosen", "heats"), [(None, 3), (2, 2), (4, 4)])
async def test_the_heats_go_by_the_room_unless_the_host_has_chosen(room, chosen, heats):
    lobby = (await room.open(3, **REAL_CARDS)).lobby
    if chosen:
        await lobby.post("Anna", "lobby", heats=chosen)
    form = Form(await lobby.phone("Anna").get(f"/g/{lobby.id}/lobby"))
    await lobby.post("Anna", "lobby", **form.fields)
    await lobby.post("Anna", "names", names="\n".join(NAMES[3:65]))
    assert f"{heats} heats and a final" in await lobby.sees("Bo")
    await lobby.post("Anna", "start", tables="small")
    assert (await room.stored()).row.heats == heats


@pytest.mark.parametrize(
    "fields",
    [
        {"heats": 0},
        {"heats": 5},
        {"heats": "x"},
        {"tournament_limit": 31},
        {"tournament_limit": ""},
    ],
)
async def test_bad_heats_or_limits_are_refused_and_the_rest_of_the_form_is_kept(party, fields):
    before = await (await party.open()).stored()
    page = await party.post("Anna", "lobby", drink="cocoa", **fields)
    assert (page.status, Form(page)["drink"]) == (422, "cocoa")
    assert await party.stored() == before


@pytest.mark.parametrize(
    ("people", "tables", "cause"),
    [
        (5, "small", "A tournament takes 6 to 200 people."),
        (14, "small", "each of the 4 tables needs a phone"),
        (27, "one", "one deck is enough for 26 players"),
    ],
)
async def test_a_start_that_cannot_be_says_why(room, people, tables, cause):
    lobby = await filled(room, people)
    before = await lobby.stored()
    assert cause in words(await lobby.post("Anna", "start", tables=tables))
    assert await lobby.stored() == before


async def test_the_lobby_of_a_tournament_takes_no_more_house_rules(room):
    before = await (await room.started()).lobby.stored()
    await room.lobby.post("Anna", "lobby", limit=9, heats=4)
    assert await room.lobby.stored() == before


async def test_a_guest_sees_themselves_the_count_and_the_latest_few(room):
    seen = await (await filled(room, 200)).sees("Bo")
    assert re.search(f"Bo 200 are here .* {' '.join(NAMES[192:200])}", seen)
    assert "Emil" not in seen


async def test_an_arrival_is_drawn_once_for_all_guests_and_sent_in_few_bytes(room, db, monkeypatch):
    lobby, sockets, drawn = await filled(room, 100), Sockets(db), []
    for name in ("Bo", "Carl"):
        await sockets.news(lobby.id, name)
    await lobby.join("Late")
    render = request.render
    monkeypatch.setattr(request, "render", lambda *given: drawn.append(given) or render(*given))
    news = [await sockets.news(lobby.id, name) for name in ("Bo", "Carl")]
    assert len(drawn) == 1
    assert all("Late" in each and len(each) < 1500 and json.loads(each)["steps"] for each in news)
    assert 'dir="auto">Bo<' not in sockets.pages["Carl", ""].html


async def test_the_host_finds_and_removes_anyone(room):
    lobby = await filled(room, 200)
    found = await lobby.sees("Anna", "/guests?find=bo+h")
    assert ("Bo H" in found, "Carl" in found) == (True, False)
    for _ in range(2):
        assert "199 are here" in words(await lobby.post("Anna", "guests", remove="Bo"))
    assert "The host has removed you" in await lobby.sees("Bo")


@pytest.mark.parametrize("picked", [None, from_look("red-dots-bow", chosen=1)])
def test_a_hall_of_turtles_all_differ_even_if_everyone_picks_the_same(picked):
    assert len({each.look for each in all_different(NAMES[:200], [picked] * 200)}) == 200


@pytest.mark.parametrize(
    ("people", "message"),
    [(200, "The room is full. It holds 200."), (26, "One deck is enough for 26 players.")],
)
async def test_a_full_room_says_so_before_a_name_and_still_gives_a_seat_back(room, people, message):
    lobby = await filled(room, people)
    if people == 26:
        await lobby.post("Anna", "start")
    for phone, path in (("Late", "/join"), ("Anna", "/join?other=1")):
        seen = await lobby.sees(phone, path)
        assert (message in seen, "Who are you?" in seen) == (True, False)
    assert message in words(await lobby.join("Late"))
    assert "Is that you?" in words(await lobby.join("new phone", "Bo"))
    await lobby.join("new phone", "Bo", claim=1)
    assert "Bo is on a new phone" in await lobby.sees("Anna")
