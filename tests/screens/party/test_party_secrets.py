"""Neither unseen cards nor who holds may change what another phone is sent."""

import asyncio
from contextlib import closing

import pytest

from tests.party import PartyTable
from tests.screens.test_secrets import DRAWN_ANEW
from tests.stored_games import addresses
from turtleking.games import commands
from turtleking.games.games import Games
from turtleking.store.keys import key_of
from turtleking.games.spellings import Spellings
from turtleking.server.rooms import Room
from turtleking.sql.store import open_store
from turtleking.sync import pull

PHONES = ("Anna", "Bo", "Carl", "Dea", "watcher")
# Anna, Bo and Carl each see a 9. The bot's card tells it to shout in only one of the games.
STACKS = ((9, 2, 9, 3, 9, 4, 2, 14), (9, 13, 9, 12, 9, 11, 14, 4))


@pytest.fixture(autouse=True)
def nothing_drawn_anew(monkeypatch):
    monkeypatch.setattr(commands, "new_secret", lambda: "table")
    monkeypatch.setattr("turtleking.games.access.codes.SIGNS", "A")
    monkeypatch.setattr("turtleking.screens.party.door.handlers.new_secret", lambda: "turtle")


async def all_that_is_sent(party):
    stored = await party.stored()
    sent = {("Anna", "her engine"): await pull.listing(party.games, key_of("Anna"), Spellings())}
    for phone in PHONES:
        for address in addresses(stored, "GET"):
            if address != "/tv" and not address.endswith(DRAWN_ANEW):
                sent[phone, address] = await party.phone(phone).get(
                    address.replace("ACDEFH", "A" * 6)
                )
    return sent


async def play_a_deal(path, clock, stack, holders):
    clock.now = 1_800_000_000.0
    with closing(open_store(f"sqlite:///{path}")) as store:
        party, moments = PartyTable(Games(store, clock), clock), []
        await party.open(stack=stack)
        for _ in range(2):
            await party.post("Anna", "door", do="bot")
        await party.post("Anna", "door", do="remove", name="Bip")
        await party.post("Anna", "start")
        await party.to_the_next_deal()
        for player, name in enumerate(PHONES[:3], 1):
            await party.do(name, "peek", player=player, card=0)
        await party.join("Dea")
        await party.to_the_pour()
        for name in holders:
            await party.do(name, "hold")
        moments.append(await all_that_is_sent(party))
        await party.do("Anna", "shout", player=1)
        return [*moments, await all_that_is_sent(party)]


@pytest.mark.parametrize("holders", [PHONES[:2], PHONES[:3]])
async def test_unseen_cards_change_no_byte_also_when_all_hold(tmp_path, clock, holders):
    one, other = [await play_a_deal(tmp_path / f"{x[1]}.db", clock, x, holders) for x in STACKS]
    assert one == other


async def test_a_hold_changes_its_owners_page_alone_and_only_until_the_deal_ends(tmp_path, clock):
    one = await play_a_deal(tmp_path / "one.db", clock, STACKS[0], holders=["Bo"])
    other = await play_a_deal(tmp_path / "other.db", clock, STACKS[0], holders=[])
    differing = [{key[0] for key in a if a[key] != b[key]} for a, b in zip(one, other, strict=True)]
    assert differing == [{"Bo"}, set()]


async def test_a_hold_wakes_no_socket(party):
    await (await party.started()).to_the_pour()
    room, changed = Room(await party.stored()), asyncio.Event()
    room.watchers.add(changed)
    party.games.listeners.append(room.hear)
    await party.do("Bo", "hold")
    assert not changed.is_set()
    await party.do("Bo", "shout", player=2)
    assert changed.is_set()
