"""Turns one game's entries into its sheet or its result, or says why they cannot be right."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from turtleking.formats.sheets.answers import DEALS, Numbers
from turtleking.formats.sheets.deals import Deals
from turtleking.formats.sheets.entries import Entries, Topic, about, is_played, nearest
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
    entries: Entries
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
        if self.game and self.game.sheet.king:
            return self.game.sheet.king.name
        return self.result.king if self.result else None

    def scored(
        self, asked: Mapping[str, Any], limit: int | None = None, rules: HouseRules = USUAL_RULES
    ) -> "Reading":
        """What is `asked` for holds, then the game's own limit, and then the `limit` given."""
        entries, numbers = self.entries, about(self.entries, Topic.NUMBER)
        word = [x for x in numbers if x.number is None][:1]  # Alone, it may say "cancelled".
        try:
            for entry in about(entries, Topic.GROUP):
                with refused_at(entry.cell):
                    self.group = clean_name(entry.value) if entry.value else None
            if limit := asked.get("limit") or _own_limit(entries) or limit:
                self.limit = limit
                self.limit_from = LimitFrom.ASKED if "limit" in asked else LimitFrom.SHEET
            if self.numbers in DEALS and about(entries, Topic.NAME):
                rules = rules.changed({**asked, "limit": self.limit})
                deals = Deals(entries, self.limit, is_running=self.numbers is Numbers.RUNNING)
                self.game = sheet_of(deals, rules, self.doubts)
            elif is_played([entry for entry in entries if entry not in word]):
                self.result = result_of(entries, self.numbers, limit, self.doubts)
            else:
                self.doubts += left_out([x.cell for x in numbers if not is_absent(x.value)])
        except BadSheet as fault:
            self.fault, self.doubts = fault.with_traceback(None), []
        return self

    def again(self, asked: Mapping[str, Any]) -> "Reading":
        """The same entries, scored anew."""
        return Reading(self.at, self.entries, self.numbers).scored(asked)


def _own_limit(entries: Entries) -> int | None:
    stated = nearest(entries, Topic.LIMIT)
    for entry in stated:
        if entry.number not in LIMITS or entry.number != stated[0].number:
            raise BadSheet(_BAD_LIMIT, entry.cell)
    return stated[0].number if stated else None
