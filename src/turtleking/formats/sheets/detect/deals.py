"""Reads a game whose rows are its deals: with a column for each player, or as a log."""

from collections.abc import Sequence
from itertools import compress

from turtleking.formats.sheets import marks
from turtleking.formats.sheets.answers import Numbers, Role
from turtleking.formats.sheets.detect.shape import Row, Shape
from turtleking.formats.sheets.detect.words import JOINS, role_of
from turtleking.formats.sheets.faults import NO_DRINKER, NOT_SIPS, OUT_OF_ORDER, BadSheet, Doubts
from turtleking.formats.sheets.files.grid import Cell
from turtleking.formats.sheets.record import Entry, Heading, Record, deal_in
from turtleking.rules import StepKind
from turtleking.rules.errors import translatable
from turtleking.rules.names import name_key

_ABSENT = translatable("%(name)s has only “%(mark)s”, and was taken to be absent.")


class DealReader:
    def __init__(self, shape: Shape, heading: Heading, limit: int, doubts: Doubts) -> None:
        self._shape, self._heading, self._limit, self._doubts = shape, heading, limit, doubts
        self._record = Record(shape.columns[0].head, shape.heads(Role.PLAYER))
        self._is_running = shape.numbers is Numbers.RUNNING
        self._seats = list(range(len(self._record.names)))
        self._unfinished: BadSheet | None = None
        self._number, self._has_digits = 0, False

    def record(self, rows: Sequence[Row]) -> Record:
        record, shape = self._record, self._shape
        self._leave_out_absent(rows)
        record.names = [record.names[seat] for seat in self._seats] or [*self._heading.players]
        self._totals = [0] * len(self._seats)
        for row in rows:
            if [cell for cell in row if cell.text] != [shape.date_in(row)]:
                self._read(row, is_last=row is rows[-1])
        if not shape.has(Role.PLAYER):  # A king who never drank is in no row of a log.
            for cell in self._heading.winners:
                if not any(name_key(name.label) in name_key(cell.label) for name in record.names):
                    record.names.append(cell)
        return record

    def _read(self, row: Row, is_last: bool) -> None:
        shape, every = self._shape, self._shape.cells(row, Role.PLAYER)
        cells, label = [every[seat] for seat in self._seats], shape.filled(row, Role.DEAL)
        filled = [cell for cell in cells if cell.text]
        counts = [marks.count(cell.text) for cell in cells]
        adds_up = is_last and counts == self._totals and sum(map(bool, counts)) > 1
        if cells and not self._record.totals and (shape.is_total(row) or adds_up):
            self._record.totals = cells
            self._doubts.use(*cells, *(x for x in row if role_of(x.text) is Role.SIPS))
        elif crowned := [x for x in cells if not any(counts) and role_of(x.text) is Role.WINNER]:
            self._heading.winners += tuple(crowned)
            self._doubts.use(*crowned)
        elif not (label and shape.is_remark(row)):
            self._read_deal(row, cells, label)
        elif role_of(label.text) is Role.WINNER:
            self._heading.winners += tuple(x for x in cells if marks.count(x.text) != 0)
            self._doubts.use(label, *cells)
        elif len(filled) == 1 and JOINS.search(marks.plain(label.text)):
            (cell,) = filled
            start = Entry(StepKind.JOIN, cells.index(cell), marks.count(cell.text) or 0, cell)
            self._record.entries.append(start)
            self._totals[start.seat] += start.number
            self._doubts.use(label, *(x for x in filled if marks.count(x.text) is not None))
        elif sum(map(bool, counts)) == 1 and not (role_of(label.text) or self._record.totals):
            raise BadSheet(OUT_OF_ORDER, label, deal=self._number + 1)

    def _read_deal(self, row: Row, cells: list[Cell], label: Cell | None) -> None:
        record, number = self._record, self._number + 1
        self._doubts.use(*cells)
        cells = [self._unless_crossed_out(seat, cell) for seat, cell in enumerate(cells)]
        so_far = self._totals if self._is_running else ()
        entry = deal_in(cells, so_far) if cells else self._logged(row)
        if label and marks.deal_number(label.text) == number:
            self._doubts.use(label)
        elif label and entry and not label.text.startswith("="):
            raise self._unfinished or BadSheet(OUT_OF_ORDER, label, deal=number)
        if entry and self._unfinished:
            raise self._unfinished
        if entry:
            record.entries.append(entry)
            self._has_digits |= entry.cell.text[0].isdigit()
            if cells:
                self._totals[entry.seat] += entry.number
        elif self._is_running and not record.entries:  # Running totals may begin with zeros.
            return
        elif label or any(cell.text for cell in cells):
            no_drinker = BadSheet(NO_DRINKER, label or cells[0], deal=number)
            self._unfinished = self._unfinished or no_drinker
        self._number += bool(entry or label)
        for seat, cell in enumerate(cells):
            if cell.text and marks.plain(cell.text) in marks.OUT_WORDS:
                record.out.setdefault(seat, (len(record.entries), cell))

    def _unless_crossed_out(self, seat: int, cell: Cell) -> Cell:
        """Where the sips are digits, a cross under one who is out is no sip."""
        is_out = cell.text and self._has_digits and self._totals[seat] >= self._limit
        return cell._replace(text="") if is_out and marks.plain(cell.text) == "x" else cell

    def _logged(self, row: Row) -> Entry | None:
        """The sips may be told by a number, by words, or by which column the name stands in."""
        shape, names = self._shape, self._record.names
        if (who := shape.filled(row, Role.WHO)) is None or marks.count(who.text) == 0:
            return None
        cells = filter(None, (shape.filled(row, Role.SIPS), shape.filled(row, Role.OUTCOME)))
        told = {cell: marks.count(cell.text) or marks.outcome(cell.text) for cell in cells}
        first, sips = next(iter(told.items()), (who._replace(text=""), marks.outcome(who.label)))
        if sips not in (1, 2):
            raise BadSheet(NOT_SIPS, first._replace(label=who.text))
        self._doubts.use(who, *(cell for cell in told if told[cell] == sips))
        who, keys = who._replace(label=who.text), [name_key(name.label) for name in names]
        if name_key(who.text) in keys:
            return Entry(StepKind.DEAL, keys.index(name_key(who.text)), sips, who)
        names.append(who)
        return Entry(StepKind.DEAL, len(keys), sips, who)

    def _leave_out_absent(self, rows: Sequence[Row]) -> None:
        """Players with only dashes were absent, unless the others use them too or they won."""
        shape, add_up = self._shape, max if self._is_running else sum
        deals = (shape.cells(row, Role.PLAYER) for row in rows if not shape.is_total(row))
        columns = list(zip(*(x for x in deals if any(marks.count(c.text) for c in x)), strict=True))
        totals = [add_up([marks.count(cell.text) or 0 for cell in each]) for each in columns]
        if all(totals) or sum(map(bool, totals)) < 2 or min(filter(None, totals)) >= self._limit:
            return
        texts = [{marks.plain(cell.text) for cell in each} - {""} for each in columns]
        usual = {text for each in compress(texts, totals) for text in each}
        for seat, each in enumerate(texts):
            if each - usual and all(map(marks.ABSENT.fullmatch, each)):
                self._doubts.append(BadSheet(_ABSENT, self._record.names[seat], mark=min(each)))
                self._doubts.use(*columns[seat])
                self._seats.remove(seat)
