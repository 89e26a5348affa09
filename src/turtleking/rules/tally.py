"""Adds up a draft step by step. This is where the count of sips is decided."""

from collections.abc import Container
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from turtleking.rules import errors
from turtleking.rules.draft import Draft
from turtleking.rules.events import Change
from turtleking.rules.house_rules import Places
from turtleking.rules.sheet import Deal, Move, Player, Sheet, Status
from turtleking.rules.steps import Drink, End, Join, Leave, Outcome, Return, Step

# Looked up once, since a long log is checked by adding up millions of steps.
_SIPS = {outcome: outcome.sips for outcome in Outcome}
_IN = Status.IN


@dataclass(slots=True)
class _Column:
    """One player's column while the sheet is being added up."""

    total: int = 0
    status: Status = Status.IN
    start: int = 0
    joined_after_deal: int | None = None
    out_on_deal: int | None = None
    left_after_deal: int | None = None
    left_as_move: int = 0

    def rank(self, places: Places) -> tuple[int, ...]:
        """Lower places higher, and equal ranks share a place (ruling 3)."""
        match self.status:
            case Status.IN:
                return (0, self.total)
            case Status.OUT:
                return (1, self.total if places is Places.TOTAL else 0, -(self.out_on_deal or 0))
            case Status.LEFT:
                return (2, -self.left_as_move)


class _Rows(NamedTuple):
    """The rows of a draft's first `steps` steps. Only a sheet needs them: a check makes none."""

    steps: int = 0
    deals: tuple[Deal, ...] = ()
    moves: tuple[Move, ...] = ()
    showdowns: int = 0

    def continued(self, draft: Draft, impossible: Container[int]) -> "_Rows":
        deals, moves, showdowns = list(self.deals), list(self.moves), self.showdowns
        for position, step in enumerate(draft.steps[self.steps :], self.steps):
            if position in impossible or isinstance(step, End):
                continue
            if isinstance(step, Drink):
                glass = draft.rules.glass_after(showdowns)
                deals.append(Deal(len(deals) + 1, step.player, step.outcome, glass))
                showdowns += step.outcome is Outcome.SHOWDOWN
            else:
                moves.append(Move(step.kind, step.player, len(deals)))
        return _Rows(len(draft.steps), tuple(deals), tuple(moves), showdowns)


class Tally:
    """Steps that are impossible when reached are skipped, and kept in `impossible`."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.impossible: dict[int, errors.AgainstTheRules] = {}
        self._columns = {player: _Column() for player in draft.founders}
        self._still_in = len(self._columns)
        self._deals = self._moves = 0
        self._over = False
        self._rows = _Rows()
        self._add_up(0)

    def _continued(self, draft: Draft) -> "Tally":
        """The tally of a draft that begins with the steps of this one."""
        tally, done = copy(self), len(self.draft.steps)
        vars(tally).pop("players", None)
        tally.draft, tally.impossible = draft, self.impossible.copy()
        touched = {step.player for step in draft.steps[done:]}
        tally._columns = {
            player: replace(column) if player in touched else column
            for player, column in self._columns.items()
        }
        tally._add_up(done)
        return tally

    def _add_up(self, first: int) -> None:
        for position, step in enumerate(self.draft.steps[first:], first):
            if objection := self.objection(step):
                self.impossible[position] = objection
            elif isinstance(step, Drink):
                self._drink(step)
            elif isinstance(step, End):
                self._over = True
            else:
                self._move(step)

    def objection(self, step: Step) -> errors.AgainstTheRules | None:
        """Why this step cannot come next, if it cannot."""
        if self._over:
            return errors.GameIsOver()
        if step.player is None:
            return None
        column = self._columns.get(step.player)
        if column and column.status is _IN and type(step) is not Return:
            return None
        name, limit = self.draft.names[step.player], self.draft.rules.limit
        if type(step) is Join:
            fits = 0 <= step.start < limit
            return None if fits else errors.StartOutOfRange(name=name, most=limit - 1)
        if step.player not in self.draft.seats:
            text = errors.translatable("%(name)s would no longer be in the game.")
            return errors.UnknownPlayer(text, name=name)
        if column is None:
            return errors.PlayerHasNotJoined(name=name)
        if column.out_on_deal is not None:
            return errors.PlayerIsOut(name=name, deal=column.out_on_deal)
        if type(step) is Return:
            return errors.PlayerHasNotLeft(name=name) if column.status is _IN else None
        return errors.PlayerHasLeft(name=name)

    def _drink(self, drink: Drink) -> None:
        self._deals += 1
        column = self._columns[drink.player]
        column.total += _SIPS[drink.outcome]
        if column.total >= self.draft.rules.limit:
            column.status, column.out_on_deal = Status.OUT, self._deals
            self._one_fewer()

    def _one_fewer(self) -> None:
        """A removal can leave someone alone before the first latecomer, and then none is left."""
        self._still_in -= 1
        self._over = self._still_in <= 1

    def _move(self, step: Join | Leave | Return) -> None:
        self._moves += 1
        if type(step) is Join:
            self._columns[step.player] = _Column(step.start, _IN, step.start, self._deals)
            self._still_in += 1
        elif type(step) is Leave:
            column = self._columns[step.player]
            column.status, column.left_after_deal = Status.LEFT, self._deals
            column.left_as_move = self._moves
            self._one_fewer()
        else:
            column = self._columns[step.player]
            column.status, column.left_after_deal = _IN, None
            self._still_in += 1

    @cached_property
    def players(self) -> tuple[Player, ...]:
        places = self.draft.rules.places
        ranks = {player: column.rank(places) for player, column in self._columns.items()}
        order = sorted(ranks.values())
        seated = (who for who in self.draft.seats if who in ranks)
        return tuple(self._player(who, order.index(ranks[who]) + 1) for who in seated)

    def sheet(self) -> Sheet:
        rows = self._rows = self._rows.continued(self.draft, self.impossible)
        survivors = [player for player in self.players if player.status is Status.IN]
        return Sheet(
            rules=self.draft.rules,
            players=self.players,
            deals=rows.deals,
            moves=rows.moves,
            next_glass=self.draft.rules.glass_after(rows.showdowns),
            over=self._over,
            king=survivors[0] if len(survivors) == 1 else None,
        )

    def _player(self, player: int, place: int) -> Player:
        column = self._columns[player]
        playing = column.status is Status.IN and not self._over
        return Player(
            id=player,
            name=self.draft.names[player],
            total=column.total,
            status=column.status,
            out_on_deal=column.out_on_deal,
            place=place,
            at_risk=playing and column.total + Outcome.SHOWDOWN.sips >= self.draft.rules.limit,
            start=column.start,
            joined_after_deal=column.joined_after_deal,
            left_after_deal=column.left_after_deal,
            bot=self.draft.bots.get(player),
        )


@lru_cache(4)  # A change is added up to be judged, and again when it has been accepted.
def after(tally: Tally, change: Change) -> Tally:
    """Only a change to what is already added up makes it start again from the first step."""
    old, new = tally.draft, tally.draft.after(change)
    same_start = (new.rules, new.founders) == (old.rules, old.founders)
    if same_start and new.steps[: len(old.steps)] == old.steps:
        return tally._continued(new)
    return Tally(new)
