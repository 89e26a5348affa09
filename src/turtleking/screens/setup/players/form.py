"""From the Players screen's one form to commands."""

from collections.abc import Iterator
from itertools import starmap

from turtleking import rules
from turtleking.rules.errors import Malformed, translatable
from turtleking.rules.names import renames_in_order
from turtleking.rules.temper import temper
from turtleking.screens.request import Request


def commands(request: Request, sheet: rules.Sheet) -> list[rules.Command]:
    """New names first, then those who join, and last what the pressed button asks."""
    wanted: list[rules.Command] = [*_renames(request, sheet)]
    if request.text("name").strip() or (request.text("do") == "add" and not wanted):
        wanted.append(rules.AddPlayer(request.text("name"), _starting_total(request)))
    if request.text("bot"):
        wanted.append(rules.AddPlayer(request.text("bot"), bot=temper(request.text("temper"))))
    if request.text("leaves"):
        wanted.append(rules.WithdrawPlayer(request.number("leaves")))
    if request.text("returns"):
        wanted.append(rules.ReinstatePlayer(request.number("returns")))
    for button, step in (("up", -1), ("down", 1)):
        if request.text(button):
            moved = sheet.player(request.number(button))
            wanted.append(rules.MovePlayer(moved.id, sheet.players.index(moved) + 1 + step))
    if request.text("remove"):
        wanted.append(rules.RemovePlayer(request.number("remove"), bool(request.text("strike"))))
    return wanted


def _renames(request: Request, sheet: rules.Sheet) -> Iterator[rules.RenamePlayer]:
    names = {
        player.id: (request.text(f"was-{player.id}"), request.text(f"name-{player.id}"))
        for player in sheet.players
    }
    return starmap(rules.RenamePlayer, renames_in_order(names))


def _starting_total(request: Request) -> int | None:
    start = request.maybe_number("start")
    if start is None and request.text("start").strip():
        raise Malformed(translatable("The starting total must be a whole number."))
    return start
