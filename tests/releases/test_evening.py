"""The party, the lobby, the TVs and the coached game in d14d25d/ go on where they were."""

from collections import Counter

import pytest

from tests.party import PartyTable, game_of
from tests.releases.frozen import DEVICES, EXPECTED, GAMES, WAYS
from tests.stored_games import get, words
from turtleking.formats.codec import dump
from turtleking.store.keys import key_of
from turtleking.tables.addresses import place_at
from turtleking.tables.rematches import crowns_tonight

TABLES = EXPECTED["tables"]
PARTY, LOBBY = GAMES["party: in mid-game"], GAMES["open lobby"]
PHONES = {key_of(secret): name for name, secret in DEVICES.items()}


def at_the_door(table):
    return [
        {"name": x.name, "turtle": x.turtle.look, "phone": PHONES.get(x.phone), "bot": x.bot}
        for x in table.party.arriving
    ]


@pytest.mark.parametrize("way", WAYS)
async def test_the_party_has_its_seats_door_crowns_and_cards(upgraded, way):
    stored, old = await get(upgraded.db, PARTY), TABLES["party: in mid-game"]
    assert {PHONES[key]: stored.player_of(key).name for key in stored.seats} == old["seats"]
    assert at_the_door(stored.table) == old["at_the_door"]
    crowns = Counter({(x.name, x.look): times for x, times in crowns_tonight(stored)})
    if king := crowns and stored.sheet.king:  # That release listed only the earlier games' kings.
        crowns[king.name, stored.turtles[king.id].look] -= 1
    assert +crowns == Counter((x["name"], x["look"]) for x in old["crowns"])
    assert old["play_mode"].items() <= dump(stored.mode).items()
    if way.startswith("dump"):  # A dump has never held secret cards.
        assert stored.row.deal is None
    else:
        assert old["deal"].items() <= dump(stored.row.deal).items()


@pytest.mark.parametrize("way", WAYS)
async def test_codes_and_tvs_lead_where_they_led(upgraded):
    stranger = upgraded.phone("stranger")
    for name, game in (("party: in mid-game", PARTY), ("open lobby", LOBBY), ("paired TV", PARTY)):
        assert f"/g/{game}/join" in (await stranger.get(f"/j/{TABLES[name]['code']}")).body, name
    for address in ("paired TV", "party: earlier game"):
        assert game_of(await upgraded.phone("paired TV").get(f"/g/{GAMES[address]}/tv")) == PARTY

    tv = f"/g/{GAMES['waiting TV']}"
    assert f"{tv}/pair" in (await stranger.get(f"/j/{TABLES['waiting TV']['code']}")).body
    await upgraded.phone("lobby: host").post(f"{tv}/pair")
    assert game_of(await upgraded.phone("waiting TV").get(f"{tv}/tv")) == LOBBY


async def test_the_deal_is_played_out_and_the_guest_at_the_door_is_seated(upgraded, then):
    party = PartyTable(upgraded.db, then)
    party.id, party.phone = PARTY, lambda name: upgraded.phone(f"party: {name}")
    assert (await party.do("Dea", "peek", player=1, card=0)).status == 403
    assert (await party.do("Anna", "peek", player=1, card=0)).status == 200
    await party.shout("Bo", level=0.5)
    await party.to_the_next_deal()
    assert (await party.players())[:3] == ["Anna 0 in", "Bo 1 in", "Carl 1 in"]
    assert (await party.stored()).player_of(key_of(DEVICES["party: Dea"])).name == "Dea"


@pytest.mark.parametrize("way", WAYS)
async def test_the_lobby_can_start(upgraded):
    table, old = (await upgraded.db.run(lambda tx: place_at(tx, LOBBY))).table, TABLES["open lobby"]
    assert (at_the_door(table), table.erase_at) == (old["at_the_door"], old["erase_at"])
    assert (await upgraded.phone("lobby: guest").post(f"/g/{LOBBY}/start")).status == 403
    assert (await upgraded.phone("lobby: host").post(f"/g/{LOBBY}/start")).status == 200

    stored = await get(upgraded.db, LOBBY)
    assert [(x.name, stored.turtles[x.id].look, x.bot) for x in stored.sheet.players] == [
        (x["name"], x["turtle"], x["bot"]) for x in old["at_the_door"]
    ]
    seats = {PHONES[key]: stored.player_of(key).name for key in stored.seats}
    assert seats == {"lobby: host": "Emil", "lobby: guest": "Freja"}
    assert (stored.table.code, stored.table.erase_at) == (old["code"], None)


async def test_the_coached_game_has_its_cards(upgraded):
    stored = await get(upgraded.db, GAMES["coached"])
    assert TABLES["coached"]["deal"].items() <= dump(stored.row.deal).items()
    assert "Deal 1" in words(await upgraded.phone("learner").get(f"/g/{stored.id}"))
