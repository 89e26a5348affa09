"""Refusals as RFC 9457 problem documents."""

from http import HTTPStatus
from typing import Any

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse

from turtleking.access.rights import NotAllowed
from turtleking.formats.codec import wrong_value
from turtleking.rules import BreaksLaterSteps
from turtleking.rules.errors import Refusal, translatable
from turtleking.screens.errors import MustWait, UnknownPage, status_of
from turtleking.screens.language import choose_language, explain
from turtleking.store.errors import AllowanceUsedUp, Unavailable

MEDIA_TYPE = "application/problem+json"


class NoToken(NotAllowed):
    code = "no_token"
    text = translatable("This needs a token: the game’s keeper token, or the club’s member token.")


class WrongMethod(Refusal):
    code = "method_not_allowed"
    text = translatable("This address does not take that kind of request.")


def language_of(connection: HTTPConnection) -> str:
    accepted = connection.headers.get("accept-language", "")
    return choose_language(connection.cookies.get("language"), accepted)


def problem(connection: HTTPConnection, refusal: Refusal) -> JSONResponse:
    status = {NoToken: 401, WrongMethod: 405}.get(type(refusal)) or status_of(refusal)
    body: dict[str, Any] = {
        "type": "about:blank",
        "title": HTTPStatus(status).phrase,
        "status": status,
        "code": refusal.code,
        "detail": explain(refusal, language_of(connection)),
    }
    if isinstance(refusal, BreaksLaterSteps):
        steps = (obstacle.step for obstacle in refusal.obstacles)
        body["obstacles"] = [{"kind": s.kind, "deal": s.deal, "player": s.player} for s in steps]
    challenge = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    return JSONResponse(body, status, challenge | retry_after(refusal), MEDIA_TYPE)


def retry_after(refusal: Refusal) -> dict[str, str]:
    if isinstance(refusal, MustWait | AllowanceUsedUp):
        return {"Retry-After": str(refusal.seconds)}
    return {"Retry-After": "1"} if isinstance(refusal, Unavailable) else {}


async def on_error(connection: HTTPConnection, error: Exception) -> JSONResponse:
    if isinstance(error, Refusal):
        return problem(connection, error)
    if isinstance(error, RequestValidationError):
        return problem(connection, wrong_value(error.errors()[0]["loc"][-1]))
    if isinstance(error, HTTPException) and error.status_code == 405:
        response = problem(connection, WrongMethod())
        response.headers.update(error.headers or {})
        return response
    return problem(connection, UnknownPage())
