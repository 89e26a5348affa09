"""Makes users of an earlier release's keys. Phones that shared a transfer link are one user."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping

from turtleking.clubs.phones import MACHINE
from turtleking.formats.codec import load
from turtleking.formats.sheets import Answers
from turtleking.rules.names import name_key
from turtleking.store import Device, Link, Record, User


def under(notes: Mapping[str, str], prefix: str) -> dict[str, str]:
    return {key.removeprefix(prefix): text for key, text in notes.items() if key.startswith(prefix)}


class Users:
    def __init__(self, notes: Mapping[str, str], now: float) -> None:
        self._notes, self._now, self._machine = notes, now, notes.get("owner")
        self._same_as: dict[str, str] = {}
        self._links = {key: json.loads(text) for key, text in under(notes, "pass:").items()}
        for holders in self._links.values():
            # The commands' links may have gone to different people, so they join nobody.
            users = [self.of(key) for key in holders if key != self._machine]
            self._same_as |= dict.fromkeys(users, users[0]) if users else {}
        self._merges = defaultdict(list)
        for key, text in under(notes, "merged:").items():
            self._merges[self.of(key)].append(json.loads(text))

    def of(self, key: str) -> str:
        key = MACHINE if key == self._machine else key
        while self._same_as.setdefault(key, key) != key:
            key = self._same_as[key]
        return key

    def spellings(self, user: str) -> tuple[dict[str, str], dict[str, float]]:
        """The merged names, and when each was merged or parted. The latest decision holds."""
        decisions = []
        for note in self._merges.get(user, ()):
            merged, decided = (note, {}) if isinstance(note, dict) else note
            decisions += [(decided.get(x, 0), x, merged.get(x)) for x in merged | decided]
        latest = {name_key(x[1]): x for x in sorted(decisions, key=lambda x: x[0])}.values()
        return {old: new for _, old, new in latest if new}, {old: at for at, old, _ in latest if at}

    def records(self) -> Iterator[Record]:
        """Asked for last, since a key becomes a user when it is first met."""
        for key, holders in self._links.items():
            if holders:
                yield Link(id=key, user=self.of(holders[-1]))
        answers: dict[str, dict[str, Answers]] = defaultdict(dict)
        for key, text in under(self._notes, "answer:").items():
            answers[self.of(key)] |= load(dict[str, Answers], json.loads(text))
        for key in self._same_as:
            yield Device(id=key, user=self.of(key), since=self._now)
            if self.of(key) == key:
                yield User(id=key, since=self._now, answers=answers[key])
