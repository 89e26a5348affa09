"""Guessing who drinks, and sending a reaction to the TV."""

from turtleking.formats.codec import load
from turtleking.games import storage
from turtleking.games.stored_game import StoredGame
from turtleking.screens.play.game import live
from turtleking.screens.request import Request, Response, redirect
from turtleking.store import Mood
from turtleking.tables.guessing import guesses
from turtleking.tournaments.guessing import with_asker


async def page(request: Request, stored: StoredGame) -> Response:
    """For one who would otherwise be shown the sheet, or the free seats."""
    if (where := stored.row.tournament) and stored.row.over:
        return redirect(f"/t/{where.id}")  # It has ended while the guesser was on the way.
    if not guesses.may_guess(stored, request.phone):
        return redirect(f"/g/{stored.id}")
    return await live.page(request, stored, "/guess")


async def guess(request: Request, stored: StoredGame) -> Response:
    number, player = request.number("deal"), request.number("player")
    stored = await with_asker(request.tx, stored)
    guessed = guesses.guess(stored, request.phone, number, player, request.tx.now)
    await storage.save(request.tx, guessed)
    return _back(request, stored)


async def react(request: Request, stored: StoredGame) -> Response:
    mood = load(Mood, request.text("mood"), "mood")
    stored = await with_asker(request.tx, stored)
    await storage.save(request.tx, guesses.react(stored, request.phone, mood, request.tx.now))
    return _back(request, stored)


def _back(request: Request, stored: StoredGame) -> Response:
    return redirect(f"/g/{stored.id}{'/guess' if request.text('view') == '/guess' else ''}")
