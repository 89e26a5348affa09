"""From what a form sent to a command."""

from datetime import date
from typing import Any

from turtleking import rules
from turtleking.formats.codec import load, wrong_value
from turtleking.games.stored_game import local_day
from turtleking.people.turtles import Turtle, from_look
from turtleking.rules.dealing.play_mode import Pace, PlayMode
from turtleking.rules.errors import Malformed, translatable
from turtleking.rules.house_rules import HOUSE_RULES
from turtleking.screens.errors import InTheFuture
from turtleking.screens.language import written_out
from turtleking.screens.request import Request
from turtleking.store.keys import new_secret

_QUESTIONS = ("app_deals", "app_pours", "own_phones")
_BAD_DATE = translatable("Write the date as in 2026-12-24.")


def drink(request: Request) -> tuple[int, rules.Outcome]:
    return request.number("player"), load(rules.Outcome, request.text("outcome"), "outcome")


def house_rules(request: Request) -> dict[str, Any]:
    """The house rules that the form holds. `HouseRules` judges them."""
    given = {name: request.text(name) for name in HOUSE_RULES if request.texts(name)}
    numbers = {name: request.maybe_number(name) for name in given if HOUSE_RULES[name].kind is int}
    answers = {name: given[name] == "True" for name in given if HOUSE_RULES[name].kind is bool}
    return given | numbers | answers


def play_mode(request: Request) -> PlayMode:
    deals, pours, phones = (request.text(name) == "True" for name in _QUESTIONS)
    pace = load(Pace, request.text("pace", Pace.NORMAL), "pace")
    return PlayMode(deals, pours, phones and (deals or pours) and not request.site.pocket, pace)


def turtle(look: str, chosen: float = 0) -> Turtle:
    try:
        return from_look(look, chosen)
    except ValueError:
        raise wrong_value("turtle") from None


def picked_turtle(request: Request) -> Turtle:
    return turtle("-".join(map(request.text, ("colour", "shell", "hat"))))


def day(request: Request, name: str) -> date | None:
    try:
        return date.fromisoformat(request.text(name)) if request.text(name) else None
    except ValueError:
        raise Malformed(_BAD_DATE) from None


def today(request: Request) -> date:
    """The phone's own, if its form says."""
    return day(request, "today") or local_day(request.db.now())


def played_on(request: Request, before: date | None = None) -> date:
    """A game's date. A new one in the future is taken only when it has been asked about."""
    if (given := day(request, "date")) is None:
        raise Malformed(_BAD_DATE)
    if given > today(request) and given not in (before, day(request, "sure")):
        raise InTheFuture(date=written_out(given, request.language))
    return given


def secret(request: Request) -> str:
    """The same form starts one game, also if both the server and the phone's engine get it.

    The game's id comes from it, so one that we did not draw needs the device's secret too.
    """
    given = request.text("id") or new_secret()
    return given if len(given) >= len(new_secret()) else request.device + given


def names(request: Request) -> list[str]:
    return [name for name in request.texts("name") if name.strip()]


def link(request: Request) -> str:
    """The secret in it. Only the fragment counts, so the server's old address works too."""
    return request.text("link").rpartition("#")[2].strip()
