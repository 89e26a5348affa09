"""One typed row: what it states, as in "Limit: 4", and its other cells."""

import re
from collections.abc import Iterator

from turtleking.formats.sheets import marks
from turtleking.formats.sheets.dates import written
from turtleking.formats.sheets.entries import Entry, Topic
from turtleking.formats.sheets.files.grid import Cell, Row
from turtleking.formats.sheets.marks import Kind
from turtleking.formats.sheets.typed import words

_LABELLED = re.compile(
    rf"(?:(?P<limit>(?:\w+ ?)?{words.LIMIT}(?: \(\w+\))?)|(?P<group>group|gruppe)"
    r"|(?P<date>dat[eo](?=:?$))"
    rf"|(?P<winner>(?:\w+s )?{words.WINNER})|(?P<name>{words.PLAYERS}))"
    r"(?: ?[:=]| (?:is|er|på|was|blev)(?= )|$)",
    re.IGNORECASE,
)
_LIMIT_IN_WORDS = re.compile(
    rf"(?:{words.LIMIT}(?: (?:of|er|på|is|-|–))?|\b(?:til|to)(?= [0-9]+ (?:slurk|sip)))"
    r"[ :=]*([0-9]+(?:[.,][0-9]+)?)"
)
_WINNER_IN_WORDS = re.compile(
    r"(?!hvem|who)([^\W\d]+(?: [^\W\d]+)?) "
    rf"(?:vandt|won|wins|(?:er|is|blev|was|became) (?:the )?{words.WINNER})\b",
    re.IGNORECASE,
)
_LEAVER_IN_WORDS = re.compile(rf"(\D+?)(?: er| has)? {marks.LEAVES.pattern}[.!]?", re.IGNORECASE)


class Line:
    def __init__(self, at: int, row: Row) -> None:
        texts = ((column, text.strip()) for column, text in enumerate(row) if text)
        self.at = at
        self.filled = [Cell(at, column, "", text) for column, text in texts if marks.plain(text)]
        self.stated = list(_stated(self.filled))
        stated = {entry.cell.column for entry in self.stated}
        self.cells = [cell for cell in self.filled if cell.column not in stated]
        self.words, self.counts, self.dates = map(self._of, (Kind.WORD, Kind.COUNT, Kind.DATE))
        self.is_total = any(marks.TOTAL.search(marks.plain(x.text)) for x in self.words[:1])
        self.outcomes = [cell for cell in self.words if marks.outcome(cell.text)]
        self.starts_with_name = bool(self.words) and self.words[0] is self.cells[0]

    def between(self, first: int, end: int) -> "Line":
        texts = {cell.column: cell.text for cell in self.filled if first <= cell.column < end}
        return Line(self.at, tuple(texts.get(at, "") for at in range(max(texts, default=0) + 1)))

    def _of(self, kind: Kind) -> list[Cell]:
        return [cell for cell in self.cells if marks.kind(cell.text) is kind]


def _stated(cells: list[Cell]) -> Iterator[Entry]:
    """In a deal's notes only a label counts, so that "out on 7" is no limit."""
    texts = [(at, x) for at, x in enumerate(cells) if marks.kind(x.text) is not Kind.COUNT]
    is_deal = len(texts) < len(cells)
    for at, cell in texts:
        label, text = _LABELLED.match(cell.text[:200]), marks.plain(cell.text)
        if (label or not is_deal) and (limits := _LIMIT_IN_WORDS.findall(text)):
            yield from (Entry(Topic.LIMIT, cell, limit) for limit in limits)
            if written(rest := _LIMIT_IN_WORDS.sub(" ", text)).day:
                yield Entry(Topic.DATE, cell, rest)
        elif label:
            topic, value = Topic(str(label.lastgroup)), cell.text[label.end() :].strip()
            end = None if topic is Topic.NAME else at + 1 + (not value)
            values = [(cell, value)] * bool(value) + [(x, x.text) for x in cells[at + 1 : end]]
            if value or (values and _is_value(label, values[0][1], _is_pair(cells, at))):
                yield Entry(Topic.LABEL, cell)
                yield from (entry for each in values for entry in words.stated(topic, *each))
        elif len(cells) == 1 and (winner := _WINNER_IN_WORDS.match(cell.text[:200])):
            yield from words.stated(Topic.WINNER, cell, winner[1])
        elif leaver := _LEAVER_IN_WORDS.fullmatch(cell.text[:200]):
            yield from words.stated(Topic.LEAVE, cell, leaver[1])


def _is_pair(cells: list[Cell], at: int) -> bool:
    """The cell and the next have no other close by."""
    near = range(cells[at].column - 1, cells[at + 1].column + 2)
    return sum(cell.column in near for cell in cells[max(0, at - 1) : at + 3]) == 2


def _is_value(label: re.Match[str], text: str, is_pair: bool) -> bool:
    """Whether the text is the label's value, and not another heading or a mark in its row."""
    kind = marks.kind(text)
    if kind is Kind.COUNT:
        return label.lastgroup == "limit"
    is_told = is_pair or label[0].endswith(":")
    is_right_kind = (kind is Kind.DATE) == (label.lastgroup == "date")
    return is_told and is_right_kind and not words.role_of(text)
