"""Tries the readings that a table allows, and lets the rules choose between them."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from turtleking.formats.sheets.answers import DEALS, NUMBERS_IN, Answers, Numbers, Role, Rows
from turtleking.formats.sheets.entries import Entries, Topic, about
from turtleking.formats.sheets.faults import BadSheet
from turtleking.formats.sheets.result import has_zero, is_end
from turtleking.formats.sheets.scoring import LimitFrom, Reading
from turtleking.formats.sheets.typed.columns import Shape
from turtleking.formats.sheets.typed.splitting import keys_of, results_in, sheets_in
from turtleking.formats.sheets.typed.words import SURELY_A_DEAL
from turtleking.rules import Game
from turtleking.rules.errors import translatable
from turtleking.rules.game import USUAL_RULES
from turtleking.rules.game_result import GameResult
from turtleking.rules.names import name_key

_READ_AS = {
    Numbers.SIPS: translatable("The numbers were read as each deal’s sips."),
    Numbers.RUNNING: translatable("The numbers were read as running totals."),
    Numbers.FINAL: translatable("The numbers were read as final totals. The lowest is king."),
    Numbers.CROSSES: translatable("The marks were read as the winners of games. Check who played."),
    Numbers.PLACES: translatable("The numbers were read as places."),
}
_OR_AS = {
    Numbers.SIPS: translatable("They could also be sips."),
    Numbers.RUNNING: translatable("They could also be running totals."),
    Numbers.FINAL: translatable("They could also be final totals."),
    Numbers.CROSSES: translatable("They could also be games won."),
    Numbers.PLACES: translatable("They could also be places."),
}
_WRONG_SUM = translatable(
    "The total of %(name)s says “%(text)s”, but the games add up to %(total)s."
)


class Question(NamedTuple):
    """Several readings fit. `choices` has what each comes to in the first such table."""

    key: str
    doubt: BadSheet
    choices: dict[Numbers, list[Game | GameResult]]
    chosen: Numbers


class Attempt(NamedTuple):
    """Each fault, disagreement and game with no king is a misfit."""

    numbers: Numbers
    readings: list[Reading]
    misfits: int
    is_ledger: bool

    @property
    def games(self) -> list[Game | GameResult]:
        return [played for each in self.readings if (played := each.game or each.result)]


def attempts(
    shape: Shape, rows: list[Entries], answers: Answers, score: Callable[[Reading], Reading]
) -> list[Attempt]:
    """The best comes first. One is given up as soon as it has more misfits than another."""
    top, *body = rows
    tried: list[Attempt] = []
    sheets, results = sheets_in(body, shape.is_long), results_in(body, shape.is_long)
    # What stands above the table is said of its first game. The limit and players hold for all.
    corner, lasting = shape.columns[0].head, about(top, Topic.LIMIT, Topic.NAME)
    for numbers in _allowed(shape, body, answers):
        readings, misfits = list[Reading](), 0
        for game in sheets if numbers in DEALS else results:
            at, above = (game[0].cell, lasting) if readings else (corner, top)
            readings.append(reading := score(Reading(at, above + game, numbers)))
            if _objections(reading) or (reading.game and not reading.king):
                misfits += _objections(reading) + 1
            if any(misfits > each.misfits for each in tried):
                break
        else:
            is_ledger = numbers not in DEALS and _are_games(readings, body)
            if numbers not in DEALS:
                wrong_sums = list(_wrong_sums(readings, body))
                readings[-1].doubts += wrong_sums
                misfits += (1 if wrong_sums else 0) + (0 if is_ledger else 1)
            tried.append(Attempt(numbers, readings, misfits, is_ledger))
    # Where all have misfits, a ledger with a slip in it is likelier than as poor a sheet.
    return sorted(tried, key=lambda x: (x.misfits, x.misfits > 0 and not x.is_ledger))


def choose(
    shape: Shape, tried: list[Attempt], answers: Answers, picks: Mapping[str, Numbers]
) -> tuple[list[Reading], Question | None]:
    """The best attempt's games, or those of the one picked. What is guessed becomes a doubt."""
    fitting = _fitting(tried)
    key, corner = "-".join(fitting), shape.columns[0].head
    is_picked = picks.get(key) in fitting
    best = fitting[picks[key]] if is_picked else tried[0]
    shape.numbers, shape.is_answered = best.numbers, best.numbers is answers.numbers
    doubt = BadSheet(_READ_AS[best.numbers], corner)
    doubt.hints = tuple(BadSheet(_OR_AS[x], corner) for x in fitting if x is not best.numbers)
    if (doubt.hints or _is_guess(best, shape)) and not (shape.is_answered or is_picked):
        best.readings[0].doubts.insert(0, doubt)
    choices = {numbers: attempt.games for numbers, attempt in fitting.items()}
    return best.readings, Question(key, doubt, choices, best.numbers) if doubt.hints else None


