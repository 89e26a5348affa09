"""Adds up a draft step by step. This is where the count of sips is decided."""

from copy import copy
from dataclasses import replace

from turtleking.rules import errors
from turtleking.rules.column import Column
from turtleking.rules.draft import Draft
from turtleking.rules.sheet import Deal, Move, Player, Sheet, Status
from turtleking.rules.steps import Drink, End, Join, Leave, Outcome, Return, Step


class Tally:
    """Steps that are impossible when reached are skipped, and kept in `impossible`."""

    def __init__(self, draft: Draft) -> None:
        self._rules = draft.rules
        self._names = draft.names
        self._bots = draft.bots
        self._columns = {player: Column() for player in draft.founders}
        self._still_in = len(self._columns)
        self._deals: list[Deal] = []
        self._moves: list[Move] = []
        self._showdowns = 0
        self._ended = False
        self.impossible: dict[int, errors.AgainstTheRules] = {}
        for position, step in enumerate(draft.steps):
            if objection := self.objection(step):
                self.impossible[position] = objection
            else:
                self._take(step)

    def after(self, drink: Drink) -> "Tally":
        """A tally that goes on from this one with a deal that meets no objection."""
        tally = copy(self)
        tally._deals = [*self._deals]
        tally._columns = self._columns | {drink.player: replace(self._columns[drink.player])}
        tally._drink(drink)
        return tally

    @property
    def _over(self) -> bool:
        return self._ended or self._still_in == 1

    def objection(self, step: Step) -> errors.AgainstTheRules | None:
        """Why this step cannot come next, if it cannot."""
        if self._over:
            return errors.GameIsOver()
        if isinstance(step, End):
            return None
        name, column = self._names[step.player], self._columns.get(step.player)
        if isinstance(step, Join):
            fits = 0 <= step.start < self._rules.limit
            return None if fits else errors.StartOutOfRange(name=name, most=self._rules.limit - 1)
        if column is None:
            return errors.PlayerHasNotJoined(name=name)
        if column.out_on_deal is not None:
            return errors.PlayerIsOut(name=name, deal=column.out_on_deal)
        if isinstance(step, Return):
            return None if column.status is Status.LEFT else errors.PlayerHasNotLeft(name=name)
        return errors.PlayerHasLeft(name=name) if column.status is Status.LEFT else None

    def _take(self, step: Step) -> None:
        if isinstance(step, Drink):
            self._drink(step)
        elif isinstance(step, End):
            self._ended = True
        else:
            self._move(step)

    def _drink(self, drink: Drink) -> None:
        glass = self._rules.glass_after(self._showdowns)
        self._deals.append(Deal(len(self._deals) + 1, drink.player, drink.outcome, glass))
        self._showdowns += drink.outcome is Outcome.SHOWDOWN
        column = self._columns[drink.player]
        column.total += drink.outcome.sips
        if column.total >= self._rules.limit:
            column.status, column.out_on_deal = Status.OUT, len(self._deals)
            self._still_in -= 1

    def _move(self, step: Join | Leave | Return) -> None:
        deal = len(self._deals)
        self._moves.append(Move(step.kind, step.player, deal))
        column = self._columns.setdefault(step.player, Column())
        match step:
            case Join(start=start):
                column.total, column.start, column.joined_after_deal = start, start, deal
            case Leave():
                column.status, column.left_after_deal = Status.LEFT, deal
                column.left_as_move = len(self._moves)
            case Return():
                column.status, column.left_after_deal = Status.IN, None
        self._still_in += -1 if isinstance(step, Leave) else 1

    def sheet(self) -> Sheet:
        ranks = {player: column.rank for player, column in self._columns.items()}
        order = sorted(ranks.values())
        players = tuple(self._player(who, order.index(rank) + 1) for who, rank in ranks.items())
        survivors = [player for player in players if player.status is Status.IN]
        return Sheet(
            rules=self._rules,
            players=players,
            deals=tuple(self._deals),
            moves=tuple(self._moves),
            next_glass=self._rules.glass_after(self._showdowns),
            over=self._over,
            king=survivors[0] if len(survivors) == 1 else None,
        )

    def _player(self, player: int, place: int) -> Player:
        column = self._columns[player]
        playing = column.status is Status.IN and not self._over
        return Player(
            id=player,
            name=self._names[player],
            total=column.total,
            status=column.status,
            out_on_deal=column.out_on_deal,
            place=place,
            at_risk=playing and column.total + Outcome.SHOWDOWN.sips >= self._rules.limit,
            start=column.start,
            joined_after_deal=column.joined_after_deal,
            left_after_deal=column.left_after_deal,
            bot=self._bots.get(player),
        )
