"""Backups of versions 1 to 3."""

import datetime
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from turtleking.clubs.merging.fields import check_times
from turtleking.formats.codec import load
from turtleking.formats.document import (
    Document,
    Label,
    SavedClub,
    SavedEntry,
    SavedGame,
    SavedResult,
)
from turtleking.formats.log import load_event
from turtleking.games.stored_game import local_day
from turtleking.migrations.labels import OldLabel
from turtleking.migrations.people import OldPeople, People
from turtleking.people.turtles import Turtle, Turtles
from turtleking.rules import Refusal
from turtleking.rules.dealing.play_mode import PlayMode
from turtleking.rules.events import GameStarted, PlayerAdded, PlayerRenamed
from turtleking.rules.names import clean_name, name_key


@dataclass(frozen=True, slots=True)
class OldGame:
    id: str
    log: tuple[SavedEntry, ...]
    label: OldLabel = field(default_factory=OldLabel)
    way: PlayMode = field(default_factory=PlayMode)
    turtles: Turtles = ()

    @property
    def began(self) -> float:
        return self.log[0].at if self.log else 0

    @property
    def new_label(self) -> Label:
        """With no date, it gets the day on this machine, as in earlier releases."""
        day = self.label.date or local_day(self.began)
        return replace(self.label, date=day).upgraded(self.began)


@dataclass(frozen=True, slots=True)
class OldClub:
    origin: str = ""
    name: str = ""
    season_start: datetime.date = datetime.date(2000, 1, 1)
    season_months: int = 12
    people: OldPeople = field(default_factory=OldPeople)


@dataclass(frozen=True, slots=True)
class OldBackup:
    games: tuple[OldGame, ...]
    merged: dict[str, str] = field(default_factory=dict)
    decided: dict[str, float] = field(default_factory=dict)
    club: OldClub | None = None


def upgraded(data: dict[str, Any]) -> Document:
    backup = load(OldBackup, data)
    check_times(*(game.began for game in backup.games))
    merged = {old: new for old, new in backup.merged.items() if name_key(old) != name_key(new)}
    club = backup.club or OldClub(people=OldPeople(merged=merged))
    people, links = People(club.people, backup.decided), {}
    for game in sorted(backup.games, key=lambda game: (game.new_label.date, game.began)):
        links[game.id] = dict(people.seated(x, game.began, turtle) for x, turtle in _players(game))
    played = [saved(game, "", links[game.id], game.label.dates()) for game in backup.games]
    details = {x: getattr(club, x) for x in ("origin", "name", "season_start", "season_months")}
    return Document(
        (SavedClub(id="", people=tuple(people.all()), **details),),
        tuple(each for each in played if isinstance(each, SavedGame)),
        tuple(each for each in played if isinstance(each, SavedResult)),
    )


def saved(
    game: OldGame, club: str, people: dict[str, str], dates: dict[str, float]
) -> SavedGame | SavedResult:
    common: dict[str, Any] = {"id": game.id, "club": club, "people": people, "changed_at": dates}
    common["label"] = game.new_label
    if game.label.result:
        return SavedResult(result=game.label.result, is_another=True, **common)
    return SavedGame(log=game.log, way=game.way, turtles=game.turtles, **common)


def _players(game: OldGame) -> Iterator[tuple[str, Turtle | None]]:
    """A log that cannot be read is refused later, with its game's number."""
    turtles = dict(enumerate(game.turtles, 1))
    with suppress(Refusal):
        if result := game.label.result:
            yield from ((clean_name(name), None) for name in result.players)
            return
        bots = set()
        for entry in (each for each in game.log if "name" in each.event or "names" in each.event):
            if isinstance(event := load_event(entry.event), GameStarted):
                bots = {player for player, bot in enumerate(event.bots, 1) if bot}
                named = list(enumerate(event.names, 1))
            else:
                assert isinstance(event, PlayerAdded | PlayerRenamed)
                bots |= {event.player} if getattr(event, "bot", None) else set()
                named = [(event.player, event.name)]
            yield from ((clean_name(name), turtles.get(x)) for x, name in named if x not in bots)
