"""A page's waiting taps as a sheet of their own, which can then be merged like any other."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from turtleking import rules
from turtleking.games.merge.sides import line_id, side_of, up_to
from turtleking.games.stored_game import StoredGame
from turtleking.games.undo_stack import undo_stack
from turtleking.rules import errors
from turtleking.rules.errors import Refusal, translatable
from turtleking.rules.events import DealRecorded, Redone, Undone
from turtleking.rules.steps import Drink

TapCommand = rules.RecordDeal | rules.Undo | rules.Redo

SAME_DEAL_SECONDS = 15


@dataclass(frozen=True, slots=True)
class Tap:
    """`shown` is the version that was on the screen, and `seen` the newest that had sunk in.

    An undo that was made while an earlier tap still waited names that tap in `undoes`.
    """

    id: str
    command: TapCommand
    shown: int
    seen: int
    at: float
    undoes: str | None = None


class PhonesSheet(NamedTuple):
    """The game that the keeper saw, at version `shared`, with their taps in it.

    `counted_once` gives, for an undo or a redo that another phone made too, the version of that.
    One that cannot be made is left out, and `skipped` says why.
    """

    stored: StoredGame
    shared: int
    counted_once: dict[str, int]
    skipped: Refusal | None


def phones_sheet(stored: StoredGame, taps: Sequence[Tap]) -> PhonesSheet:
    """An undo or a redo is about the change that its maker saw, and about no other."""
    game, shared = stored.game, min(tap.seen for tap in taps)
    mine, current = up_to(stored, shared), undo_stack(game, game.version)
    seen_in_force, once = undo_stack(game, shared).in_force, {}
    skipped: Refusal | None = None
    for tap in taps:
        if isinstance(command := tap.command, rules.RecordDeal):
            # The rules judge the merged sheet, so this one needs no checks and no deal numbers.
            deal = DealRecorded(0, int(command.player), command.outcome)
            mine = mine.append(deal, tap.id, tap.at)
            continue
        is_undo, own = isinstance(command, rules.Undo), undo_stack(mine.game, mine.game.version)
        if not (changes := own.in_force if is_undo else own.undone):
            skipped = errors.NothingToUndo() if is_undo else errors.NothingToRedo()
            continue
        in_force = {line_id(stored, version) for version in current.in_force}
        if (change := changes[-1]) <= shared and (line_id(stored, change) in in_force) != is_undo:
            if current.since[change] > tap.seen:
                once[tap.id] = current.since[change]
        elif set(undo_stack(game, tap.shown).in_force) - set(seen_in_force):
            # A change had just appeared on the screen, and the tap may have been meant for either.
            text = translatable("The sheet has moved on, so nothing is undone or redone.")
            skipped = Refusal(text)
            continue
        mine = mine.append(Undone() if is_undo else Redone(), tap.id, tap.at)
    return PhonesSheet(mine, shared, once, skipped)


def with_repeats_unseen(stored: StoredGame, taps: Sequence[Tap], after: int) -> list[Tap]:
    """A keeper who taps what another has just recorded has overlooked it, whatever was shown.

    The other keeper's changes are those `after` that version.
    """
    if after >= stored.game.version or any(type(x.command) is not rules.RecordDeal for x in taps):
        return list(taps)
    typed = (
        line
        for line in side_of(stored).lines
        if line.version > after and stored.log[line.version - 1].fingerprint
    )
    repeats: list[Tap] = []
    for tap in taps:
        deal = tap.command
        assert isinstance(deal, rules.RecordDeal)
        drink, since = Drink(int(deal.player), deal.outcome), tap.at - SAME_DEAL_SECONDS
        if not (same := next((x for x in typed if x.step == drink and x.at >= since), None)):
            break
        repeats.append(replace(tap, seen=min(tap.seen, same.version - 1)))
    return [*repeats, *taps[len(repeats) :]]
