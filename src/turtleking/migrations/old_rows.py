"""A game's row in schema 0001 and IndexedDB 1. It also held lobbies, TVs and results."""

import json
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from turtleking.formats.codec import load, values_of
from turtleking.formats.document import CountedOnce, Label
from turtleking.games.log import replayed
from turtleking.games.storage import scores_of
from turtleking.migrations.labels import OldLabel
from turtleking.migrations.people import People
from turtleking.people.turtles import Turtles, from_look
from turtleking.rules.dealing.between_deals import Countdown, LastDeal
from turtleking.rules.dealing.open_deal import OpenDeal
from turtleking.rules.dealing.play_mode import PlayMode
from turtleking.store import GameRow, LastKeeper, LogEntry, Played, Refused, Replica, Result, Score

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


class OldRow:
    """Only a row with no summary needs its `log`: a lobby, a TV or a coached game."""

    def __init__(self, row: Sequence[Any], version: int, log: Sequence[LogEntry] = ()) -> None:
        self.id, self.revision, self.touched, self.code, self.erase_at, summary, state = row
        self.version, self.state = version, json.loads(state)
        self.hosts: list[str] = self.state["hosts"]
        self.label = load(OldLabel, self.state.get("label", {}))
        self.mode = load(PlayMode, self.state.get("way", {}))
        if summary:
            _, _, self.began, _, _, _, _, self.deals, self.over, self.king, *rest = json.loads(
                summary
            )
            self.players: list[list[Any]] = rest[0]
        else:
            self.began, self.game = log[0].at, replayed(log)
            sheet = self.game.sheet
            self.deals, self.over, self.king = (
                len(sheet.deals),
                sheet.over,
                sheet.king and sheet.king.name,
            )
            self.players = [list(each) for each in scores_of(sheet)]
        self.is_lobby = not self.players

    @cached_property
    def phones_at_table(self) -> list[str]:
        arriving = (self.state.get("party") or {}).get("arriving", ())
        return [*self.state.get("seats", ()), *(x["phone"] for x in arriving if x.get("phone"))]

    @cached_property
    def new_label(self) -> Label:
        return self.label.upgraded(self.began)

    def upgraded(self, club: str, table: str, user: str, people: People, now: float) -> Played:
        seated = [] if self.mode.coached else [each for each in self.players if not each[5]]
        turtles = [from_look(*each[6:]) if each[6:] and each[6] else None for each in seated]
        dates, replica = self._dates(now)
        fields: dict[str, Any] = values_of(self.new_label, Label) | {
            "id": self.id,
            "revision": self.revision + 1,  # So that phones pull it anew.
            "club": club,
            "people": dict(
                people.seated(x[0], self.began, t) for x, t in zip(seated, turtles, strict=True)
            ),
            "erase_at": self.erase_at,
            "changed_at": dates,
            "replica": replica,
            "added_by": user,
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
            scores=tuple(Score(*each[:6]) for each in self.players),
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
