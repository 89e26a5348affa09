"""A game's row in schema 0001 and IndexedDB 1. It also held lobbies, TVs and results."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from turtleking.formats.codec import load, values_of
from turtleking.formats.document import CountedOnce, Label
from turtleking.games.log import replayed
from turtleking.games.storage import scores_of
from turtleking.migrations.labels import OldLabel
from turtleking.migrations.people import People
from turtleking.people.turtles import Turtle, Turtles, from_look
from turtleking.rules.dealing.between_deals import Countdown, LastDeal
from turtleking.rules.dealing.open_deal import OpenDeal
from turtleking.rules.dealing.play_mode import PlayMode
from turtleking.store import (
    GameRow,
    LastKeeper,
    LogEntry,
    Played,
    Refused,
    Replica,
    Result,
    Role,
    Score,
)

# A summary was a list that began with these.
_SUMMARY = (
    "form",
    "id",
    "began",
    "touched",
    "date",
    "group",
    "copy",
    "deals",
    "over",
    "king",
    "scores",
)
_SAME_IN_A_GAME_ROW: dict[str, Any] = {
    "turtles": Turtles,
    "deal": OpenDeal,
    "last_deal": LastDeal,
    "countdown": Countdown,
    "counted_once": CountedOnce,
    "unlogged_taps": dict[str, int],
    "rematch_of": str,
    "secret_writes": int,
}


class OldScore(NamedTuple):
    """A `Score`, and the turtle that the game had stored for that player."""

    name: str
    place: int
    deals: int
    shouts: int
    showdowns: int
    bot: bool
    look: str = ""
    chosen: float = 0

    @property
    def turtle(self) -> Turtle | None:
        return from_look(self.look, self.chosen) if self.look else None


class OldRow:
    """Only a row with no summary needs its `log`: a lobby, a TV or a coached game.

    `hosts` and `guests` are phones' keys, and `links` gives the role of each keeper link's key.
    """

    def __init__(self, row: Sequence[Any], version: int, log: Sequence[LogEntry] = ()) -> None:
        self.id, self.revision, self.touched, self.code, self.erase_at, summary, state = row
        self.version, self.state = version, json.loads(state)
        self.hosts: list[str] = self.state["hosts"]
        self.guests: list[str] = self.state.get("guests", [])
        self.links: dict[str, Role] = {
            link["key"]: Role.HOST if link["as_host"] else Role.KEEPER
            for link in self.state.get("invitations", ())
        }
        self.label = load(OldLabel, self.state.get("label", {}))
        self.mode = load(PlayMode, self.state.get("way", {}))
        if summary:
            told = dict(zip(_SUMMARY, json.loads(summary), strict=False))
            self.began, self.scores = told["began"], [OldScore(*x) for x in told["scores"]]
            self.deals, self.over, self.king = told["deals"], told["over"], told["king"]
        else:
            self.game = replayed(log)
            sheet = self.game.sheet
            self.began, self.scores = log[0].at, [OldScore(*x) for x in scores_of(sheet)]
            self.deals, self.over = len(sheet.deals), sheet.over
            self.king = sheet.king.name if sheet.king else None
        self.new_label = self.label.upgraded(self.began)
        self.is_lobby = not self.scores
        self.is_tv = self.is_lobby and not self.hosts

    @property
    def phones_at_table(self) -> list[str]:
        arriving = (self.state.get("party") or {}).get("arriving", ())
        return [*self.state.get("seats", ()), *(x["phone"] for x in arriving if x.get("phone"))]

    def upgraded(self, club: str, table: str, user: str, people: People, now: float) -> Played:
        seated = [] if self.mode.coached else [score for score in self.scores if not score.bot]
        dates, replica = self._dates(now)
        fields: dict[str, Any] = values_of(self.new_label, Label) | {
            "id": self.id,
            "revision": self.revision + 1,  # So that phones pull it anew.
            "club": club,
            "people": dict(people.seated(x.name, self.began, x.turtle) for x in seated),
            "erase_at": self.erase_at,
            "changed_at": dates,
            "replica": replica,
            "added_by": user,
            # A revision was counted on from the millisecond when the game was first stored.
            "added_at": self.state.get("in_club_since") or self.revision / 1000,
            "touched": self.touched,
        }
        if self.label.result:
            return Result(result=self.label.result, is_another=True, **fields)
        state = {name: value for name, value in self.state.items() if value is not None}
        fields |= {x: load(kind, state[x]) for x, kind in _SAME_IN_A_GAME_ROW.items() if x in state}
        if keeper := state.get("last_keeper"):
            fields["last_keeper"] = LastKeeper(keeper["key"], keeper["after"])
        return GameRow(
            table=table,
            version=self.version,
            began=self.began,
            scores=tuple(Score._make(score[: len(Score._fields)]) for score in self.scores),
            deals=self.deals,
            over=self.over,
            king=self.king,
            has_been_over=self.over,
            mode=self.mode,
            **fields,
        )

    def _dates(self, now: float) -> tuple[dict[str, float], Replica | None]:
        """On a phone, what differs from the confirmed game is dated now, and so is pushed."""
        state, confirmed = self.state, self.state.get("confirmed")
        refused = load(Refused, state["refused"]) if state.get("refused") else None
        if not confirmed:
            dates = self.label.dates() | state.get("changed_at", {})
            return dates, Replica(refused=refused) if refused else None
        label = load(OldLabel, confirmed["label"])
        dates = label.dates() | confirmed.get("changed_at", {})
        unsent = self.label.edits(label, now)
        for old, new in (("way", "mode"), ("turtles", "turtles"), ("counted_once", "counted_once")):
            if (state.get(old) or None) != (confirmed.get(old) or None):
                unsent[new] = now
        if (state.get("erase_at") is None) != (confirmed.get("erase_at") is None):
            unsent["erase_at"] = now
        version = 0 if self.label.result else confirmed["since"]
        return dates | unsent, Replica(confirmed["revision"], version, dates, refused=refused)
