"""Makes people of the names in an earlier release's games, which knew them by name alone."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from turtleking.people.person import Person, person_id
from turtleking.people.turtles import Taken, Turtle
from turtleking.rules.names import name_key


@dataclass(frozen=True, slots=True)
class Rename:
    """It held in the games begun by then."""

    old: str
    new: str
    at: float


@dataclass(frozen=True)
class OldPeople:
    """`turtles` has those who were added or changed in a club. `renames` has the oldest first.

    `merged` gives, for a name, the one that it was counted under.
    """

    turtles: dict[str, Turtle] = field(default_factory=dict)
    renames: tuple[Rename, ...] = ()
    merged: dict[str, str] = field(default_factory=dict)


class People:
    """Is told of each player in each game, the oldest first, and then gives the people."""

    def __init__(self, old: OldPeople, decided: Mapping[str, float] | None = None) -> None:
        """`decided` gives when a spelling was last merged or parted."""
        self._old, self._decided = old, {name_key(x): at for x, at in (decided or {}).items()}
        self._into = {name_key(spelling): name for spelling, name in old.merged.items()}
        self._set = {name_key(name): name for name in (*old.merged.values(), *old.turtles)}
        self._names = {name_key(name): name for name in (*(decided or ()), *old.merged)} | self._set
        self._former: dict[str, dict[str, None]] = {}
        self._turtles: dict[str, Turtle | None] = {}
        for name, turtle in old.turtles.items():
            self._saw(name, turtle)
        for number, rename in enumerate(old.renames):
            self._was_called(self._renamed(rename.new, 0, number + 1), rename.old)

    def seated(self, typed: str, began: float, turtle: Turtle | None) -> tuple[str, str]:
        """The name's key, and its person's id."""
        name = self._renamed(typed, began)
        self._names[name_key(name)] = name = self._set.get(name_key(name), name)
        if name != typed and name in self._old.turtles:
            self._was_called(name, typed)
        self._saw(name, turtle)
        return name_key(typed), person_id(name)

    def all(self) -> list[Person]:
        taken, turtles = Taken(), {}
        for key, turtle in self._turtles.items():
            turtles[key] = taken.add(turtle or taken.new_for(key))
        people = []
        for key, name in self._names.items():
            into = self._into.get(key)
            own = self._old.turtles.get(name) if into else None
            turtle = own or turtles.get(name_key(into or name)) or taken.new_for(name)
            dates = {"turtle": turtle.chosen, "merged_into": self._decided.get(key, bool(into))}
            person = Person(
                id=person_id(name),
                name=name,
                turtle=turtle,
                former_names=tuple(each for each in self._former.get(key, ()) if each != name),
                merged_into=into and person_id(into),
                added=name in self._old.turtles,
                changed_at={field: float(at) for field, at in dates.items() if at},
            )
            people.append(person)
        return people

    def _renamed(self, name: str, began: float, first: int = 0) -> str:
        for rename in self._old.renames[first:]:
            if name_key(rename.old) == name_key(name) and began <= rename.at:
                name = rename.new
        return name

    def _was_called(self, name: str, former: str) -> None:
        self._former.setdefault(name_key(name), {})[former] = None

    def _saw(self, name: str, turtle: Turtle | None) -> None:
        """A person had the turtle that they chose last, or else the one that they had last."""
        key = name_key(self._into.get(name_key(name), name))
        best = self._turtles.setdefault(key, None)
        if turtle and (best is None or turtle.chosen >= best.chosen):
            self._turtles[key] = turtle
