"""What the table agrees on before the first deal.

`HouseRules` is the one table of them. The form, the API, the commands' options, the codec and the
exported sheet are derived from it, with the words in `house_rule_wording.py`.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar

from turtleking.rules.errors import BadHouseRule, BadName, translatable
from turtleking.rules.names import LONGEST_NAME, clean_name

T = TypeVar("T")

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


class Places(StrEnum):
    """How those who are out are placed (ruling 3)."""

    TOTAL = "total"
    LASTED = "lasted"


class Glass(StrEnum):
    NORMAL = "normal"
    LARGE = "large"
    EXTRA_LARGE = "extra_large"


_GROWTH = tuple(Glass)


def _rule(default: T, choices: Iterable[T] = ()) -> T:
    """A rule with no choices takes a short text, as the drink does."""
    listed: Sequence[object] = choices if isinstance(choices, range) else tuple(choices)
    return field(default=default, metadata={"choices": listed})


@dataclass(frozen=True, slots=True)
class HouseRules:
    """Choices may be given by their text, as in `HouseRules(ace="low")`."""

    limit: int = _rule(6, LIMITS)
    compare: Compare = _rule(Compare.SUM, Compare)
    ace: Ace = _rule(Ace.HIGH, Ace)
    glass: GlassRule = _rule(GlassRule.GROWING, GlassRule)
    peek: bool = _rule(True, (True, False))
    cards: int = _rule(2, (2, 3))
    drink: str | None = _rule(None)
    places: Places = _rule(Places.TOTAL, Places)

    def __post_init__(self) -> None:
        for name, rule in HOUSE_RULES.items():
            object.__setattr__(self, name, rule.checked(getattr(self, name)))

    @property
    def most_players(self) -> int:
        return DECK_SIZE // self.cards

    def glass_after(self, showdowns: int) -> Glass:
        """The glass to pour once there have been so many showdowns."""
        if self.glass is GlassRule.GROWING:
            return _GROWTH[min(showdowns, len(_GROWTH) - 1)]
        return Glass(self.glass)

    def changed(self, changes: Mapping[str, Any]) -> "HouseRules":
        if unknown := changes.keys() - HOUSE_RULES.keys():
            raise BadHouseRule(translatable("There is no house rule %(rule)s."), rule=min(unknown))
        return replace(self, **changes)


class Rule(NamedTuple):
    """One field of `HouseRules`, for the code that is derived from them."""

    name: str
    choices: Sequence[Any]
    default: Any

    @property
    def kind(self) -> type:
        return type(self.default) if self.choices else str

    @property
    def is_range(self) -> bool:
        return isinstance(self.choices, range)

    def checked(self, value: Any) -> Any:
        if not self.choices:
            return _clean_drink(value)
        # To Python, True is 1 and 2.0 is 2.
        if (type(value) is self.kind or isinstance(value, str)) and value in self.choices:
            return self.kind(value)
        if self.name == "limit":
            raise BadHouseRule(translatable("The limit must be a whole number from 1 to 30."))
        text = translatable("The house rule %(rule)s must be one of: %(choices)s.")
        raise BadHouseRule(text, rule=self.name, choices=", ".join(map(str, self.choices)).lower())


HOUSE_RULES = {
    each.name: Rule(each.name, default=each.default, **each.metadata) for each in fields(HouseRules)
}


def _clean_drink(drink: str | None) -> str | None:
    if drink is None or not drink.strip():
        return None
    try:
        return clean_name(drink)
    except BadName:
        text = translatable("The drink must be one line of at most %(most)s characters.")
        raise BadHouseRule(text, most=LONGEST_NAME) from None
