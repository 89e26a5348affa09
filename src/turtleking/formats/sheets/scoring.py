"""Turns one game's entries into its sheet or its result, or says why they cannot be right."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from turtleking.formats.sheets.answers import DEALS, Numbers
from turtleking.formats.sheets.entries import Entry, Topic, about, nearest
from turtleking.formats.sheets.faults import BadSheet, left_out, refused_at
from turtleking.formats.sheets.files.grid import Cell
from turtleking.formats.sheets.marks import is_absent
from turtleking.formats.sheets.result import result_of
from turtleking.formats.sheets.sheet import sheet_of
from turtleking.rules import Game, HouseRules
from turtleking.rules.errors import translatable
from turtleking.rules.game import USUAL_RULES
from turtleking.rules.game_result import GameResult
from turtleking.rules.house_rules import LIMITS
from turtleking.rules.names import clean_name

_BAD_LIMIT = translatable(
    "Row %(row)s: “%(text)s” is not one clear limit. It must be a whole number from 1 to 30."
)

LimitFrom = StrEnum("LimitFrom", "ASKED SHEET DEFAULT")


@dataclass(eq=False, slots=True)
class Reading:
    """Has a `game`, a `result` or a `fault`, unless nobody played. It begins `at` a cell."""

    at: Cell
    entries: list[Entry]
    numbers: Numbers = Numbers.SIPS
    grid: int = 0
    title: str = ""
    date: datetime.date | None = None
    group: str | None = None
    is_exported: bool = False
    limit: int = USUAL_RULES.limit
    limit_from: LimitFrom = LimitFrom.DEFAULT
    game: Game | None = None
    result: GameResult | None = None
    fault: BadSheet | None = None
    doubts: list[BadSheet] = field(default_factory=list)

    @property
    def king(self) -> str | None:
        king = self.game and self.game.sheet.king
        return king.name if king else self.result.king if self.result else None

    @property
    def objections(self) -> int:
        return sum(each.count for each in ([self.fault] if self.fault else self.doubts))

    def scored(
        self, asked: Mapping[str, Any], limit: int | None = None, rules: HouseRules = USUAL_RULES
    ) -> "Reading":
        """What is `asked` for holds, then the game's own limit, and then the `limit` given."""
        entries, stated = self.entries, nearest(self.entries, Topic.LIMIT)
        limit = asked.get("limit") or (stated[0].number if stated else limit)
        self.limit_from = LimitFrom(
            "asked" if "limit" in asked else "sheet" if limit else "default"
        )
        try:
            for entry in about(entries, Topic.GROUP):
                with refused_at(entry.cell):
                    self.group = clean_name(entry.value) if entry.value else None
            for entry in () if "limit" in asked else stated:
                if entry.number != limit or limit not in LIMITS:
                    raise BadSheet(_BAD_LIMIT, entry.cell)
            if self.numbers in DEALS and about(entries, Topic.NAME):
                rules = rules.changed({**asked, "limit": limit or rules.limit})
                self.limit = rules.limit
                self.game = sheet_of(entries, rules, self.numbers is Numbers.RUNNING, self.doubts)
            elif any(map(_tells_of_play, entries)) and not about(entries, Topic.TOTAL, Topic.SUM):
                self.result = result_of(entries, self.numbers, limit, self.doubts)
            else:
                zeros = (x.cell for x in about(entries, Topic.NUMBER) if not is_absent(x.value))
                self.doubts += left_out(list(zeros))
        except BadSheet as fault:
            self.fault, self.doubts = fault.with_traceback(None), []
        return self


def _tells_of_play(entry: Entry) -> bool:
    is_named = entry.topic is Topic.WINNER or (entry.topic is Topic.NAME and entry.deal > 0)
    return is_named or (entry.topic is Topic.NUMBER and entry.number != 0)


def better_limit(readings: Sequence[Reading], must_end: bool) -> int | None:
    """The limit nearest to the first sheet's with which all these sheets are valid."""
    for limit in sorted(LIMITS, key=lambda limit: abs(limit - readings[0].limit)):
        tried = (Reading(x.at, x.entries, x.numbers).scored({"limit": limit}) for x in readings)
        if all(each.king if must_end else each.game for each in tried):
            return limit
    return None
