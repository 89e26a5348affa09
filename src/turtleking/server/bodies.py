"""The JSON that the API takes."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from turtleking import rules
from turtleking.formats.codec import wrong_value
from turtleking.formats.json_text import parse_json
from turtleking.formats.log import COMMAND_TYPES
from turtleking.rules.errors import Malformed, translatable

T = TypeVar("T")


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class HouseRules(Body):
    """Every key may be left out."""

    limit: int = Field(default=6, json_schema_extra={"minimum": 1, "maximum": 30})
    compare: Literal["sum", "highest"] = "sum"
    ace: Literal["high", "low"] = "high"
    glass: Literal["growing", "normal", "extra_large"] = "growing"
    peek: bool = True
    cards: int = Field(default=2, json_schema_extra={"enum": [2, 3]})
    drink: str | None = None


class NewGame(Body):
    players: list[str]
    rules: HouseRules = HouseRules()


class Envelope(Body):
    id: str = Field(min_length=1, description="Any unique text. A repeat changes nothing.")
    version: int = Field(description="The version of the Sheet that the sender saw.")

    def command(self) -> rules.Command:
        fields = self.model_dump(exclude={"id", "version"}, exclude_unset=True)
        return COMMAND_TYPES[fields.pop("type")](**fields)


class RecordDeal(Envelope):
    type: Literal["record_deal"]
    player: int
    outcome: Literal["turtle", "showdown"]


class WriteDeal(Envelope):
    type: Literal["correct_deal", "insert_deal"]
    deal: int
    player: int
    outcome: Literal["turtle", "showdown"]
    strike: bool = False


class DeleteDeal(Envelope):
    type: Literal["delete_deal"]
    deal: int
    strike: bool = False


class ChangeRules(Envelope):
    type: Literal["change_rules"]
    rules: HouseRules
    strike: bool = False


class AddPlayer(Envelope):
    type: Literal["add_player"]
    name: str
    start: int | None = None


class RenamePlayer(Envelope):
    type: Literal["rename_player"]
    player: int
    name: str


class MovePlayer(Envelope):
    type: Literal["withdraw_player", "reinstate_player"]
    player: int


class PlainCommand(Envelope):
    type: Literal["end_game", "undo", "redo"]


NEW_GAME = TypeAdapter(NewGame)
COMMAND: TypeAdapter[Envelope] = TypeAdapter(
    Annotated[
        RecordDeal
        | WriteDeal
        | DeleteDeal
        | ChangeRules
        | AddPlayer
        | RenamePlayer
        | MovePlayer
        | PlainCommand,
        Field(discriminator="type"),
    ]
)


def parse(shape: TypeAdapter[T], body: bytes) -> T:
    data: Any = parse_json(body)
    if not isinstance(data, dict):
        raise Malformed(translatable("The body must be a JSON object."))
    try:
        return shape.validate_python(data)
    except ValidationError as error:
        first = error.errors()[0]
        key = next((part for part in reversed(first["loc"]) if isinstance(part, str)), "type")
        if first["type"] == "extra_forbidden":
            raise Malformed(translatable("“%(key)s” is not a known key."), key=key[:40]) from None
        raise wrong_value(key) from None
