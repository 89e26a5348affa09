"""A game's entries as the steps of its sheet: one drinker for each deal, and who comes and goes."""

from collections import Counter
from itertools import groupby

from turtleking.formats.sheets import marks
from turtleking.formats.sheets.entries import Entries, Entry, Topic, about
from turtleking.formats.sheets.faults import OUT_OF_ORDER, BadSheet, shown
from turtleking.formats.sheets.files.grid import Cell
from turtleking.rules.errors import translatable

_NO_DRINKER = translatable("Row %(row)s, column %(column)s: nobody drinks in deal %(deal)s.")
_NOT_SIPS = translatable(
    "Row %(row)s, column %(column)s: %(name)s has “%(text)s”, but a deal gives 1 or 2 sips."
)
_TWO_DRINKERS = translatable(
    "Row %(row)s, column %(column)s: %(others)s and %(name)s drink in the same deal. "
    "A deal has one drinker."
)


class Deals:
    """It reads on past a fault, since the reading with the fewest faults is the likeliest."""

    def __init__(self, entries: Entries, limit: int, is_running: bool) -> None:
        self.entries, self._limit, self._is_running = entries, limit, is_running
        self.steps: Entries = []
        self.faults: list[BadSheet] = []
        self.repeated: list[Cell] = []  # Running totals that go on below the last deal.
        self.totals = Counter[str]()
        self._number, self._is_in_order, self._has_digits = 0, True, False
        self._left: set[str] = set()
        self._empty: list[BadSheet] = []  # A printed form may end with empty deals.
        rows = [list(row) for _, row in groupby(entries, lambda entry: entry.deal)]
        for row in rows:
            if row is not rows[-1] or not self._adds_up(row):
                self._read_deal(row)
            for move in about(row, Topic.JOIN, Topic.LEAVE, Topic.RETURN, Topic.END):
                self._read_move(move)

    def is_out(self, entry: Entry) -> bool:
        return self.totals[entry.player] >= self._limit

    def _adds_up(self, row: Entries) -> bool:
        """A last row of totals need not say so."""
        numbers = {x.player: x.number for x in about(row, Topic.NUMBER) if x.number != 0}
        return len(numbers) > 1 and numbers == +self.totals and not about(self.entries, Topic.TOTAL)

    def _read_deal(self, row: Entries) -> None:
        labels, numbers = about(row, Topic.DEAL), about(row, Topic.NUMBER)
        if drinks := [(entry, sips) for entry in numbers if (sips := self._sips(entry)) != 0]:
            self._read_drinks(drinks, labels)
            return
        written = [*labels, *numbers, *(x for x in about(row, Topic.NAME) if x.deal)]
        is_start = numbers and not self._number and (self._is_running or not labels)
        if written and not is_start:  # A sheet may start with a row of zeros.
            if not about(row, Topic.LEAVE):
                self._empty.append(BadSheet(_NO_DRINKER, written[0].cell, deal=self._number + 1))
            self.repeated += [entry.cell for entry in numbers if entry.number]
            self._number += 1 if labels else 0

    def _read_drinks(self, drinks: list[tuple[Entry, int | None]], labels: Entries) -> None:
        self._number += 1
        self.faults += self._empty
        self._empty, self.repeated = [], []
        if labels and self._is_in_order and not labels[0].value.startswith("="):
            self._is_in_order = marks.deal_number(labels[0].value) == self._number
            if not self._is_in_order:  # The numbers after it are no further faults.
                self.faults.append(BadSheet(OUT_OF_ORDER, labels[0].cell, deal=self._number))
        for drink, sips in drinks:
            self.totals[drink.player] += sips or 0
            self.steps.append(Entry(drink.topic, drink.cell, str(sips), drink.deal))
            self._has_digits |= drink.cell.text[:1].isdigit()
            if sips not in (1, 2):
                self.faults.append(BadSheet(_NOT_SIPS, drink.cell))
        if len(drinks) > 1:
            *others, last = (drink.cell for drink, _ in drinks)
            names = ", ".join(shown(cell.label) for cell in others[:26])
            self.faults.append(BadSheet(_TWO_DRINKERS, last, *others, others=names))

    def _sips(self, entry: Entry) -> int | None:
        if self._has_digits and marks.plain(entry.value) == "x" and self.is_out(entry):
            return 0  # Where the sips are digits, a cross under one who is out is no sip.
        number = entry.number
        # A running total may be 0, but a dash is no total.
        if self._is_running and number is not None and (number or "0" in entry.value):
            return number - self.totals[entry.player]
        return number

    def _read_move(self, move: Entry) -> None:
        """A leaver may be marked in every deal that follows, and those who are out go home too."""
        if move.topic is Topic.JOIN:
            self.totals[move.player] += move.number or 0
        elif move.topic is Topic.RETURN:
            self._left.discard(move.player)
        elif move.topic is Topic.LEAVE:
            if move.player in self._left or self.is_out(move):
                return
            self._left.add(move.player)
        self.steps.append(move)
