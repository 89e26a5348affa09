"""Someone who plays in a club."""

from dataclasses import dataclass, field
from hashlib import sha256

from turtleking.people.turtles import Turtle
from turtleking.rules.names import name_key


@dataclass(frozen=True, kw_only=True)
class Person:
    """The id is unique within the club. `changed_at` says when each field was last edited.

    Someone who was `added` by hand stays in the club without games. Others go with their last.
    """

    id: str
    name: str
    turtle: Turtle
    former_names: tuple[str, ...] = ()
    merged_into: str | None = None
    retired: bool = False
    added: bool = False
    changed_at: dict[str, float] = field(default_factory=dict)


def person_id(name: str, attempt: int = 0) -> str:
    """It comes from the first name, so two phones that add a name while apart add one person."""
    return sha256(f"{attempt} {name_key(name)}".encode()).hexdigest()[:12]
