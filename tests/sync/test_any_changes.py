"""Two keepers do anything that the rules allow, and tick anything."""

from contextlib import suppress
from random import Random

import pytest

from tests.sync.evenings import unstored
from turtleking import rules
from turtleking.games.merge.proposal import propose
from turtleking.games.merge.rows import StepRow
from turtleking.games.stored_game import StoredGame
from turtleking.rules.audit import audit

NAMES = ["Anna", "Bo", "Carl", "Dea", "Emil"]


def any_command(game, random):
    player, name = random.choice(game.sheet.players).id, random.choice(NAMES)
    deal, outcome = random.randint(1, len(game.sheet.deals) + 1), random.choice([*rules.Outcome])
    return random.choice(
        [
            *[rules.RecordDeal(player, outcome)] * 8,
            rules.CorrectDeal(deal, player, outcome, strike=True),
            rules.InsertDeal(deal, player, outcome, strike=True),
            rules.DeleteDeal(deal),
            rules.ChangeRules({"limit": random.randint(4, 7)}, strike=True),
            rules.AddPlayer(name),
            rules.RenamePlayer(player, name),
            rules.WithdrawPlayer(player),
            rules.ReinstatePlayer(player),
            rules.MovePlayer(player, 1),
            rules.RemovePlayer(player, strike=True),
            rules.EndGame(),
            *[rules.Undo()] * 2,
            rules.Redo(),
        ]
    )


def played_on(stored, name, random):
    for number in range(random.randint(1, 8)):
        at, command = stored.touched + random.random(), any_command(stored.game, random)
        with suppress(rules.Refusal):
            stored = stored.run(command, f"{name}{number}", stored.game.version, at)
    return stored


def two_keepers(random):
    first = unstored("g" * 20, rules.start(NAMES[:3]), 0)
    common = played_on(first, "c", random)
    return common, played_on(common, "a", random), played_on(common, "b", random)


def by_name(game):
    sheet = game.sheet
    deals = [(sheet.player(deal.player).name, deal.outcome) for deal in sheet.deals]
    return deals, {(x.name, x.total, x.status) for x in sheet.players}, sheet.rules, sheet.over


@pytest.mark.parametrize("ticks", ["as proposed", "at random"])
def test_the_outcome_is_a_lawful_log_with_exactly_the_ticked_deals(ticks):
    reached = 0
    for random in map(Random, range(300)):
        common, mine, theirs = two_keepers(random)
        proposal = propose(mine, theirs, common.game.version, 100)
        ticked = {at for at in range(len(proposal.rows)) if random.random() < 0.7}
        agreed = proposal.agreed(ticked if ticks == "at random" else None)
        if isinstance(merged := agreed.outcome, StoredGame):
            reached += 1
            assert merged.log[: len(theirs.log)] == theirs.log
            assert audit(merged.game.start, merged.game.events) == merged.game
            steps = [x.line.step for x in agreed.rows if isinstance(x, StepRow) and x.ticked]
            names = agreed.target.names
            wanted = [(names[x.player], x.outcome) for x in steps if x.kind == "deal"]
            assert by_name(merged.game)[0] == wanted
        else:
            assert merged.code in ("name_taken", "too_few_players")
    assert reached > 250


def test_what_one_keeper_alone_has_changed_goes_through_as_it_is():
    for random in map(Random, range(300)):
        common, changed, _ = two_keepers(random)
        for mine, theirs in ((changed, common), (common, changed)):
            proposal = propose(mine, theirs, common.game.version, 100)
            assert proposal.is_certain
            assert by_name(proposal.outcome.game) == by_name(changed.game)


def test_it_makes_no_difference_which_of_the_two_the_server_has():
    for random in map(Random, range(300)):
        common, *both = two_keepers(random)
        one, other = (propose(*both[::way], common.game.version, 100) for way in (1, -1))
        assert one.is_certain == other.is_certain
        if isinstance(one.outcome, StoredGame):
            assert by_name(one.outcome.game) == by_name(other.outcome.game)
