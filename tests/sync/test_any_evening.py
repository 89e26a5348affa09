"""Two keepers miss, mistype, insert, correct and delete deals, apart and online."""

from collections import Counter
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import pytest

from tests.stored_games import change, get, let_keep, started
from tests.sync.evenings import Evening
from tests.sync.table import come_to_rest
from turtleking.games import taps
from turtleking.games.merge.waiting_taps import Tap
from turtleking.games.stored_game import StoredGame
from turtleking.rules.audit import command_for
from turtleking.store.keys import digest
from turtleking.sync.messages import KEY
from turtleking.sync.status import Saved

SEEDS = range(40)


class Outcome(NamedTuple):
    stored: StoredGame
    asked: bool

    @property
    def deals(self):
        return [(deal.player, deal.outcome) for deal in self.stored.game.sheet.deals]


def with_log(sheet, stored):
    return replace(stored, game=sheet.stored.game, log=sheet.stored.log)


class Table:
    """Whoever is asked says yes to the proposal."""

    def __init__(self, server, phones):
        self.server, self.phones, self.games = server, dict(zip("ab", phones, strict=True)), 0

    def evening(self, seed, **how):
        self.games += 1
        return Evening(digest(str(self.games)), seed, **how)

    async def begin(self, evening):
        common = evening.common.stored
        stored = await started(self.server, common.game, game_id=common.id, log=common.log)
        await let_keep(self.server, stored.id)
        return stored

    async def apart(self, evening, order):
        """Each keeper has a tail."""
        game, asked = (await self.begin(evening)).id, False
        for keeper in evening.keepers:
            await (phone := self.phones[keeper.name]).replica.sync([game])
            await change(phone.db, game, partial(with_log, keeper), KEY)
        for phone in map(self.phones.get, order * 2):
            await phone.replica.sync([game])
            if await phone.saved(game) is Saved.NEEDS_ATTENTION:
                asked = await phone.agree(game)
        stored = await get(self.server, game)
        await self.phones[order[0]].replica.sync([game])
        for phone in self.phones.values():
            assert (await phone.get(game)).log == stored.log
        return Outcome(stored, asked)

    async def online(self, evening, order):
        """A keeper who has mended did so on the server. The taps of one who has not are waiting."""
        stored, asked = await self.begin(evening), False
        seen = stored.game.version
        for keeper in sorted(evening.keepers, key=lambda each: order.index(each.name)):
            made = zip(keeper.stored.game.events[seen - 1 :], keeper.stored.log[seen:], strict=True)
            sent = [Tap(x.command_id, command_for(event), seen, seen, x.at) for event, x in made]
            if any(type(tap.command).__name__ != "RecordDeal" for tap in sent):
                stored = await change(self.server, stored.id, partial(with_log, keeper))
                continue
            key = self.phones[keeper.name].key
            record = partial(taps.record, phone=key, taps=sent, now=self.server.now())
            try:
                stored = await change(self.server, stored.id, record, key)
            except taps.NeedsAgreement:
                agreed = partial(record, agreement=taps.Agreement(stored.game.version))
                stored, asked = await change(self.server, stored.id, agreed, key), True
        return Outcome(stored, asked)

    async def play(self, where, seed, order="ab", **how):
        evening = self.evening(seed, **{"only_taps": "b" if where == "online" else ""} | how)
        return evening, await getattr(self, where)(evening, order)


@pytest.fixture
def table(on_server, host, guest):
    return Table(on_server, (host, guest))


def is_within(part, whole):
    rest = iter(whole)
    return all(deal in rest for deal in part)


def told_of_two_as_one(evening, stored):
    """How many of the deals that the keepers were told had counted once were in truth two."""
    meant = evening.keepers[0].meant | evening.keepers[1].meant
    once = {tap: stored.row.unlogged_taps[tap] for tap in taps.counted_once(stored)}
    return sum(meant[tap] != meant[stored.log[at - 1].command_id] for tap, at in once.items())


@pytest.mark.parametrize("where", ["apart", "online"])
async def test_no_deal_is_dropped_or_doubled(table, where):
    asked = Counter()
    for seed in SEEDS:
        evening, outcome = await table.play(where, seed, alike=False)
        asked[outcome.asked] += 1
        # Only a person can know the order of two deals that each keeper had one of.
        in_order = sorted if outcome.asked else list
        assert in_order(outcome.deals) == in_order(evening.between_them), seed
    assert min(asked[True], asked[False]) >= len(SEEDS) // 5
    await come_to_rest(*table.phones.values())


@pytest.mark.parametrize("where", ["apart", "online"])
async def test_of_deals_that_look_alike_none_is_doubled_unasked_or_dropped_unsaid(table, where):
    for seed in SEEDS:
        evening, outcome = await table.play(where, seed, alike=True)
        if not outcome.asked:
            assert is_within(outcome.deals, evening.between_them), seed
            missing = len(evening.between_them) - len(outcome.deals)
            assert missing <= told_of_two_as_one(evening, outcome.stored), seed


@pytest.mark.parametrize("where", ["apart", "online"])
@pytest.mark.parametrize("alike", [False, True])
async def test_the_proposal_is_the_truth_if_one_has_it_and_the_other_only_missed_deals(
    table, where, alike
):
    for seed in SEEDS:
        order = "ba" if where == "apart" and seed % 2 else "ab"
        evening, outcome = await table.play(where, seed, order, alike=alike, one_is_right=True)
        assert outcome.deals == evening.truth, seed


@pytest.mark.parametrize(("where", "only_taps"), [("apart", ""), ("online", "ab")])
@pytest.mark.parametrize("alike", [False, True])
async def test_the_order_of_reconnecting_changes_nothing(table, where, only_taps, alike):
    for seed in SEEDS:
        how = {"alike": alike, "only_taps": only_taps}
        one, other = [(await table.play(where, seed, order, **how))[1] for order in ("ab", "ba")]
        assert (one.stored.game.sheet, one.asked) == (other.stored.game.sheet, other.asked), seed
