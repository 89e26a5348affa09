"""Tries the readings that a table allows, and lets the rules choose between them."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from turtleking.formats.sheets.answers import DEALS, NUMBERS_IN, Answers, Numbers, Role, Rows
from turtleking.formats.sheets.entries import Entry, Topic, about
from turtleking.formats.sheets.faults import BadSheet
from turtleking.formats.sheets.marks import count, is_absent
from turtleking.formats.sheets.result import is_end
from turtleking.formats.sheets.scoring import LimitFrom, Reading
from turtleking.formats.sheets.typed.columns import Shape
from turtleking.formats.sheets.typed.splitting import games_in, keys_of
from turtleking.formats.sheets.typed.words import SURELY_A_DEAL
from turtleking.rules import Game
from turtleking.rules.errors import translatable
from turtleking.rules.game import USUAL_RULES
from turtleking.rules.game_result import GameResult
from turtleking.rules.names import name_key

_WRONG_SUM = translatable(
    "The total of %(name)s says “%(text)s”, but the games add up to %(total)s."
)


class Attempt(NamedTuple):
    """Each fault, disagreement and game with no king is a misfit."""

    numbers: Numbers
    readings: list[Reading]
    misfits: int
    is_ledger: bool

    @property
    def is_valid(self) -> bool:
        return not any(each.objections for each in self.readings)

    @property
    def games(self) -> list[Game | GameResult]:
        return [played for each in self.readings if (played := each.game or each.result)]


def best_of(
    shape: Shape, rows: list[list[Entry]], answers: Answers, score: Callable[[Reading], Reading]
) -> list[Attempt]:
    """The best reading, and then any others that fit as well and come to something else."""
    tried: list[Attempt] = []
    for numbers in _allowed(shape, rows[1:], answers):
        readings, misfits = [], 0
        for reading in map(score, _readings(shape, rows, numbers)):
            readings.append(reading)
            is_unfinished = reading.game and not reading.king
            misfits += reading.objections + bool(reading.objections or is_unfinished)
            if any(misfits > each.misfits for each in tried):
                break
        else:
            is_ledger = numbers not in DEALS and _are_games(readings, rows[1:])
            misfits += 0 if numbers in DEALS else _has_wrong_sums(readings) + (not is_ledger)
            tried.append(Attempt(numbers, readings, misfits, is_ledger))
    # Where all have misfits, a ledger with a slip in it is likelier than as poor a sheet.
    tried.sort(key=lambda x: (x.misfits, x.misfits > 0 and not x.is_ledger))
    fitting = tried[:1]
    for other in tried[1:]:
        is_as_good = other.numbers not in DEALS or other.misfits <= tried[0].misfits
        is_new = all(other.games != each.games for each in fitting)
        if tried[0].is_valid and other.is_valid and is_as_good and is_new:
            fitting.append(other)
    return fitting


def _allowed(shape: Shape, rows: list[list[Entry]], answers: Answers) -> list[Numbers]:
    """Of two that fit equally well, the first is taken."""
    entries, allowed = [x for row in rows for x in row], NUMBERS_IN[answers.rows or Rows.PLAYER]
    if not (shape.players or about(entries, Topic.NUMBER)):
        has_kings = about(entries, Topic.WINNER, Topic.PLACE)
        return [Numbers.FINAL if shape.is_long else Numbers.CROSSES] if has_kings else []
    if answers.numbers and answers.numbers in allowed:
        return [answers.numbers]
    if answers.rows is Rows.GAME:
        return [*allowed]
    played = [row for row in rows if about(row, Topic.NUMBER, Topic.WINNER)]
    is_ledger = played[1:] or any(x.role in (Role.DATE, Role.WINNER) for x in shape.columns)
    has_deals = any(
        SURELY_A_DEAL.search(x.cell.label + x.value) for x in about(entries, Topic.DEAL)
    )
    is_ruled_out = {Numbers.CROSSES: has_deals, Numbers.PLACES: shape.is_long}
    return [x for x in allowed if x in DEALS or (is_ledger and not is_ruled_out.get(x))]


def _readings(shape: Shape, rows: list[list[Entry]], numbers: Numbers) -> Iterator[Reading]:
    """A limit and players above the table hold for all its games. Headings overrule players."""
    top = [x for x in rows[0] if not (shape.players and x.topic is Topic.NAME)]
    has_all, at = numbers in DEALS or empty_played(rows, numbers), shape.columns[0].head
    is_empty = not any(x.number != 0 for row in rows for x in about(row, Topic.NUMBER))
    for number, game in enumerate(games_in(rows[1:], numbers in DEALS, shape.is_long)):
        said = about(game, Topic.NUMBER, Topic.WINNER, Topic.LEAVE)
        heads = [Entry(Topic.NAME, head) for head in shape.players]
        is_played = is_empty or any(x.number != 0 or x.topic is not Topic.NUMBER for x in said)
        heads = [
            x for x in heads if is_played and (has_all or x.player in {y.player for y in said})
        ]
        yield Reading(game[0].cell if number and game else at, [*top, *heads, *game], numbers)
        top = about(top, Topic.LIMIT, Topic.NAME)


def empty_played(rows: list[list[Entry]], numbers: Numbers) -> bool:
    """Where 0 stands for having lost, an empty cell stands for having stayed away."""
    values = (entry.value for row in rows for entry in about(row, Topic.NUMBER))
    return numbers is Numbers.CROSSES and not any(
        count(value) == 0 and not is_absent(value) for value in values
    )


def _are_games(readings: list[Reading], rows: list[list[Entry]]) -> bool:
    """Every result has a king, so that proves nothing unless the sheet shows the rows as games."""
    played = [each for each in readings if each.result or each.fault]
    has_winners = all(about(each.entries, Topic.WINNER) for each in played)
    if has_winners or any(about(row, Topic.SUM) for row in rows):
        return True
    nights = {(x.get(Topic.DATE), x.get(Topic.TITLE)) for x in map(keys_of, rows)} - {(None, None)}
    usual = (x for x in played if x.limit_from is LimitFrom.DEFAULT)
    totals = (x.result.totals for x in usual if x.result and x.result.totals)
    return len(nights) >= min(2, len(played)) and all(is_end(x, USUAL_RULES.limit) for x in totals)


def _has_wrong_sums(readings: list[Reading]) -> bool:
    """A row of sums under a ledger counts wins, or adds up the numbers: whichever is nearer."""
    wins, sums = Counter(name_key(x.king) for x in readings if x.king), Counter[str]()
    for entry in (x for each in readings for x in about(each.entries, Topic.NUMBER)):
        sums[entry.player] += entry.number or 0
    wrong: list[BadSheet] = []
    for said in (about(each.entries, Topic.TOTAL, Topic.SUM) for each in readings):
        right = min(wins, sums, key=lambda by: sum(x.number != by[x.player] for x in said))
        said = [x for x in said if x.value and x.number != right[x.player]]
        wrong += [BadSheet(_WRONG_SUM, x.cell, total=right[x.player]) for x in said]
    readings[-1].doubts += wrong
    return bool(wrong)
