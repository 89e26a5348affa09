"""What a typed row looks like, before it is known which game it belongs to."""

import re

from turtleking.formats.sheets import marks
from turtleking.formats.sheets.grid import Row
from turtleking.formats.sheets.limit import limits_in
from turtleking.formats.sheets.marks import Kind

GROUP = re.compile(r"(?:group|gruppe) ?(?::(.*)|$)", re.IGNORECASE | re.DOTALL)

_SCRAWL = re.compile(
    r".{1,3}|[-+=]?[0-9](?![0-9]{3}|\. [a-z]).*|=.*|turtle|showdown|skildpadde|visning"
)


class Line:
    """`texts` and `kinds` go by column, and leave out the empty cells and a stated limit."""

    def __init__(self, at: int, row: Row) -> None:
        self.at = at
        self.limits = limits_in(row)
        kinds = {column: marks.kind(text) for column, text in enumerate(row)}
        self.blank = set(kinds.values()) <= {Kind.EMPTY}
        stated = {column for each in self.limits for column in each.columns}
        self.kinds = {c: k for c, k in kinds.items() if k is not Kind.EMPTY and c not in stated}
        self.texts = {column: row[column].strip() for column in self.kinds}
        self.words = [column for column, kind in self.kinds.items() if kind is Kind.WORD]
        self.counts = [text for c, text in self.texts.items() if self.kinds[c] is Kind.COUNT]
        self.first = min(self.texts, default=len(row))

    @property
    def is_group(self) -> bool:
        return len(self.texts) <= 2 and bool(GROUP.match(self.texts.get(self.first, "")))

    @property
    def is_total(self) -> bool:
        return any(marks.keyword(self.texts[column]) in marks.TOTAL_WORDS for column in self.words)

    @property
    def has_sips(self) -> bool:
        return any(marks.count(text) in (1, 2) for text in self.counts)

    @property
    def is_deal(self) -> bool:
        """A title may hold a number too, as in "Week" beside a 34."""
        return bool(self.counts) and (self.has_sips or not self.words) and not self.is_group

    @property
    def is_bare_deal(self) -> bool:
        """Sips without a word, which no title is."""
        return self.has_sips and not self.words and Kind.DATE not in self.kinds.values()

    def may_be_deal(self, margin: int) -> bool:
        """Also a mistyped one. A title starts at the `margin`, and is more than a scrawl."""
        if self.is_deal or (self.is_total and self.counts):
            return True
        if len(self.texts) != 1 or self.kinds[self.first] is Kind.DATE:
            return False
        return self.first > margin or bool(_SCRAWL.fullmatch(marks.plain(self.texts[self.first])))
