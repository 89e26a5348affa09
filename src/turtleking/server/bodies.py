"""The JSON that the API takes, derived from the commands and the house rules."""

from dataclasses import MISSING, fields
from enum import Enum
from functools import reduce
from itertools import starmap
from operator import or_
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, RootModel, ValidationError, create_model

from turtleking import rules
from turtleking.formats.codec import wrong_value
from turtleking.formats.json_text import parse_json
from turtleking.formats.log import COMMAND_TYPES
from turtleking.rules.errors import Malformed, translatable
from turtleking.rules.house_rules import HOUSE_RULES, Rule

M = TypeVar("M", bound=BaseModel)


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class Envelope(Body):
    id: str = Field(min_length=1, description="Any unique text. A repeat changes nothing.")
    version: int = Field(description="The version of the Sheet that the sender saw.")

    def command(self) -> rules.Command:
        given = self.model_dump(exclude={"id", "version"}, exclude_unset=True)
        return COMMAND_TYPES[given.pop("type")](**given)


def _as_json(kind: Any) -> Any:
    if isinstance(kind, type) and issubclass(kind, Enum):
        return Literal[tuple(choice.value for choice in kind)]
    return kind


def _rule_field(rule: Rule) -> Any:
    """A number's bounds are only described. The rules check them, and say more than pydantic."""
    if not rule.choices:
        return str | None, rule.default
    if rule.kind is not int:
        return _as_json(rule.kind), getattr(rule.default, "value", rule.default)
    bounds = {"minimum": rule.choices[0], "maximum": rule.choices[-1]}
    described: dict[str, Any] = bounds if rule.is_range else {"enum": list(rule.choices)}
    return int, Field(rule.default, json_schema_extra=described)


HouseRules: Any = create_model(
    "HouseRules",
    __base__=Body,
    __doc__="Every key may be left out.",
    **{name: _rule_field(rule) for name, rule in HOUSE_RULES.items()},
)


class NewGame(Body):
    players: list[str]
    rules: HouseRules = HouseRules()
    club: str | None = Field(None, description="A club's id. It takes a member token.")


class NewTournament(NewGame):
    """The limit is 3 and places go by who lasted, unless the `rules` say otherwise."""

    heats: int | None = Field(None, description="1 to 4. Two, or three for more than 64 people.")


class NewRound(Body):
    number: int = Field(description="From 1. The final comes after the last heat.")


class NewClub(Body):
    name: str


class NewResult(Body):
    id: str = Field(min_length=1, description="Any unique text. A repeat changes nothing.")
    date: str = Field(description="Tomorrow at the latest.", json_schema_extra={"format": "date"})
    players: list[str]
    king: str
    totals: list[int] | None = Field(None, description="In the order of `players`.")
    places: list[int] | None = Field(
        None, description="In the order of `players`. The king alone has 1. Others may share."
    )
    limit: int | None = None
    group: str | None = None


# Where the API differs from the library: it knows players only by id, and seats no bots.
_TYPES = {"player": int, "rules": HouseRules}
_LEFT_OUT = {"bot"}


def _command_model(type_name: str, command: type[rules.Command]) -> type[Envelope]:
    keys: dict[str, Any] = {"type": (Literal[type_name], ...)}
    for field in fields(command):
        if field.name not in _LEFT_OUT:
            default = ... if field.default is MISSING else field.default
            keys[field.name] = _TYPES.get(field.name, _as_json(field.type)), default
    return create_model(command.__name__, __base__=Envelope, **keys)


_COMMANDS: Any = reduce(or_, starmap(_command_model, COMMAND_TYPES.items()))


class Command(RootModel[Any]):
    root: Annotated[_COMMANDS, Field(discriminator="type")]


def parse(model: type[M], body: bytes) -> M:
    data: Any = parse_json(body)
    if not isinstance(data, dict):
        raise Malformed(translatable("The body must be a JSON object."))
    try:
        return model.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        key = next((part for part in reversed(first["loc"]) if isinstance(part, str)), "type")
        if first["type"] == "extra_forbidden":
            raise Malformed(translatable("“%(key)s” is not a known key."), key=key[:40]) from None
        raise wrong_value(key) from None
