"""The host's screen."""

from collections.abc import Hashable
from typing import Any

from turtleking.screens.regions import Page, Regions
from turtleking.screens.request import Request
from turtleking.tournaments.stored_tournament import StoredTournament


def elsewhere(request: Request, stored: StoredTournament, view: str) -> str | None:
    return None


def kind(request: Request, stored: StoredTournament, view: str) -> Hashable:
    return None


def draw(
    request: Request, stored: StoredTournament, context: dict[str, Any], regions: Regions
) -> Page:
    return request.draw("tournament/first.html", context, regions)