def _fitting(tried: list[Attempt]) -> dict[Numbers, Attempt]:
    """The best attempt, and any others that are valid too and come to something else."""
    best, *others = tried
    fitting = {best.numbers: best}
    for other in others:
        are_valid = not any(map(_objections, best.readings + other.readings))
        is_as_good = other.numbers not in DEALS or other.misfits == best.misfits
        if are_valid and is_as_good and all(other.games != x.games for x in fitting.values()):
            fitting[other.numbers] = other
    return fitting


def _objections(reading: Reading) -> int:
    return reading.fault.weight if reading.fault else sum(x.weight for x in reading.doubts)


def _is_guess(attempt: Attempt, shape: Shape) -> bool:
    """Sips are what a sheet should hold, and a list of winners has no numbers to misread."""
    numbered = [x.entries for x in attempt.readings if about(x.entries, Topic.NUMBER)]
    if attempt.numbers is Numbers.SIPS or not (shape.players or numbered):
        return False
    if attempt.numbers is Numbers.CROSSES and not (numbered and all(map(has_zero, numbered))):
        return True  # With no 0 for the losers, it is a guess who was there.
    return attempt.numbers is Numbers.RUNNING or attempt.misfits > 0


def _allowed(shape: Shape, rows: list[Entries], answers: Answers) -> list[Numbers]:
    """Of two that fit equally well, the first is taken."""
    entries, allowed = [x for row in rows for x in row], NUMBERS_IN[answers.rows or Rows.PLAYER]
    if not (shape.players or about(entries, Topic.NUMBER)):
        has_kings = about(entries, Topic.WINNER, Topic.PLACE)
        return [Numbers.FINAL if shape.is_long else Numbers.CROSSES] if has_kings else []
    if answers.numbers and answers.numbers in allowed:
        return [answers.numbers]
    if answers.rows is Rows.GAME:
        return list(allowed)
    played = [row for row in rows if about(row, Topic.NUMBER, Topic.WINNER)]
    if len(played) < 2 and not any(x.role in (Role.DATE, Role.WINNER) for x in shape.columns):
        return list(DEALS)
    labels = (entry.cell.label + entry.value for entry in about(entries, Topic.DEAL))
    has_deals = any(map(SURELY_A_DEAL.search, labels))
    is_ruled_out = {Numbers.CROSSES: has_deals, Numbers.PLACES: shape.is_long}
    return [numbers for numbers in allowed if not is_ruled_out.get(numbers)]


def _are_games(readings: list[Reading], rows: list[Entries]) -> bool:
    """Every result has a king, so that proves nothing unless the sheet shows the rows as games."""
    if readings[0].numbers is Numbers.PLACES and any(about(row, Topic.TOTAL) for row in rows):
        return False  # What is added up may be points, of which the winner has most.
    played = [each for each in readings if each.result or each.fault]
    has_winners = all(about(each.entries, Topic.WINNER) for each in played)
    if has_winners or any(about(row, Topic.SUM) for row in rows):
        return True
    nights = {(key.date, key.title) for key in keys_of(rows) if key.date or key.title}
    usual = (x.result for x in played if x.result and x.limit_from is LimitFrom.DEFAULT)
    are_ends = all(is_end(result.totals, USUAL_RULES.limit) for result in usual if result.totals)
    return are_ends and len(nights) >= min(2, len(played))


def _wrong_sums(readings: list[Reading], rows: list[Entries]) -> Iterator[BadSheet]:
    """A row of sums under a ledger counts wins, or adds up the numbers: whichever is nearer."""
    wins, sums = Counter(name_key(x.king) for x in readings if x.king), Counter[str]()
    for entry in (x for row in rows for x in about(row, Topic.NUMBER)):
        sums[entry.player] += entry.number or 0
    for said in filter(None, (about(row, Topic.TOTAL, Topic.SUM) for row in rows)):
        right = min(wins, sums, key=lambda by: sum(x.number != by[x.player] for x in said))
        wrong = (x for x in said if x.value and x.number != right[x.player])
        yield from (BadSheet(_WRONG_SUM, x.cell, total=right[x.player]) for x in wrong)
