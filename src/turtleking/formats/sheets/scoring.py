"""Plays a record by the rules, and checks what it says of totals and of who is out."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count

from turtleking.formats.sheets import marks
from turtleking.formats.sheets.faults import BadSheet, because
from turtleking.formats.sheets.record import Entry, Record
from turtleking.rules import Game, HouseRules, Outcome, Refusal, StepKind, errors, events
from turtleking.rules.draft import Draft
from turtleking.rules.errors import translatable
from turtleking.rules.game import check_table_size
from turtleking.rules.house_rules import LIMITS
from turtleking.rules.names import new_name
from turtleking.rules.tally import Tally

_OTHER_LIMIT = translatable("With a limit of %(limit)s, the sheet would be right.")
_ALREADY_OUT = translatable(
    "Row %(row)s, column %(column)s: %(name)s already went out in deal %(deal)s."
)
_AFTER_THE_END = translatable(
    "Row %(row)s, column %(column)s: %(name)s plays on after the game is over."
)
_NOT_OUT = translatable(
    "Row %(row)s, column %(column)s: %(name)s is marked as out, "
    "but is below the limit of %(limit)s."
)
_WRONG_TOTAL = translatable(
    "Row %(row)s, column %(column)s: the total of %(name)s says “%(text)s”, "
    "but the sips add up to %(total)s."
)


def score(record: Record, rules: HouseRules) -> Game:
    """Raises `BadSheet`, with a hint if another limit would do."""
    try:
        return _played(record, rules)
    except BadSheet as fault:
        if limit := better_limit(record, rules):
            fault.hints += (BadSheet(_OTHER_LIMIT, record.corner, limit=limit),)
        raise


def better_limit(record: Record, rules: HouseRules) -> int | None:
    """One that crowns a king if there is one, and otherwise the nearest that fits."""
    totals: Counter[int] = Counter()
    for entry in record.entries:
        totals[entry.seat] += entry.number * (entry.kind in (StepKind.DEAL, StepKind.JOIN))
    # A lower limit puts the highest total out before its last deal. A higher changes nothing.
    highest, fitting = max(totals.values(), default=0), []
    for limit in (highest - 1, highest, highest + 1):
        if limit in LIMITS:
            with suppress(BadSheet):
                game = _played(record, replace(rules, limit=limit))
                fitting.append((game.sheet.king is None, abs(limit - rules.limit), limit))
    return min(fitting)[-1] if fitting else None


def _names(record: Record, rules: HouseRules) -> list[str]:
    names: list[str] = []
    cell = record.corner
    try:
        check_table_size(len(record.names), rules)
        for cell in record.names:
            names.append(new_name(cell.label, taken=names))
    except Refusal as cause:
        raise because(cause, cell) from None
    return names


def _played(record: Record, rules: HouseRules) -> Game:
    names = _names(record, rules)
    joiners = [entry.seat for entry in record.entries if entry.kind is StepKind.JOIN]
    founders = [seat for seat in range(len(names)) if seat not in joiners]
    # A game begins with two players. If the sheet has fewer founders, the rest were removed.
    unused = (name for number in count(1) if (name := f"?{number}") not in names)
    removed = dict(zip(range(len(founders) - 2, 0), unused, strict=False))
    founders += removed
    ids = {seat: player for player, seat in enumerate(founders + joiners, 1)}
    bots = tuple(record.bots.get(seat) for seat in founders)
    began = tuple(removed.get(seat) or names[seat] for seat in founders)
    start = events.GameStarted(began, rules, bots if any(bots) else ())
    log: list[events.Change] = []
    deals = 0
    for entry in record.entries:
        deals += entry.kind is StepKind.DEAL
        log.append(_event(record, entry, ids[entry.seat], names[entry.seat], deals))
        if entry.kind is StepKind.JOIN and removed:
            log.append(events.PlayerRemoved(ids[removed.popitem()[0]]))
    log += _moves([ids[seat] for seat in range(len(names))])
    # Added up once. Playing it command by command would add it up once for each.
    for position, cause in Tally(Draft(start, log)).impossible.items():
        raise _impossible(record.entries[position], cause)
    game = Game(start, tuple(log), tuple(log))
    _check_claims(record, game, ids)
    return game


def _moves(columns: list[int]) -> Iterator[events.PlayerMoved]:
    """Latecomers sit down last, unless their columns say otherwise."""
    seats = sorted(columns)
    for seat, player in enumerate(columns):
        if seats[seat] != player:
            seats.remove(player)
            seats.insert(seat, player)
            yield events.PlayerMoved(player, seat + 1)


def _event(record: Record, entry: Entry, player: int, name: str, deal: int) -> events.Change:
    match entry.kind:
        case StepKind.DEAL:
            outcome = Outcome.TURTLE if entry.number == 1 else Outcome.SHOWDOWN
            return events.DealRecorded(deal, player, outcome)
        case StepKind.JOIN:
            return events.PlayerAdded(player, name, entry.number, record.bots.get(entry.seat))
        case StepKind.LEAVE:
            return events.PlayerWithdrew(player)
        case StepKind.RETURN:
            return events.PlayerReinstated(player)
        case StepKind.END:
            return events.GameEnded()


def _impossible(entry: Entry, cause: Refusal) -> BadSheet:
    if isinstance(cause, errors.PlayerIsOut):
        return BadSheet(_ALREADY_OUT, entry.cell, deal=cause.values["deal"])
    if isinstance(cause, errors.GameIsOver) and entry.kind is not StepKind.END:
        return BadSheet(_AFTER_THE_END, entry.cell)
    return because(cause, entry.cell)


def _check_claims(record: Record, game: Game, ids: dict[int, int]) -> None:
    for seat, (deals, cell) in record.out.items():
        out_on_deal = game.player(ids[seat]).out_on_deal
        if out_on_deal is None or out_on_deal > deals:
            raise BadSheet(_NOT_OUT, cell, limit=game.sheet.rules.limit)
    # A printed form has the row with nothing in it, and a formula may never have been worked out.
    if any(cell.text for cell in record.totals):
        for seat, cell in enumerate(record.totals):
            total = game.player(ids[seat]).total
            if marks.count(cell.text) != total and not cell.text.startswith("="):
                raise BadSheet(_WRONG_TOTAL, cell, total=total)
