"""What the table agrees on before the first deal."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from typing import Any

from turtleking.rules.errors import BadHouseRule, BadName, translatable
from turtleking.rules.names import LONGEST_NAME, clean_name

LIMITS = range(1, 31)
DECK_SIZE = 52


class Compare(StrEnum):
    SUM = "sum"
    HIGHEST = "highest"


class Ace(StrEnum):
    HIGH = "high"
    LOW = "low"


class GlassRule(StrEnum):
    GROWING = "growing"
    NORMAL = "normal"
    EXTRA_LARGE = "extra_large"


class Glass(StrEnum):
    NORMAL = "normal"
    LARGE = "large"
    EXTRA_LARGE = "extra_large"


_GROWTH = tuple(Glass)


@dataclass(frozen=True, slots=True)
class HouseRules:
    """Choices may be given by their text, as in `HouseRules(ace="low")`."""

    limit: int = 6
    compare: Compare = Compare.SUM
    ace: Ace = Ace.HIGH
    glass: GlassRule = GlassRule.GROWING
    peek: bool = True
    cards: int = 2
    drink: str | None = None

    def __post_init__(self) -> None:
        if type(self.limit) is not int or self.limit not in LIMITS:
            raise BadHouseRule(translatable("The limit must be a whole number from 1 to 30."))
        if type(self.cards) is not int or self.cards not in (2, 3):
            raise _no_such_choice("cards", "2, 3")
        if type(self.peek) is not bool:
            raise _no_such_choice("peek", "true, false")
        for rule, choices in (("compare", Compare), ("ace", Ace), ("glass", GlassRule)):
            if getattr(self, rule) not in tuple(choices):
                raise _no_such_choice(rule, ", ".join(choices))
            object.__setattr__(self, rule, choices(getattr(self, rule)))
        object.__setattr__(self, "drink", _clean_drink(self.drink))

    @property
    def most_players(self) -> int:
        return DECK_SIZE // self.cards

    def glass_after(self, showdowns: int) -> Glass:
        """The glass to pour once there have been so many showdowns."""
        if self.glass is GlassRule.GROWING:
            return _GROWTH[min(showdowns, len(_GROWTH) - 1)]
        return Glass(self.glass)

    def changed(self, changes: Mapping[str, Any]) -> "HouseRules":
        if unknown := changes.keys() - {field.name for field in fields(self)}:
            raise BadHouseRule(translatable("There is no house rule %(rule)s."), rule=min(unknown))
        return replace(self, **changes)


def _no_such_choice(rule: str, choices: str) -> BadHouseRule:
    text = translatable("The house rule %(rule)s must be one of: %(choices)s.")
    return BadHouseRule(text, rule=rule, choices=choices)


def _clean_drink(drink: str | None) -> str | None:
    if drink is None or not drink.strip():
        return None
    try:
        return clean_name(drink)
    except BadName:
        text = translatable("The drink must be one line of at most %(most)s characters.")
        raise BadHouseRule(text, most=LONGEST_NAME) from None
