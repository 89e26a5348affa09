"""Reads a game of which only the result is written. A player is a cell with the name as label."""

import re
from collections.abc import Sequence

from turtleking.formats.sheets import marks
from turtleking.formats.sheets.answers import Numbers, Role
from turtleking.formats.sheets.detect.heading import mentions, names_in
from turtleking.formats.sheets.detect.shape import Row, Shape
from turtleking.formats.sheets.faults import BadSheet, Doubts, because
from turtleking.formats.sheets.files.grid import Cell
from turtleking.formats.sheets.record import Heading
from turtleking.rules.errors import Refusal, translatable
from turtleking.rules.game_result import GameResult, game_result

_NO_KING = translatable("Row %(row)s, column %(column)s: it is unclear who became king.")
_NOT_A_TOTAL = translatable("Row %(row)s, column %(column)s: “%(text)s” is no total.")
_NOT_LOWEST = translatable("%(king)s is named as the winner, but does not have the lowest total.")
_WRONG_LIMIT = translatable("These totals cannot be the end of a game to %(limit)s sips.")
_WRONG_SUM = translatable(
    "The total of %(name)s says “%(text)s”, but the games add up to %(total)s."
)
_WITH_TOTAL = re.compile(r"(.*\D)[ :(]+([0-9]+)\)?")


def result_of(
    shape: Shape, rows: Sequence[Row], heading: Heading, doubts: Doubts
) -> GameResult | None:
    """None for a night with nothing written."""
    players, crowned = (_a_row_each if shape.is_long else _in_one_row)(shape, rows, doubts)
    crowned += heading.winners
    if not (crowned or players):
        return None
    players = players or [cell._replace(text="") for cell in heading.players]
    names, totals = [cell.label for cell in players], _totals(players)
    lowest = [x for x, total in zip(players, totals, strict=False) if total == min(totals)]
    kings = {name for x in crowned or lowest for name in mentions(x.label, names) or [x.label]}
    first, king = (*crowned, *lowest, *players)[0], min(kings, default="")
    if len(kings) != 1 or (king not in names and (totals or shape.has(Role.PLAYER))):
        raise BadSheet(_NO_KING, first, *crowned, *lowest)
    if lowest and king not in (cell.label for cell in lowest):
        doubts.append(BadSheet(_NOT_LOWEST, first, king=king))
    if heading.limit and totals and sum(total < heading.limit for total in totals) != 1:
        doubts.append(BadSheet(_WRONG_LIMIT, first, limit=heading.limit))
    order = _order(shape, rows, doubts) if shape.is_long else []
    try:
        return game_result([king] * (king not in names) + names, king, totals, heading.limit, order)
    except Refusal as cause:
        raise because(cause, first) from None


def check_sums(shape: Shape, doubts: Doubts) -> None:
    """A row of totals under a list of games."""
    games = [shape.cells(x, Role.PLAYER) for x in shape.lines if not shape.is_total(x)]
    for row in filter(shape.is_total, shape.lines):
        for at, cell in enumerate(shape.cells(row, Role.PLAYER)):
            total = sum(marks.count(game[at].text) or 0 for game in games)
            if cell.text and marks.count(cell.text) != total:
                doubts.append(BadSheet(_WRONG_SUM, cell, total=total))
            doubts.use(cell, row[0])


def _totals(players: Row) -> list[int]:
    totals = []
    for cell in players if any(cell.text for cell in players) else ():
        total = marks.count(marks.CROWN.sub("", marks.plain(cell.text)).strip("() "))
        if total is None or not cell.text:
            raise BadSheet(_NOT_A_TOTAL, cell)
        totals.append(total)
    return totals


def _in_one_row(shape: Shape, rows: Sequence[Row], doubts: Doubts) -> tuple[list[Cell], list[Cell]]:
    """The players, with any total as their text, and those who are marked as the winner."""
    cells, lists = shape.cells(rows[0], Role.PLAYER), shape.cells(rows[0], Role.PLAYERS)
    crowned = [cell for cell in cells if marks.CROWN.search(marks.plain(cell.text))]
    here = [cell for cell in cells if not marks.ABSENT.fullmatch(marks.plain(cell.text))]
    if not cells or shape.numbers is Numbers.FINAL:
        doubts.use(*cells, *lists)
        listed = [_with_total(name) for cell in lists for name in names_in(cell)]
        return [cell for cell in here if cell.text] or listed, crowned
    crosses = [cell for cell in cells if marks.count(cell.text) == 1]
    doubts.use(*crosses, *crowned, *(cell for cell in cells if marks.count(cell.text) == 0))
    if crosses and (crowned or shape.has(Role.WINNER)):  # Then a cross says who was there.
        here = [cell for cell in cells if cell in crosses + crowned]
    elif crowned := crowned or crosses:
        here = here if here[1:] else cells  # Everyone but the winner may have a dash.
    elif not shape.filled(rows[0], Role.WINNER):
        return [], []
    return [cell._replace(text="") for cell in here], crowned


def _a_row_each(shape: Shape, rows: Sequence[Row], doubts: Doubts) -> tuple[list[Cell], list[Cell]]:
    """In a column of places, the winner has 1."""
    players, crowned = [], []
    for row in rows:
        if who := shape.filled(row, Role.WHO):
            total, mark = shape.filled(row, Role.SIPS), shape.filled(row, Role.WINNER)
            players.append((total or who._replace(text=""))._replace(label=who.text))
            doubts.use(who, total or who)
            text = marks.plain(mark.text) if mark else ""
            is_first = 1 in (marks.count(text), marks.deal_number(text))
            if mark and (is_first or marks.CROWN.match(text)):
                crowned.append(mark._replace(label=who.text))
    doubts.use(*crowned)
    return players, crowned


def _order(shape: Shape, rows: Sequence[Row], doubts: Doubts) -> list[int]:
    """A column of places counts only if everyone has one, and just one player is first."""
    cells = [shape.filled(row, Role.WINNER) for row in rows if shape.filled(row, Role.WHO)]
    places = [marks.count(x.text) or marks.deal_number(x.text) or 0 if x else 0 for x in cells]
    if places.count(1) != 1 or not all(1 <= place <= len(places) for place in places):
        return []
    doubts.use(*filter(None, cells))
    return places


def _with_total(name: Cell) -> Cell:
    """As in "Anna 3" or "Bo (7)"."""
    found = _WITH_TOTAL.fullmatch(name.label)
    label, total = found.groups() if found else (name.label, "")
    return name._replace(label=label.strip(" :("), text=total)
