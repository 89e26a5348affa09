"""Tries the readings that a table allows, and lets the rules choose between them."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from turtleking.formats.sheets.answers import (
    DEALS,
    NUMBERS_IN,
    RESULTS,
    Answers,
    Numbers,
    Role,
    Rows,
)
from turtleking.formats.sheets.entries import Topic, about
from turtleking.formats.sheets.faults import BadSheet
from turtleking.formats.sheets.result import is_end
from turtleking.formats.sheets.scoring import Reading
from turtleking.formats.sheets.typed import words
from turtleking.formats.sheets.typed.shape import Shape
from turtleking.formats.sheets.typed.splitting import by_date_and_title
from turtleking.formats.sheets.typed.tables import Table
from turtleking.formats.sheets.typed.unpivot import Unpivot
from turtleking.rules import Game
from turtleking.rules.errors import translatable
from turtleking.rules.game import USUAL_RULES
from turtleking.rules.game_result import GameResult
from turtleking.rules.names import name_key

_WRONG_SUM = translatable(
    "The total of %(name)s says “%(text)s”, but the games add up to %(total)s."
)


@dataclass
class Attempt:
    """One way to read a table. `misfits` counts its faults, and where the sheet disagrees."""

    numbers: Numbers
    readings: list[Reading] = field(default_factory=list)
    misfits: int = 0
    ends: bool = False
    is_sure: bool = False

    @property
    def games(self) -> list[Game | GameResult]:
        return [played for each in self.readings if (played := each.game or each.result)]


def best_of(
    table: Table, shape: Shape, answers: Answers, score: Callable[[Reading], Reading]
) -> list[Attempt]:
    """The best reading, and then any others that fit as well and come to something else."""
    tried: list[Attempt] = []
    for numbers in _allowed(shape, answers):
        attempt, unpivot = Attempt(numbers), Unpivot(table, shape, numbers)
        for at, entries in unpivot.games():
            attempt.readings.append(reading := score(Reading(at, entries, numbers)))
            attempt.misfits += reading.fault.count if reading.fault else len(reading.doubts)
            if any(attempt.misfits > each.misfits for each in tried):
                break
        else:
            attempt.misfits += _check_sums(attempt.readings)
            attempt.ends = not any(x.fault for x in attempt.readings) and _ends(attempt, shape)
            is_plain = numbers is Numbers.SIPS or not shape.has(Role.PLAYER, Role.SIPS)
            is_assumed = numbers is Numbers.RUNNING or unpivot.empty_played
            attempt.is_sure = is_plain or (attempt.ends and not is_assumed)
            tried.append(attempt)
    tried.sort(key=lambda x: (x.misfits, not x.ends, not x.ends and x.numbers in RESULTS))
    fitting = tried[:1]
    for other in tried[1:]:
        is_valid = other.misfits == tried[0].misfits and not any(x.fault for x in other.readings)
        is_as_good = other.ends or other.numbers in RESULTS or not tried[0].ends
        if is_valid and is_as_good and all(other.games != each.games for each in fitting):
            fitting.append(other)
    return fitting


def _allowed(shape: Shape, answers: Answers) -> Iterator[Numbers]:
    """Those that the table has the columns for. Of two that fit equally well, the first wins."""
    told = len(shape.cells(Role.WHO)) + shape.has(Role.SIPS, Role.OUTCOME)
    has_values = shape.has(Role.PLAYER) or (shape.is_long and shape.has(Role.SIPS, Role.WINNER))
    possible = DEALS * (shape.has(Role.PLAYER) or told > 1) + RESULTS * has_values
    if not shape.is_long and not has_values and shape.has(Role.WINNER, Role.PLAYERS):
        possible = (Numbers.CROSSES, Numbers.FINAL)
    fitting = [each for each in possible if each in NUMBERS_IN[answers.rows or Rows.PLAYER]]
    shape.is_answered = answers.numbers in NUMBERS_IN[answers.rows or Rows.PLAYER]
    rows = [row for row in shape.lines if not (row.total or row.remark)]
    is_ledger = len(rows) > 1 or shape.has(Role.DATE, Role.WINNER) or answers.rows is Rows.GAME
    labels = [x.label + x.text for row in rows[:1] for x in row.under[Role.DEAL]]
    has_deals = answers.rows is not Rows.GAME and words.SURELY_A_DEAL.search("".join(labels))
    for numbers in fitting:
        if shape.is_answered:
            yield from [numbers] * (numbers is answers.numbers)
        elif numbers in DEALS or (is_ledger and not (has_deals and numbers is Numbers.CROSSES)):
            yield numbers


def _ends(attempt: Attempt, shape: Shape) -> bool:
    """Any result has a king, so that counts only if the sheet shows that these are games."""
    if attempt.numbers in DEALS:
        return all(each.king or not each.entries for each in attempt.readings)
    if shape.has(Role.WINNER) or any(row.is_wins for row in shape.lines):
        return True
    is_dated = len(by_date_and_title(shape)) > 1 or (shape.has(Role.DATE) and not attempt.games[1:])
    results = (x.result for x in attempt.readings if x.result and x.result.totals)
    return is_dated and all(is_end(x.totals, x.limit or USUAL_RULES.limit) for x in results)


def _check_sums(readings: list[Reading]) -> int:
    """A row of sums under a ledger counts wins, or adds up the numbers: whichever is nearer."""
    wins, sums = Counter(name_key(x.king) for x in readings if x.king), Counter[str]()
    for entry in (x for each in readings for x in about(each.entries, Topic.TOTAL, Topic.PLACE)):
        sums[entry.player] += entry.number or 0
    count = 0
    for each in readings:
        said = about(each.entries, Topic.SUM)
        wrong = [
            [(x, sum_[x.player]) for x in said if x.number != sum_[x.player]]
            for sum_ in (sums or wins, wins)
        ]
        each.doubts += [BadSheet(_WRONG_SUM, x.cell, total=n) for x, n in min(wrong, key=len)]
        count += bool(min(wrong, key=len))
    return count
