"""A game's label as earlier releases wrote it. One with a `result` was a result without deals."""

import datetime
from dataclasses import dataclass, fields

from turtleking.formats.document import Label
from turtleking.rules.game_result import GameResult


@dataclass(frozen=True, slots=True)
class OldLabel:
    date: datetime.date | None = None
    group: str | None = None
    copy: bool = False
    edited: float = 0
    note: str = ""
    order: float = 0
    result: GameResult | None = None

    def upgraded(self, began: float) -> Label:
        """Only the first release stored games with no date. They keep the day that it listed."""
        day = self.date or datetime.datetime.fromtimestamp(began, datetime.UTC).date()
        order = self.order or began
        return Label(date=day, order=order, group=self.group, note=self.note, copy=self.copy)

    def dates(self) -> dict[str, float]:
        """It had one time for all its fields."""
        return dict.fromkeys(self._names(), self.edited) if self.edited else {}

    def edits(self, before: "OldLabel", now: float) -> dict[str, float]:
        """Edits that a phone has yet to send count as made now, so that none is overruled."""
        return {x: now for x in self._names() if getattr(self, x) != getattr(before, x)}

    def _names(self) -> list[str]:
        return [each.name for each in fields(Label)] + ["result"] * bool(self.result)
