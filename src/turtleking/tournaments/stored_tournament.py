"""A tournament with its lobby and its games, and all that follows from them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from turtleking.formats.tournament import Entrant
from turtleking.games.stored_game import StoredGame
from turtleking.rules import Player, Status
from turtleking.rules.events import PlayerWithdrew
from turtleking.rules.names import name_key
from turtleking.rules.tournament.standings import Played, Standing, places, standings
from turtleking.store import Arrival, Club, NextRound, Table, Tournament
from turtleking.tables.addresses import Lobby, Shown

# Between rounds there is a `BREAK`. It has `STOPPED` if too few are left for a final.
Stage = StrEnum("Stage", "BREAK HEAT FINAL STOPPED OVER")


class RoundTable(NamedTuple):
    """One table of a round that has begun. Both are counted from 1."""

    round: int
    number: int
    is_final: bool
    entrants: tuple[int, ...]
    game: StoredGame

    def player(self, entrant: int) -> Player | None:
        """None for one who sits elsewhere, or has been removed from the sheet."""
        seat = self.entrants.index(entrant) + 1 if entrant in self.entrants else None
        return next((each for each in self.game.sheet.players if each.id == seat), None)

    def entrant(self, player: int) -> int | None:
        return self.entrants[player - 1] if player <= len(self.entrants) else None


@dataclass(frozen=True, eq=False)
class StoredTournament:
    """`games` go by their ids, and lack those that have been deleted.

    People are known by their entrants' ids.
    """

    row: Tournament
    table: Table
    club: Club
    games: Mapping[str, StoredGame]

    @property
    def id(self) -> str:
        return self.row.id

    @property
    def lobby(self) -> Lobby:
        return Lobby(self.table, self.club, self.row)

    @property
    def revision(self) -> int:
        return self.row.revision + self.table.revision

    @cached_property
    def tables(self) -> list[RoundTable]:
        """Of all rounds, in order."""
        return [
            RoundTable(number, at, each.is_final, seats.entrants, self.games[seats.game])
            for number, each in enumerate(self.row.rounds, 1)
            for at, seats in enumerate(each.tables, 1)
            if seats.game in self.games
        ]

    @cached_property
    def latest_tables(self) -> list[RoundTable]:
        """Of the round that began last."""
        return [table for table in self.tables if table.round == len(self.row.rounds)]

    @cached_property
    def unfinished(self) -> list[RoundTable]:
        """A correction may have opened a game of an earlier round again."""
        return [table for table in self.tables if not table.game.row.over]

    @property
    def has_final(self) -> bool:
        return any(each.is_final for each in self.row.rounds)

    @property
    def final(self) -> RoundTable | None:
        return next((table for table in self.latest_tables if table.is_final), None)

    @cached_property
    def stage(self) -> Stage:
        if self.has_final:
            return Stage.FINAL if self.final and not self.final.game.row.over else Stage.OVER
        if self.unfinished:
            return Stage.HEAT
        return Stage.BREAK if self.here[1:] else Stage.STOPPED

    @property
    def next_round(self) -> NextRound | None:
        """In a break, once it has been seated."""
        return self.row.next_round if self.stage is Stage.BREAK else None

    @cached_property
    def entrants(self) -> dict[int, Entrant]:
        """A new name on a sheet is theirs, unless two would then have the same."""
        found = {each.id: each for each in self.row.entrants}
        taken = {name_key(each.name): each.id for each in self.row.entrants}
        for id, table, player in self._seats():
            is_new = player.name != table.game.game.start.names[player.id - 1]
            if is_new and taken.setdefault(name_key(player.name), id) == id:
                found[id] = replace(found[id], name=player.name)
        return found

    @cached_property
    def arrivals(self) -> dict[int, Arrival]:
        """For each entrant who is on the door's list."""
        at_door = self.table.party.arriving if self.table.party else ()
        by_name = {name_key(each.name): each for each in at_door}
        return {x.id: it for x in self.row.entrants if (it := by_name.get(name_key(x.name)))}

    @cached_property
    def here(self) -> list[int]:
        """Those in the next round. One who has left a sheet is not, until they come back."""
        last_seats = {id: (table.game, player) for id, table, player in self._seats()}
        left_at = {
            id: _left_at(game, player)
            for id, (game, player) in last_seats.items()
            if player.status is Status.LEFT
        }
        return [id for id, x in self.arrivals.items() if id not in left_at or x.came > left_at[id]]

    @cached_property
    def phones(self) -> dict[str, int]:
        return {arrival.phone: id for id, arrival in self.arrivals.items() if arrival.phone}

    def table_of(self, entrant: int | None) -> RoundTable | None:
        """In the round that began last."""
        return next((table for table in self.latest_tables if entrant in table.entrants), None)

    @cached_property
    def standings(self) -> list[Standing]:
        """Of the heats' games that are over."""
        over = (x for x in self.tables if x.game.row.over and not x.is_final)
        heats = (Played(table.entrants, table.game.game.sheet) for table in over)
        return standings((each.id for each in self.row.entrants), heats)

    @cached_property
    def contenders(self) -> list[Standing]:
        """The standings of those who are here, and so can reach the final."""
        here = set(self.here)
        return [standing for standing in self.standings if standing.person in here]

    @cached_property
    def places(self) -> dict[int, int]:
        """The first place first. The final counts once it is over."""
        final = self.final if self.stage is Stage.OVER else None
        return places(self.standings, final and Played(final.entrants, final.game.game.sheet))

    @property
    def champion(self) -> Entrant | None:
        """A final that was stopped early has no king."""
        if (final := self.final) is None or (king := final.game.sheet.king) is None:
            return None
        return self.entrants.get(final.entrant(king.id) or 0)

    def _seats(self) -> Iterator[tuple[int, RoundTable, Player]]:
        for table in self.tables:
            for player in table.game.sheet.players:
                if id := table.entrant(player.id):
                    yield id, table, player


# All that a live page can show.
Live = Shown | StoredTournament


def _left_at(stored: StoredGame, player: Player) -> float:
    logged = zip(stored.game.events, stored.log[1:], strict=True)
    withdrawals = (entry.at for event, entry in logged if event == PlayerWithdrew(player.id))
    return max(withdrawals, default=stored.touched)
