"""One typed row: what it states, as in "Limit: 4", and its other cells."""

import re
from collections.abc import Iterator

from turtleking.formats.sheets import marks
from turtleking.formats.sheets.dates import written
from turtleking.formats.sheets.entries import Entry, Topic
from turtleking.formats.sheets.files.grid import Cell, Row
from turtleking.formats.sheets.marks import Kind, plain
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
    def __init__(self, at: int, filled: list[Cell]) -> None:
        self.at, self.filled, self.stated = at, filled, list(_stated(filled))
        stated = {entry.cell.column for entry in self.stated}
        self.cells = [cell for cell in filled if cell.column not in stated]
        self.words, self.counts, self.dates = map(self._of, (Kind.WORD, Kind.COUNT, Kind.DATE))
        self.outcomes = [cell for cell in self.words if marks.outcome(cell.text)]
        self.starts_with_name = bool(self.words) and self.words[0] is self.cells[0]
        self.is_total = bool(self.words and marks.TOTAL.search(marks.plain(self.words[0].text)))

    def part(self, columns: range) -> "Line":
        return Line(self.at, [cell for cell in self.filled if cell.column in columns])

    def _of(self, kind: Kind) -> list[Cell]:
        return [cell for cell in self.cells if marks.kind(cell.text) is kind]


def line_of(at: int, row: Row) -> Line:
    return Line(at, [Cell(at, x, "", text.strip()) for x, text in enumerate(row) if plain(text)])


def saying(topic: Topic, cell: Cell, text: str) -> Entry:
    """An entry about whoever the text names, and not about the cell's column."""
    return Entry(topic, cell._replace(label=text), text)


def _stated(cells: list[Cell]) -> Iterator[Entry]:
    """In a deal's notes only a label counts, so that "out on 7" is no limit."""
    texts = [(at, cell) for at, cell in enumerate(cells) if marks.count(cell.text) is None]
    is_deal = len(texts) < len(cells)
    for at, cell in texts:
        text = cell.text[: marks.LONGEST]
        label = _LABELLED.match(text)
        if (label or not is_deal) and (limits := _LIMIT_IN_WORDS.findall(plain(text))):
            yield from (Entry(Topic.LIMIT, cell, limit) for limit in limits)
            if written(rest := _LIMIT_IN_WORDS.sub(" ", plain(text))).day:
                yield Entry(Topic.DATE, cell, rest)
        elif label:
            yield from _labelled(label, cells, at)
        elif len(cells) == 1 and (winner := _WINNER_IN_WORDS.match(text)):
            yield saying(Topic.WINNER, cell, winner[1])
        elif len(cells) == 1 and re.fullmatch("(19|20)[0-9]{2}", text):
            yield Entry(Topic.YEAR, cell, text)
        elif words.LEGEND.match(text) and marks.kind(text) is Kind.WORD:
            yield Entry(Topic.LABEL, cell)
        elif leaver := _LEAVER_IN_WORDS.fullmatch(text):
            yield saying(Topic.LEAVE, cell, leaver[1])


def _labelled(label: re.Match[str], cells: list[Cell], at: int) -> Iterator[Entry]:
    """The value follows the label in its cell, or is in the next. Players may fill the row."""
    topic, values = Topic(str(label.lastgroup)), cells[at + 1 :]
    if own := cells[at].text[label.end() :].strip():
        values.insert(0, cells[at]._replace(text=own))
    elif not (values and _is_value(label, cells, at)):
        return
    yield Entry(Topic.LABEL, cells[at])
    if topic is Topic.NAME:
        yield from (saying(topic, x, name) for x in values for name in words.names_in(x.text))
    else:
        yield saying(topic, cells[at] if own else values[0], values[0].text)


def _is_value(label: re.Match[str], cells: list[Cell], at: int) -> bool:
    """Whether the next cell is the label's value, and not another heading or a mark."""
    text, near = cells[at + 1].text, range(cells[at].column - 1, cells[at + 1].column + 2)
    if marks.kind(text) is Kind.COUNT:
        return label.lastgroup == "limit"
    stand_apart = sum(cell.column in near for cell in cells[max(0, at - 1) : at + 3]) == 2
    is_right_kind = (marks.kind(text) is Kind.DATE) == (label.lastgroup == "date")
    return (stand_apart or label[0].endswith(":")) and is_right_kind and not words.role_of(text)
