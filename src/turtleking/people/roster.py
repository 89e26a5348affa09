"""A club's people, by id and by name."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Generic, TypeVar

from turtleking.people.person import Person, person_id
from turtleking.people.turtles import Turtle, all_different
from turtleking.rules.names import name_key

P = TypeVar("P", bound=Person)


class Roster(Generic[P]):
    def __init__(self, people: Iterable[P] = ()) -> None:
        self.by_id = {person.id: person for person in sorted(people, key=lambda each: each.id)}
        # Where two share a name, it finds the one who is not merged.
        people = sorted(self.by_id.values(), key=lambda each: each.merged_into is None)
        self._by_name = {name_key(each.name): each for each in people}
        self._by_former_name = {name_key(x): each for each in people for x in each.former_names}
        self.has_renames = any(each.former_names or each.merged_into for each in people)

    @property
    def people(self) -> list[P]:
        """Without those who are merged into another."""
        return [person for person in self.by_id.values() if self.counted_as(person) is person]

    def counted_as(self, person: P) -> P:
        if not person.merged_into:
            return person
        chain = [person]
        while into := self.by_id.get(chain[-1].merged_into or ""):
            if into in chain:  # Two phones merged the same two, each the other way round.
                return min(chain[chain.index(into) :], key=lambda each: each.id)
            chain.append(into)
        return chain[-1]

    def counted_as_id(self, person_id: str | None) -> P | None:
        person = self.by_id.get(person_id or "")
        return person and self.counted_as(person)

    def named(self, name: str) -> P | None:
        """By present names only."""
        return self._by_name.get(name_key(name))

    def find(self, name: str, beside: Iterable[str] = ()) -> P | None:
        """A former name finds its person too, unless one of the names `beside` it already does."""
        if person := self.named(name):
            return person
        person = self._by_former_name.get(name_key(name))
        return None if person in map(self.named, beside) else person

    def spelled(self, names: Sequence[str]) -> list[str]:
        """Each name as its person spells it now."""
        return [person.name if (person := self.find(name, names)) else name for name in names]

    def new_id(self, name: str) -> str:
        """Someone who takes over a former name must not be mistaken for its first owner."""
        ids = (person_id(name, attempt) for attempt in count(bool(self.find(name))))
        return next(each for each in ids if each not in self.by_id)

    def at_table(self, ids: Sequence[str | None]) -> list[P | None]:
        """Whom a game's players count as. Two at one table are two, whatever has been merged."""
        own = [self.by_id.get(each or "") for each in ids]
        people = list(map(self.counted_as_id, ids))
        counts = Counter(person.id for person in people if person)
        found: list[P | None] = []
        for person, unmerged in zip(people, own, strict=True):
            person = unmerged if person and counts[person.id] > 1 else person
            found.append(None if any(person is each for each in found) else person)
        return found

    def turtles_for(
        self,
        names: Sequence[str],
        chosen: dict[str, Turtle] | None = None,
        beside: Iterable[Turtle] = (),
    ) -> list[Turtle]:
        """A different turtle for each name: the `chosen` one, or else the person's own."""
        people = (self.find(name, names) for name in names)
        own = [self.counted_as(person).turtle if person else None for person in people]
        wanted = [(chosen or {}).get(name, turtle) for name, turtle in zip(names, own, strict=True)]
        return all_different(names, wanted, beside)
