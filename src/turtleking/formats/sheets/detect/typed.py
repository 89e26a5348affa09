"""Reads the games of a tab's typed tables, and lists what it had to guess."""

import re
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import zip_longest
from math import inf
from typing import Any

from turtleking.formats.sheets import marks
from turtleking.formats.sheets.answers import Numbers, Role
from turtleking.formats.sheets.dates import written
from turtleking.formats.sheets.detect.deals import DealReader
from turtleking.formats.sheets.detect.heading import Calendar, fill_heading, mentions
from turtleking.formats.sheets.detect.lines import Statement
from turtleking.formats.sheets.detect.results import check_sums, result_of
from turtleking.formats.sheets.detect.shape import Row, Shape, day_of
from turtleking.formats.sheets.detect.tables import Table
from turtleking.formats.sheets.detect.words import role_of
from turtleking.formats.sheets.faults import BadSheet, Doubts, shown
from turtleking.formats.sheets.files.grid import Cell
from turtleking.formats.sheets.record import Heading, Record
from turtleking.formats.sheets.scoring import better_limit, score
from turtleking.rules import Game, HouseRules
from turtleking.rules.errors import translatable
from turtleking.rules.game import USUAL_RULES
from turtleking.rules.game_result import GameResult

Outcome = Game | GameResult | BadSheet

_GUESSES = {
    Numbers.RUNNING: translatable("The numbers were read as running totals."),
    Numbers.FINAL: translatable("The numbers were read as final totals. The lowest is king."),
    Numbers.CROSSES: translatable(
        "The marks were read as the winners of games. Those with a dash were absent."
    ),
}
_ALL_WINNERS = translatable("The sheet names only winners, so they all count as having played.")
_OTHER_KING = translatable("The sheet says that “%(name)s” won, but by the sips %(king)s is king.")
_NO_KING = translatable("The sheet says that “%(name)s” won, but by the sips the game is not over.")
_WOULD_END = translatable("This game is not over. With a limit of %(limit)s it would be.")
_NO_SIPS = translatable("%(name)s has no sips. If they were absent, the game has a king.")
_MAYBE_CROSSES = translatable("Nobody loses a showdown here. Do the marks stand for games won?")


