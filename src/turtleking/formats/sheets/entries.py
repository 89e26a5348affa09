"""What a file says, whatever its shape. A game is a list of entries, not yet checked."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from turtleking.formats.sheets import marks
from turtleking.formats.sheets.faults import refused_at
from turtleking.formats.sheets.files.grid import Cell
from turtleking.rules.game import USUAL_RULES, check_table_size
from turtleking.rules.house_rules import HouseRules
from turtleking.rules.names import name_key, new_name

# A NAME says that someone played, and what their NUMBER means depends on the reading.
# A TOTAL may be of one game, but a SUM is of many. A LABEL is understood, and adds nothing.
Topic = StrEnum(
    "Topic",
    "NAME NUMBER PLACE WINNER TOTAL SUM DEAL JOIN LEAVE RETURN END BOT "
    "LIMIT DATE YEAR GROUP TITLE LABEL",
)


class Entry(NamedTuple):
    """The cell's label is the player's name. What stands above the first deal has `deal` 0."""

    topic: Topic
    cell: Cell
    value: str = ""
    deal: int = 0

    @property
    def player(self) -> str:
        return name_key(self.cell.label)

    @property
    def number(self) -> int | None:
        return marks.count(self.value)


Entries = list[Entry]


def about(entries: Iterable[Entry], *topics: Topic) -> Entries:
    return [entry for entry in entries if entry.topic in topics]


def nearest(entries: Iterable[Entry], topic: Topic) -> Entries:
    """What a game's own rows say overrules what stands above its table."""
    found = about(entries, topic)
    return [entry for entry in found if entry.deal] or found


def by_player(entries: Iterable[Entry]) -> dict[str, Entries]:
    found: dict[str, Entries] = {}
    for entry in entries:
        found.setdefault(entry.player, []).append(entry)
    return found


def is_played(entries: Entries) -> bool:
    """A date, a list of players and a row of zeros may all be of a night with no game."""
    if any(entry.number != 0 for entry in about(entries, Topic.NUMBER)):
        return True
    return bool(about(entries, Topic.WINNER)) or any(x.deal for x in about(entries, Topic.NAME))


def names_of(players: Entries, rules: HouseRules = USUAL_RULES) -> dict[str, str]:
    """Each player's name as it is kept. One that the rules refuse is blamed on its own cell."""
    names: dict[str, str] = {}
    with refused_at(players[0].cell):
        check_table_size(len(players), rules)
    for player in players:
        with refused_at(player.cell):
            names[player.player] = new_name(player.cell.label, taken=names.values())
    return names
