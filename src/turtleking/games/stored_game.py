"""A game with all that is stored around it. Changing one gives a new value, for `storage.save`."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from functools import cached_property, lru_cache
from typing import Any

from turtleking import rules
from turtleking.formats.json_text import to_json
from turtleking.formats.log import dump_typed
from turtleking.games import errors
from turtleking.games.log import Log
from turtleking.games.summary import present_names
from turtleking.games.undo_stack import in_force_by_version
from turtleking.people.roster import Roster
from turtleking.people.turtles import Turtle, Turtles, all_different, last_chosen
from turtleking.rules.dealing.play_mode import PlayMode
from turtleking.rules.errors import translatable
from turtleking.rules.events import DealInserted, DealRecorded, Event, PlayerRenamed
from turtleking.rules.game import first_names
from turtleking.rules.names import name_key, new_name
from turtleking.store import Club, ClubPerson, GameRow, LastKeeper, LogEntry, Party, Table
from turtleking.store.keys import digest

MOST_CHANGES = 5000
# An evening is over after so long with no change. Its code expires, and a lobby is erased.
IDLE_SECONDS = 12 * 3600
# In characters. It keeps every game small enough for a backup, however much is struck and undone.
_LONGEST_LOG = 10_000_000
_SORTED = json.JSONEncoder(sort_keys=True)


@dataclass(frozen=True)
class StoredGame:
    """`game` has the names as they were typed. `sheet` has those that the people have now.

    `table_games` are the table's games, if it has had a rematch.
    """

    row: GameRow
    log: Log
    game: rules.Game
    table: Table
    club: Club = field(compare=False, repr=False)
    roster: Roster[ClubPerson] = field(compare=False, repr=False)
    table_games: tuple[GameRow, ...] = field(default=(), compare=False, repr=False)

    @property
    def id(self) -> str:
        return self.row.id

    @property
    def began(self) -> float:
        return self.log[0].at

    @property
    def touched(self) -> float:
        return self.log[-1].at

    @property
    def revision(self) -> int:
        """What pages are told. A secret, such as who holds, does not raise it."""
        return self.row.public_revision + self.table.revision

    @property
    def rematch(self) -> str | None:
        """The game that the table has gone on to."""
        return None if self.table.game == self.id else self.table.game

    @property
    def party(self) -> Party | None:
        return None if self.rematch else self.table.party

    @property
    def seats(self) -> dict[str, int]:
        return {} if self.rematch else self.table.seats

    @cached_property
    def sheet(self) -> rules.Sheet:
        sheet = self.game.sheet
        if not self.roster.has_renames:
            return sheet
        typed = [player.name for player in sheet.players]
        if (names := present_names(typed, self.row, self.roster)) == typed:
            return sheet
        players = tuple(replace(x, name=name) for x, name in zip(sheet.players, names, strict=True))
        king = next((each for each in players if sheet.king and each.id == sheet.king.id), None)
        return replace(sheet, players=players, king=king)

    @cached_property
    def names(self) -> dict[int, str]:
        """Of everyone in the log, even if they were removed or their joining was undone."""
        renamed = {x.player: x.name for x in self.game.in_force if type(x) is PlayerRenamed}
        return first_names(self.game) | renamed | {x.id: x.name for x in self.sheet.players}

    @cached_property
    def recorded_at(self) -> dict[int, int]:
        """For a deal's number, the last version at which one was recorded, and not undone."""
        changes = in_force_by_version(self.game).items()
        return {change.deal: at for at, change in changes if type(change) is DealRecorded}

    @property
    def people(self) -> list[rules.Player]:
        """Those still in who are not bots."""
        return [player for player in self.sheet.still_in if not player.bot]

    @property
    def staying(self) -> list[rules.Player]:
        """Those who have not left, and are not about to."""
        leaving = self.party.leaving if self.party else ()
        here = (each for each in self.sheet.players if each.status is not rules.Status.LEFT)
        return [player for player in here if player.id not in leaving]

    @property
    def mode(self) -> PlayMode:
        """Nobody lifts a real jug for bots alone."""
        mode = self.row.mode
        return replace(mode, app_pours=True) if mode.app_deals and not self.people else mode

    @cached_property
    def turtles(self) -> Mapping[int, Turtle]:
        """By player's id. One that the person has chosen since takes the place of the game's."""
        turtles = dict(_every_turtle(tuple(first_names(self.game).values()), self.row.turtles))
        for player in self.game.sheet.players:
            if person := self.person_of(player):
                turtles[player.id] = max(turtles[player.id], person.turtle, key=lambda x: x.chosen)
        return turtles

    def person_of(self, player: rules.Player) -> ClubPerson | None:
        typed = self.game.player(player.id).name
        person = self.roster.by_id.get(self.row.people.get(name_key(typed), ""))
        return None if player.bot or person is None else self.roster.counted_as(person)

    def player_of(self, phone: str) -> rules.Player | None:
        """Whose phone this is. A removed player's phone is nobody's."""
        seat = self.seats.get(phone)
        return next((each for each in self.sheet.players if each.id == seat), None)

    def phone_of(self, player: int) -> str | None:
        return next((phone for phone, seat in self.seats.items() if seat == player), None)

    @property
    def dealer(self) -> str | None:
        return self.row.dealer

    def with_row(self, **changes: Any) -> "StoredGame":
        row = replace(self.row, **changes)
        return self if row == self.row else replace(self, row=row)

    def with_secret(self, **changes: Any) -> "StoredGame":
        """A change to the row that leaves the revision that pages are told as it is."""
        changed = self.with_row(**changes)
        return (
            self if changed is self else changed.with_row(secret_writes=self.row.secret_writes + 1)
        )

    def with_table(self, **changes: Any) -> "StoredGame":
        table = replace(self.table, **changes)
        return self if table == self.table else replace(self, table=table)

    def with_turtles(self, turtles: Turtles) -> "StoredGame":
        """For each player, the one that was chosen last holds."""
        kept = list(last_chosen(self.row.turtles, turtles[: len(first_names(self.game))]))
        while kept and kept[-1] is None:
            kept.pop()
        return self.with_row(turtles=tuple(kept))

    def changed_by(self, phone: str, before: "StoredGame | None") -> "StoredGame":
        """Notes who has recorded a deal, so that a phone's own is not taken for another's."""
        last, version = self.row.last_keeper, before.game.version if before else 1
        added = self.game.events[version - 1 :]
        has_deal = any(isinstance(event, DealRecorded | DealInserted) for event in added)
        if not has_deal or (last and last.phone == phone):
            return self
        return self.with_row(last_keeper=LastKeeper(phone, version))

    def run(
        self, command: rules.Command, command_id: str, version: int, now: float
    ) -> "StoredGame":
        """The game after a command, or this same object if the command was applied before."""
        fingerprint = digest(_SORTED.encode(dump_typed(command)))
        for entry in self.log:
            if entry.command_id == command_id:
                if entry.fingerprint != fingerprint:
                    raise errors.ReusedId
                return self
        if version != self.game.version:
            raise errors.StaleVersion
        if self.row.tournament and isinstance(command, rules.AddPlayer):
            raise errors.SeatsAreKept
        return self.append(rules.decide(self.game, command), command_id, now, fingerprint)

    def check_name(self, command: rules.Command) -> None:
        """The rules know the typed names, but a new one must differ from the present ones too."""
        if isinstance(command, rules.AddPlayer | rules.RenamePlayer):
            own = getattr(command, "player", None)
            new_name(command.name, [x.name for x in self.sheet.players if x.id != own])

    def append(
        self, event: Event, command_id: str, now: float, fingerprint: str = ""
    ) -> "StoredGame":
        """Any change but a new name ends the countdown, or the deal in progress and its cards."""
        if len(self.game.events) >= MOST_CHANGES:
            raise errors.TooManyChanges(most=MOST_CHANGES)
        if getattr(event, "struck", ()) and sum(len(x.event) for x in self.log) > _LONGEST_LOG:
            text = translatable("This game’s list of changes is full. Start a new game.")
            raise errors.TooManyChanges(text)
        game, row = rules.evolve(self.game, event), self.row
        entry = LogEntry(game.version, command_id, fingerprint, now, to_json(dump_typed(event)))
        if (row.deal or row.countdown) and not isinstance(event, PlayerRenamed):
            row = replace(row, deal=None, countdown=None)
        return replace(self, row=row, log=(*self.log, entry), game=game)


@lru_cache(2048)
def _every_turtle(names: tuple[str, ...], stored: Turtles) -> dict[int, Turtle]:
    """A player with no turtle stored gets one from the name that they came with."""
    known = dict(enumerate(stored, 1))
    lacking = [name for player, name in enumerate(names, 1) if not known.get(player)]
    given = iter(all_different(lacking, beside=filter(None, stored)))
    return {player: known.get(player) or next(given) for player in range(1, len(names) + 1)}


def live_code(table: Table, touched: float, now: float) -> str | None:
    """`touched` is when the table's current game last changed."""
    return table.code if now <= max(touched, table.code_drawn) + IDLE_SECONDS else None


def local_day(moment: float) -> date:
    """The day on this machine. A phone that can tell its own day is asked first."""
    return datetime.fromtimestamp(moment, UTC).astimezone().date()
