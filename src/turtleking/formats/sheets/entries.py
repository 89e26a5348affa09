"""What a file says about one game, whatever its shape. The rules have not seen it yet."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from turtleking.formats.sheets import marks
from turtleking.formats.sheets.files.grid import Cell
from turtleking.rules.names import name_key

# A NAME says that someone played, and the NUMBER under it means what the reading says.
# A TOTAL is of one game, and a SUM of many. A LABEL is understood, and adds nothing.
Topic = StrEnum(
    "Topic",
    "NAME NUMBER TOTAL SUM PLACE WINNER DEAL JOIN LEAVE RETURN END BOT "
    "LIMIT DATE GROUP TITLE LABEL",
)


class Entry(NamedTuple):
    """The cell's label is the player's name. Entries that share a `deal` stand together."""

    topic: Topic
    cell: Cell
    value: str = ""
    deal: int = 0

    @property
    def player(self) -> str:
        return name_key(self.cell.label)

    @property
    def number(self) -> int | None:
        return (marks.place if self.topic is Topic.PLACE else marks.count)(self.value)


def about(entries: Iterable[Entry], *topics: Topic) -> list[Entry]:
    return [entry for entry in entries if entry.topic in topics]
