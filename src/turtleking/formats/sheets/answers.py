"""What a person has said about a file. What they have not said is guessed."""

from dataclasses import dataclass, field
from enum import StrEnum

Rows = StrEnum("Rows", "DEAL GAME PLAYER")
Numbers = StrEnum("Numbers", "SIPS RUNNING FINAL CROSSES PLACES")
Dates = StrEnum("Dates", {"DAY_FIRST": "day-first", "MONTH_FIRST": "month-first"})
Role = StrEnum("Role", "PLAYER DATE WHO SIPS OUTCOME WINNER PLAYERS GAME DEAL LIMIT IGNORE")

DEALS = (Numbers.SIPS, Numbers.RUNNING)
RESULTS = (Numbers.CROSSES, Numbers.FINAL, Numbers.PLACES)
NUMBERS_IN = {Rows.DEAL: DEALS, Rows.GAME: RESULTS, Rows.PLAYER: DEALS + RESULTS}


@dataclass(frozen=True, slots=True)
class Answers:
    """A column is given by its heading or its letter."""

    rows: Rows | None = None
    numbers: Numbers | None = None
    dates: Dates | None = None
    columns: dict[str, Role] = field(default_factory=dict)
