"""A turtle, and how everyone at a table gets a different one. The names of its parts are stored."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import chain, product, zip_longest
from typing import TypeVar
from zlib import crc32

from turtleking.rules.names import name_key

T = TypeVar("T")
_BRIGHT = 6  # The first colours are the easiest to tell apart, so they are given out first.

Colour = StrEnum(
    "Colour", "RED BLUE PURPLE ORANGE GREEN PINK TURQUOISE SAND INDIGO LIME BROWN GREY"
)
Shell = StrEnum("Shell", "PLATES DOTS STRIPES WAVES STAR HEART")
Hat = StrEnum("Hat", "NONE STUDENT ELF VIKING RAIN BOW CAP TOP PARTY PIRATE CHEF FLOWER")


@dataclass(frozen=True, slots=True)
class Turtle:
    """`chosen` is when a person picked it, or 0 if the app gave it."""

    colour: Colour
    shell: Shell
    hat: Hat
    chosen: float = 0

    @property
    def look(self) -> str:
        """Such as `red-dots-bow`."""
        return f"{self.colour}-{self.shell}-{self.hat}"


# A game's turtles, in the order of its players' ids.
Turtles = tuple[Turtle | None, ...]


def chosen_after(turtle: Turtle, earlier: Turtle, now: float) -> Turtle:
    """It is dated later than the one that it replaces, even if a fast clock dated that one."""
    return replace(turtle, chosen=max(now, earlier.chosen + 0.001))


def from_look(look: str, chosen: float = 0) -> Turtle:
    """Raises `ValueError`."""
    colour, shell, hat = look.split("-")
    return Turtle(Colour(colour), Shell(shell), Hat(hat), chosen)


def last_chosen(turtles: Turtles, others: Turtles) -> Turtles:
    """For each player the turtle that was chosen last, and of two as late the first."""
    return tuple(
        max(filter(None, pair), key=lambda turtle: turtle.chosen, default=None)
        for pair in zip_longest(turtles, others)
    )


def all_different(
    names: Sequence[str], own: Sequence[Turtle | None] = (), beside: Iterable[Turtle] = ()
) -> list[Turtle]:
    """A turtle for each name, and their `own` where that can be.

    One that was chosen changes only if another is just like it. One that was given changes its
    colour if that is taken and another is free.
    """
    taken, found = Taken(beside), {}
    owners = [(at, turtle) for at, turtle in enumerate(own) if turtle]
    for at, turtle in sorted(owners, key=lambda owner: not owner[1].chosen):
        if taken.has_room_for(turtle):
            found[at] = taken.add(turtle)
    for at, (name, mine) in enumerate(zip_longest(names, own)):
        if at not in found:
            found[at] = taken.add(taken.new_for(name, like=mine))
    return [found[at] for at in range(len(names))]


class Taken:
    """The turtles that are in use, so that the next can be as unlike them as possible."""

    def __init__(self, turtles: Iterable[Turtle] = ()) -> None:
        self._counts = Counter[object]()
        for turtle in turtles:
            self.add(turtle)

    def add(self, turtle: Turtle) -> Turtle:
        self._counts.update((turtle.colour, turtle.shell, turtle.hat, turtle.look))
        return turtle

    def has_room_for(self, turtle: Turtle) -> bool:
        counts = self._counts
        colour_is_free = not counts[turtle.colour] or all(counts[colour] for colour in Colour)
        return not counts[turtle.look] and (turtle.chosen > 0 or colour_is_free)

    def new_for(self, name: str, like: Turtle | None = None) -> Turtle:
        """The name decides between equally good parts, so it gives the same on every phone."""
        seed = crc32(name_key(name).encode(errors="replace"))
        uses = self._counts.__getitem__
        colours = _from(seed, list(Colour)[:_BRIGHT]) + list(Colour)[_BRIGHT:]
        shell = like.shell if like else min(_from(seed // 1000, list(Shell)), key=uses)
        hats = sorted(_from(seed // 10, [hat for hat in Hat if hat is not Hat.NONE]), key=uses)
        preferred = [like.hat, *hats] if like else hats
        choices = [Turtle(min(colours, key=uses), shell, hat) for hat in preferred]
        # In a large room those may all be taken.
        others = (Turtle(*parts) for parts in product(sorted(colours, key=uses), Shell, hats))
        return next((each for each in chain(choices, others) if not uses(each.look)), choices[0])


def _from(seed: int, parts: list[T]) -> list[T]:
    first = seed % len(parts)
    return parts[first:] + parts[:first]
