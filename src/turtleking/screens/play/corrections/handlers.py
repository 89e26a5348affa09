"""Correcting a deal, the list of all changes, and any form that sends one command."""

import re

from turtleking import rules
from turtleking.formats.codec import wrong_value
from turtleking.games import commands
from turtleking.games.stored_game import StoredGame
from turtleking.screens import forms
from turtleking.screens.errors import UnknownPage
from turtleking.screens.frame.parts import edits
from turtleking.screens.frame.parts.changes import logged_changes
from turtleking.screens.request import Request, Response, redirect


async def deal(request: Request, stored: StoredGame, number: str) -> Response:
    if not re.fullmatch("[0-9]{1,9}", number):
        raise UnknownPage
    found = stored.sheet.deal(int(number))
    # For an inserted deal, the fields are about that deal and not this one.
    is_insert = "insert" in request.text("type")
    fields = {} if is_insert else {"player": found.player, "outcome": found.outcome}
    request = edits.filled_in(request, fields)
    return request.game_page("play/corrections/deal.html", stored, deal=found)


async def changes(request: Request, stored: StoredGame) -> Response:
    entries = logged_changes(stored)
    return request.game_page("play/corrections/changes.html", stored, entries=entries)


async def undo_or_redo(request: Request, stored: StoredGame) -> Response:
    await run_command(request, stored)
    return redirect(f"/g/{stored.id}/changes")


async def run_command(request: Request, stored: StoredGame, _deal: str = "") -> None:
    await commands.save_form(request.tx, stored, [_command(request)], request.number("version"))


def _command(request: Request) -> rules.Command:
    strike = bool(request.text("strike"))
    match request.text("type"):
        case "correct_deal":
            return rules.CorrectDeal(request.number("deal"), *forms.drink(request), strike)
        case "insert_before":
            return rules.InsertDeal(request.number("deal"), *forms.drink(request), strike)
        case "insert_after":
            return rules.InsertDeal(request.number("deal") + 1, *forms.drink(request), strike)
        case "delete_deal":
            return rules.DeleteDeal(request.number("deal"), strike)
        case "change_rules":
            return rules.ChangeRules(forms.house_rules(request), strike)
        case "end_game":
            return rules.EndGame()
        case "undo":
            return rules.Undo()
        case "redo":
            return rules.Redo()
    raise wrong_value("type")
