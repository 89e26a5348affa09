"""Makes users of an earlier release's keys. Phones that shared a transfer link are one user."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from turtleking.clubs.phones import MACHINE
from turtleking.formats.codec import load
from turtleking.formats.sheets import Answers
from turtleking.rules.names import name_key
from turtleking.store import Device, Link, Record, User


def under(notes: Mapping[str, str], prefix: str) -> dict[str, str]:
    return {key.removeprefix(prefix): text for key, text in notes.items() if key.startswith(prefix)}


class Users:
    def __init__(self, notes: Mapping[str, str], hosts_of_games: Sequence[Sequence[str]]) -> None:
        """`hosts_of_games` has the oldest game first."""
        self._notes, self._machine = notes, notes.get("owner")
        self._same_as: dict[str, str] = {}
        self._hosts_of_first_game = {x: hosts for hosts in hosts_of_games[::-1] for x in hosts}
        self._links = dict(self._join_by_links())
        self._hosted = Counter(x for hosts in hosts_of_games for x in set(map(self.find, hosts)))
        self._merges = defaultdict(list)
        for key, text in under(notes, "merged:").items():
            self._merges[self.find(key)].append(json.loads(text))

    def find(self, key: str) -> str:
        """The id that the key's user has, or would have."""
        key = MACHINE if key == self._machine else key
        while self._same_as.get(key, key) != key:
            key = self._same_as[key]
        return key

    def of(self, key: str) -> str:
        """The same, for a key that is to be stored as a device."""
        user = self.find(key)
        return self._same_as.setdefault(user, user)

    def owner_among(self, hosts: Sequence[str]) -> str:
        """Whose hall of fame a game goes to: the first host's, or that of one who took over."""
        heirs = [self.of(key) for key in self._first_and_heirs(hosts)]
        return max(reversed(heirs), key=self._hosted.__getitem__)

    def spellings(self, user: str) -> tuple[dict[str, str], dict[str, float]]:
        """The merged names, and when each was merged or parted. The latest decision holds."""
        decisions = []
        for note in self._merges.get(user, ()):
            merged, decided = (note, {}) if isinstance(note, dict) else note
            decisions += [(decided.get(x, 0), x, merged.get(x)) for x in merged | decided]
        latest = {name_key(x[1]): x for x in sorted(decisions, key=lambda x: x[0])}.values()
        return {old: new for _, old, new in latest if new}, {old: at for at, old, _ in latest if at}

    def records(self, now: float) -> Iterator[Record]:
        """Ask for them last, since a key becomes a user when it is first met."""
        yield from (Link(id=link, user=self.of(key)) for link, key in self._links.items())
        answers: dict[str, dict[str, Answers]] = defaultdict(dict)
        for key, text in under(self._notes, "answer:").items():
            answers[self.of(key)] |= load(dict[str, Answers], json.loads(text))
        for key in self._same_as:
            yield Device(id=key, user=self.find(key), since=now)
            if self.find(key) == key:
                yield User(id=key, since=now, answers=answers[key])

    def _join_by_links(self) -> Iterator[tuple[str, str]]:
        """Gives each transfer link, with a key of the user that it leads to."""
        made_on_phones = set(under(self._notes, "pass-of:").values())
        for link, text in under(self._notes, "pass:").items():
            keys = json.loads(text)
            # A command's link began with all the hosts of a game, who may be different people.
            keys = keys if link in made_on_phones else self._first_and_heirs(keys)
            users = [self.of(key) for key in keys]
            self._same_as |= dict.fromkeys(users, users[0])
            yield link, users[0]

    def _first_and_heirs(self, keys: Sequence[str]) -> list[str]:
        """The first phone, and those that took over from it, and so host even its first game."""
        first, *later = [key for key in keys if key != self._machine] or [MACHINE]
        return [first, *(x for x in later if x in self._hosts_of_first_game.get(first, ()))]
