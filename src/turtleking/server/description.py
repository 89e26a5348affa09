"""The API as OpenAPI describes it. The answers are written by `formats`; these are their shapes."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any, Literal

from pydantic import BaseModel

from turtleking.rules import Glass, Move, Outcome, Player
from turtleking.server import bodies
from turtleking.server.problems import MEDIA_TYPE

_REFERENCE = "#/components/schemas/{model}"


class Deal(BaseModel):
    number: int
    player: int
    outcome: Outcome
    sips: Literal[1, 2]
    glass: Glass


class Sheet(BaseModel):
    id: str
    version: int
    rules: bodies.HouseRules
    players: list[Player]
    deals: list[Deal]
    moves: list[Move]
    next_glass: Glass
    over: bool
    king: int | None


class StartedSheet(Sheet):
    keeper_token: str


class ClubPerson(BaseModel):
    """`beaten` is the share of opponents beaten, from 0 to 1. Equals share a `rank`."""

    id: str
    name: str
    turtle: str
    rank: int
    games: int
    crowns: int
    beaten: float
    rating: int
    streak: int
    best_streak: int
    average_place: float | None
    shouts_per_deal: float | None


class ClubGame(BaseModel):
    """`id` and `note` are null without a member token."""

    id: str | None
    date: str
    players: list[str]
    king: str | None
    over: bool
    deals: int
    only_result: bool
    note: str | None


class Club(BaseModel):
    """`people` are in the order of the standings. `next` is the address of more games."""

    id: str
    name: str
    people: list[ClubPerson]
    games: list[ClubGame]
    next: str | None


class FoundedClub(Club):
    member_token: str
    owner_token: str


class RoundTable(BaseModel):
    game: str
    players: list[str]


class Round(BaseModel):
    number: int
    final: bool
    tables: list[RoundTable]


class Standing(BaseModel):
    name: str
    rank: int
    crowns: int
    beaten: float


class Tournament(BaseModel):
    """`standings` covers the heats. `champion` is the king of the final."""

    id: str
    rounds: list[Round]
    standings: list[Standing]
    champion: str | None


class StartedTournament(Tournament):
    keeper_token: str


class Problem(BaseModel):
    type: str
    title: str
    status: int
    code: str
    detail: str


def operation(
    *statuses: int,
    takes: str | None = None,
    token_is_optional: bool = False,
    repeat: type | None = None,
) -> Any:
    """A route's errors and its body. The API reads bodies itself, so `curl -d` needs no header."""

    def content(media_type: str, model: str) -> dict[str, Any]:
        return {"content": {media_type: {"schema": {"$ref": _REFERENCE.format(model=model)}}}}

    extra: dict[str, Any] = {}
    if 401 in statuses or token_is_optional:
        extra["security"] = [{"keeper_token": []}, *([{}] if token_is_optional else [])]
    if takes:
        extra["requestBody"] = {"required": True, **content("application/json", takes)}
    responses = {
        status: {"description": HTTPStatus(status).phrase, **content(MEDIA_TYPE, "Problem")}
        for status in (*statuses, 422, 429, 503)
    }
    if repeat:
        responses[200] = {"model": repeat, "description": "It has been done before"}
    return {"responses": responses, "openapi_extra": extra}


def describe(found_by_fastapi: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    schemas = (document := found_by_fastapi())["components"]["schemas"]
    bearer = {"type": "http", "scheme": "bearer"}
    document["components"]["securitySchemes"] = {"keeper_token": bearer}
    taken = (bodies.NewGame, bodies.Command, bodies.NewClub, bodies.NewResult)
    for model in (Problem, *taken, bodies.NewTournament, bodies.NewRound):
        schema = schemas[model.__name__] = model.model_json_schema(ref_template=_REFERENCE)
        schemas |= schema.pop("$defs", {})
    return document
