"""A game's entries as the steps of its sheet: one drinker for each deal, and who comes and goes."""

from collections import Counter
from itertools import groupby

from turtleking.formats.sheets import marks
from turtleking.formats.sheets.entries import Entry, Topic, about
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

    def __init__(self, entries: list[Entry], limit: int, is_running: bool) -> None:
        self.steps: list[Entry] = []
        self.faults: list[BadSheet] = []
        self.repeated: list[Cell] = []  # Running totals that go on below the last deal.
        self.totals = Counter[str]()
        self._limit, self._is_running, self._number = limit, is_running, 0
        self._left: set[str] = set()
        self._empty: list[BadSheet] = []  # A printed form may end with empty deals.
        rows = [list(row) for _, row in groupby(entries, lambda entry: entry.deal)]
        for row in rows:
            if row is not rows[-1] or about(entries, Topic.TOTAL) or not self._adds_up(row):
                self._read_deal(row)
            for move in about(row, Topic.JOIN, Topic.LEAVE, Topic.RETURN, Topic.END):
                self._read_move(move)

    def _adds_up(self, row: list[Entry]) -> bool:
        """A last row of totals need not say so."""
        numbers = {x.player: x.number for x in about(row, Topic.NUMBER) if x.number != 0}
        return len(numbers) > 1 and numbers == +self.totals

    def _read_deal(self, row: list[Entry]) -> None:
        labels, numbers = about(row, Topic.DEAL), about(row, Topic.NUMBER)
        written = [*labels, *numbers, *(x for x in about(row, Topic.NAME) if x.deal)]
        drinks = [(x, sips) for x in numbers if (sips := self._sips(x)) != 0]
        is_start = (
            not self._number and (self._is_running or not labels) and numbers
        )  # As a row of zeros.
        if not drinks and (is_start or not written):
            return
        number = self._number + 1
        self._number += bool(drinks or labels)
        if not drinks:
            self.repeated += [entry.cell for entry in numbers if entry.number]
            if not about(row, Topic.LEAVE):
                self._empty.append(BadSheet(_NO_DRINKER, written[0].cell, deal=number))
            return
        self.faults += self._empty
        self._empty, self.repeated = [], []
        for label in labels[:1]:
            is_right = marks.deal_number(label.value) == number or label.value[0] == "="
            if not (is_right or any(fault.text == OUT_OF_ORDER for fault in self.faults)):
                self.faults.append(BadSheet(OUT_OF_ORDER, label.cell, deal=number))
        for drink, sips in drinks:
            self.totals[drink.player] += sips or 0
            self.steps.append(drink._replace(value=str(sips)))
            if sips not in (1, 2):
                self.faults.append(BadSheet(_NOT_SIPS, drink.cell))
        *others, last = (drink.cell for drink, _ in drinks)
        if others:
            names = ", ".join(shown(cell.label) for cell in others[:26])
            self.faults.append(BadSheet(_TWO_DRINKERS, last, *others, others=names))

    def _sips(self, entry: Entry) -> int | None:
        sips, total = entry.number, self.totals[entry.player]
        if total >= self._limit and marks.plain(entry.value) == "x":
            # Where the sips are digits, a cross under one who is out is no sip.
            return 0 if any(step.cell.text[:1].isdigit() for step in self.steps) else sips
        is_total = self._is_running and (sips or "0" in entry.value)
        return sips - total if is_total and sips is not None else sips

    def _read_move(self, move: Entry) -> None:
        """A leaver may be marked in every deal that follows, and those who are out go home too."""
        if move.topic is Topic.JOIN:
            self.totals[move.player] += move.number or 0
        elif move.topic is Topic.RETURN:
            self._left.discard(move.player)
        elif move.topic is Topic.LEAVE:
            if move.player in self._left or self.totals[move.player] >= self._limit:
                return
            self._left.add(move.player)
        self.steps.append(move)
