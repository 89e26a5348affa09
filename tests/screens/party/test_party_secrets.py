"""Neither unseen cards nor who holds may change what another phone is sent."""

from contextlib import closing

import pytest

from tests.party import PartyTable
from tests.screens.test_secrets import IDS, pages_sent, same_ids
from tests.stored_games import change
from turtleking.sql.store import open_store
from turtleking.store import Database
from turtleking.store.keys import key_of
from turtleking.sync.server import listing

__all__ = ["same_ids"]

PHONES = ("Anna", "Bo", "Carl", "Dea", "watcher")
# Anna, Bo and Carl each see a 9. The bot's card tells it to shout in only one of the db.
STACKS = ((9, 2, 9, 3, 9, 4, 2, 14), (9, 13, 9, 12, 9, 11, 14, 4))


async def all_that_is_sent(party):
    stored = await change(party.db, party.id, lambda x: x.with_table(code="ACDEFH"))
    engine = await party.db.run(listing, key_of("Anna"))
    return await pages_sent(party.db, stored, PHONES) | {("Anna", "her engine"): engine}


async def play_a_deal(path, clock, stack, holders):
    clock.now = 1_800_000_000.0
    IDS.seed(0)
    with closing(open_store(f"sqlite:///{path}")) as store:
        party, moments = PartyTable(Database(store, clock), clock), []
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
