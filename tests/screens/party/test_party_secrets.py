"""Unseen cards, holds, open guesses and verdicts must not change what another phone is sent."""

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
# Anna, Bo and Carl each see a 9. The bot's card tells it to shout in only one of the games.
# Anna, who shouts, has the lowest hand in neither.
STACKS = ((9, 5, 9, 3, 9, 4, 2, 14), (9, 13, 9, 12, 9, 11, 14, 4))
ANNA_IS_LOWEST = (9, 2, 9, 3, 9, 4, 2, 14)


async def all_that_is_sent(party):
    stored = await change(party.db, party.id, lambda x: x.with_table(code="ACDEFH"))
    engine = await party.db.run(listing, key_of("Anna"))
    return await pages_sent(party.db, stored, PHONES) | {("Anna", "her engine"): engine}


async def play_a_deal(path, clock, stack, holders=(), guesses=()):
    """All that is sent early in the pour, as any guesses close, and after Anna's shout."""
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
        for phone, name in guesses:
            await party.guess(phone, name)
        moments.append(await all_that_is_sent(party))
        if guesses:
            await party.wait_until((await party.stored()).row.deal.pour.half_done)
            moments.append(await all_that_is_sent(party))
        await party.do("Anna", "shout", player=1)
        return [*moments, await all_that_is_sent(party)]


@pytest.mark.parametrize("holders", [PHONES[:2], PHONES[:3]])
async def test_unseen_cards_change_no_byte_also_when_all_hold(tmp_path, clock, holders):
    one, other = [await play_a_deal(tmp_path / f"{x[1]}.db", clock, x, holders) for x in STACKS]
    assert one == other


def phones_that_can_tell(one, other):
    return [{key[0] for key in a if a[key] != b[key]} for a, b in zip(one, other, strict=True)]


async def test_a_hold_changes_its_owners_page_alone_and_only_until_the_deal_ends(tmp_path, clock):
    one = await play_a_deal(tmp_path / "one.db", clock, STACKS[0], holders=["Bo"])
    other = await play_a_deal(tmp_path / "other.db", clock, STACKS[0], holders=[])
    assert phones_that_can_tell(one, other) == [{"Bo"}, set()]


async def test_unseen_cards_change_no_byte_for_those_who_guess(tmp_path, clock):
    guesses = [("Dea", "Anna"), ("watcher", "Bo")]
    # The bot would not shout before the guesses close with either card.
    stacks = STACKS[1], (9, 7, 9, 3, 9, 4, 13, 14)
    one, other = [await play_a_deal(tmp_path / f"{x[1]}.db", clock, x, (), guesses) for x in stacks]
    assert "Right! +3" in one[-1]["Dea", "socket"][1].elements["guess-result"]
    assert one == other


async def test_whom_one_has_guessed_changes_their_own_page_alone_until_guesses_close(
    tmp_path, clock
):
    one, other = [
        await play_a_deal(tmp_path / f"{name}.db", clock, STACKS[1], guesses=[("Dea", name)])
        for name in ("Anna", "Bo")
    ]
    while_open, once_closed, _ = phones_that_can_tell(one, other)
    assert (while_open, "watcher" in once_closed) == ({"Dea"}, True)


async def test_a_verdict_changes_the_shouters_page_alone_and_not_her_tv(tmp_path, clock):
    one = await play_a_deal(tmp_path / "one.db", clock, STACKS[0])
    other = await play_a_deal(tmp_path / "other.db", clock, ANNA_IS_LOWEST)
    assert phones_that_can_tell(one, other) == [set(), {"Anna"}]
    assert one[1]["Anna", "socket/tv"] == other[1]["Anna", "socket/tv"]