class TypedReader:
    """What a heading says holds for the games below it, until another says otherwise."""

    def __init__(
        self, calendar: Calendar, asked: Mapping[str, Any], doubts: Doubts, tab: str
    ) -> None:
        self._calendar, self._asked, self._doubts = calendar, asked, doubts
        self._earlier = Heading()
        self._tab = Cell(-1, 0, "", tab) if marks.kind(tab) is marks.Kind.DATE else None

    def read(self, table: Table, shape: Shape) -> Iterator[tuple[Cell, Heading, Outcome]]:
        """Each game, with its first cell."""
        games, doubts = shape.games, self._doubts
        if not (shape.has_deals or shape.is_long):
            games = [[x] for x in shape.lines if not (shape.is_total(x) or shape.is_remark(x))]
            check_sums(shape, doubts)
        stated = deque(each for line in (*table.body, *table.below) for each in line.statements)
        names, top = [head.label for head in shape.heads(Role.PLAYER)], Heading()
        for rows, following in zip_longest(games, games[1:]):
            heading, is_first, own = top, rows is games[0], []
            end = following[0][0].row if following and not shape.is_turned else inf
            while stated and stated[0].cells[0].row < end:
                own.append(stated.popleft())
            try:
                if is_first:
                    self._read_top(table, shape, top)
                heading = replace(top, limit=None)
                heading.winners, heading.date = (top.winners, top.date) if is_first else ((), None)
                self._read_rows(shape, rows, heading, own)
                self._inherit(heading, top)
                outcome: Outcome | None = self._outcome(shape, rows, heading)
            except BadSheet as fault:
                outcome = fault.with_traceback(None)
                doubts.use(*(cell for row in rows for cell in row))
            if isinstance(outcome, Game) and not names:
                names = [player.name for player in outcome.sheet.players]
            if outcome:
                yield shape.columns[0].head if is_first else rows[0][0], heading, outcome
        self._list_the_rest(table, shape, names)

    def _read_top(self, table: Table, shape: Shape, heading: Heading) -> None:
        doubts, corner = self._doubts, shape.columns[0].head
        titles = (" ".join(x.text for x in line.words if x.text[-1] != ":") for line in table.above)
        heading.title = shown(next(filter(None, titles), ""), 80)
        with suppress(BadSheet):
            tab, self._tab = self._tab, None
            self._earlier.date = self._calendar.read(tab, doubts) if tab else self._earlier.date
        stated = [each for line in (*table.above, table.head) for each in line.statements]
        dated = [cell for line in table.above for cell in line.dates]
        dated += [x.cells[-1]._replace(text=x.rest) for x in stated if written(x.rest).day]
        dated = dated or [cell for line in table.below for cell in line.dates]
        heading.date = self._calendar.read(dated[-1], doubts) if dated else None
        fill_heading(heading, stated, doubts, strict="limit" not in self._asked)
        if not (heading.players or shape.has(Role.PLAYER, Role.PLAYERS, Role.WHO)):
            winners = filter(None, (shape.filled(row, Role.WINNER) for row in shape.lines))
            by_name = {marks.plain(cell.text): cell._replace(label=cell.text) for cell in winners}
            heading.players = tuple(by_name.values())
            doubts.append(BadSheet(_ALL_WINNERS, corner))
        is_guessed = shape.has(Role.PLAYER, Role.SIPS) and not shape.is_answered
        if is_guessed and shape.numbers in _GUESSES:
            doubts.append(BadSheet(_GUESSES[shape.numbers], corner))

    def _read_rows(
        self, shape: Shape, rows: Sequence[Row], heading: Heading, stated: list[Statement]
    ) -> None:
        """What the columns beside the sips say of one game."""
        days = list(filter(None, map(shape.date_in, rows)))
        titles = list(filter(None, (shape.filled(row, Role.GAME) for row in rows)))
        for row in rows:
            if limit := shape.filled(row, Role.LIMIT):
                stated.append(Statement("limit", limit.text, [limit]))
            winner = shape.filled(row, Role.WINNER)
            if winner and marks.kind(winner.text) is marks.Kind.WORD and not _is_yes_or_no(winner):
                stated.append(Statement("winner", winner.text, [winner]))
        fill_heading(heading, stated, self._doubts, strict="limit" not in self._asked)
        if titles:
            heading.title = shown(f"{titles[0].label * titles[0].text.isdigit()} {titles[0].text}")
        if days:
            heading.date = self._calendar.read(days[0], self._doubts)
        self._doubts.use(*titles, *(cell for cell in days if day_of(cell) == day_of(days[0])))

    def _inherit(self, heading: Heading, top: Heading) -> None:
        earlier, heading.limit = self._earlier, heading.limit or top.limit
        earlier.date = heading.date = heading.date or earlier.date
        earlier.group = heading.group = heading.group or earlier.group
        earlier.limit = top.limit or earlier.limit

    def _outcome(self, shape: Shape, rows: Sequence[Row], heading: Heading) -> Outcome | None:
        stated = heading.limit or self._earlier.limit
        if not shape.has_deals:
            limit = self._asked.get("limit", stated)
            return result_of(shape, rows, replace(heading, limit=limit), self._doubts)
        limit = self._asked.get("limit", stated or USUAL_RULES.limit)
        record = DealReader(shape, heading, limit, self._doubts).record(rows)
        game = None
        if "limit" not in self._asked and not heading.limit and limit != USUAL_RULES.limit:
            with suppress(BadSheet):
                # A game that ends just as the usual limit would end it was not played to another.
                usual = score(record, USUAL_RULES.changed(self._asked))
                game = usual if usual.sheet.king else None
        if game is None:
            heading.limit, game = stated, score(record, HouseRules(limit).changed(self._asked))
        self._doubts += _doubts_about(game, record, heading, "limit" in self._asked)
        return game

    def _list_the_rest(self, table: Table, shape: Shape, names: Sequence[str]) -> None:
        for at, column in enumerate(shape.columns):
            cells = [column.head, *(row[at] for row in shape.lines)]
            is_empty = not any(cell.text for cell in cells[1:])
            is_unused = is_empty and role_of(column.head.text) is Role.IGNORE
            if column.role is Role.IGNORE and not (column.is_answered or is_unused):
                self._doubts.leave_out(cells)
            self._doubts.use(*(cells if column.role is Role.IGNORE else cells[:1]))
        # A line with a word over every heading may hold the real names, so it stays in doubt.
        heads = {cell.column for cell in table.head.words}
        for line in table.above:
            covers_heads = heads and heads <= {cell.column for cell in line.words}
            if not (covers_heads and line.at + 1 == table.head.at):
                words = (x for x in line.words if not re.search("[0-9]", x.text))
                self._doubts.use(*(cell for cell in words if not mentions(cell.text, names)))


def _doubts_about(
    game: Game, record: Record, heading: Heading, is_asked: bool
) -> Iterator[BadSheet]:
    sheet = game.sheet
    for cell in heading.winners:
        named = mentions(cell.label, [player.name for player in sheet.players])
        if not sheet.king:
            yield BadSheet(_NO_KING, cell)
        elif named != [sheet.king.name]:
            yield BadSheet(_OTHER_KING, cell, king=sheet.king.name)
    dry = [x for x, player in zip(record.names, sheet.players, strict=True) if not player.total]
    if len(sheet.deals) > 4 and all(deal.sips == 1 for deal in sheet.deals) and not sheet.king:
        yield BadSheet(_MAYBE_CROSSES, record.entries[0].cell)
    if not sheet.king and len(sheet.still_in) == len(dry) + 1 < len(sheet.players):
        yield from (BadSheet(_NO_SIPS, cell) for cell in dry)
    elif not (sheet.king or heading.limit or is_asked) and len(sheet.players) > 2:
        limit = better_limit(record, sheet.rules)
        if limit and score(record, replace(sheet.rules, limit=limit)).sheet.king:
            yield BadSheet(_WOULD_END, record.entries[-1].cell, limit=limit)


def _is_yes_or_no(cell: Cell) -> bool:
    return bool(marks.CROWN.fullmatch(text := marks.plain(cell.text))) or text in ("nej", "no")
