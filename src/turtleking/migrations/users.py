"""Makes users of an earlier release's keys. Phones that shared a transfer link are one user."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from turtleking.clubs.phones import MACHINE
from turtleking.formats.codec import load
from turtleking.formats.sheets import Answers
from turtleking.migrations.old_rows import OldRow
from turtleking.rules.names import name_key
from turtleking.store import Device, Link, Record, Role, User


def under(notes: Mapping[str, str], prefix: str) -> dict[str, str]:
    return {key.removeprefix(prefix): text for key, text in notes.items() if key.startswith(prefix)}


class Users:
    def __init__(self, notes: Mapping[str, str], rows: Sequence[OldRow]) -> None:
        """`rows` has the oldest first."""
        self._notes, self._machine = notes, notes.get("owner")
        self._same_as: dict[str, str] = {}
        # In a club, a rematch got the hosts of the game before, so its hosts prove nothing.
        begun_anew = (row for row in reversed(rows) if not row.state.get("rematch_of"))
        self._first_games = {key: row for row in begun_anew for key in row.hosts}
        self._links = dict(self._join_by_links())
        self._hosted = Counter(x for row in rows for x in set(map(self.find, row.hosts)))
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
        makers = {link: key for key, link in under(self._notes, "pass-of:").items()}
        for link, text in under(self._notes, "pass:").items():
            keys = json.loads(text)
            if link in makers:
                keys += self._who_used_earlier_links(makers[link])
            else:  # A command's link began with all the hosts of a game, who may be several people.
                keys = self._first_and_heirs(keys)
            users = [self.of(key) for key in keys]
            self._same_as |= dict.fromkeys(users, users[0])
            yield link, users[0]

    def _who_used_earlier_links(self, key: str) -> list[str]:
        """A new link took the last one's note away, but its users are still among the hosts."""
        game = self._first_games.get(key)
        if game is None or Role.HOST in game.links.values():  # A keeper link made those hosts.
            return []
        return game.hosts[game.hosts.index(key) + 1 :]

    def _first_and_heirs(self, keys: Sequence[str]) -> list[str]:
        """The first phone, and those that took over from it, and so host even its first game."""
        first, *later = [key for key in keys if key != self._machine] or [MACHINE]
        game = self._first_games.get(first)
        return [first, *(key for key in later if game and key in game.hosts)]
