"""The tables that were used last, bounded by the length of their logs."""

from collections import OrderedDict

from turtleking.games.table import Table

_TABLE_WEIGHT = 10  # A table's sheet and state take about as much memory as ten lines.


class Cache:
    def __init__(self, most_lines: int = 50_000) -> None:
        self._room = most_lines
        self._tables: OrderedDict[str, Table] = OrderedDict()

    def get(self, game_id: str) -> Table | None:
        return self._tables.get(game_id)

    def put(self, table: Table) -> None:
        self.drop(table.id)
        self._tables[table.id] = table
        self._room -= len(table.lines) + _TABLE_WEIGHT
        while self._room < 0:
            self.drop(next(iter(self._tables)))

    def drop(self, game_id: str) -> None:
        if table := self._tables.pop(game_id, None):
            self._room += len(table.lines) + _TABLE_WEIGHT
