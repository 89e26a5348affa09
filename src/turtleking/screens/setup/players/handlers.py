"""Names and seats, and players who join, leave, come back or are removed."""

from turtleking.access.rights import Right
from turtleking.clubs import people
from turtleking.games import commands
from turtleking.games.agreed import may_decide
from turtleking.games.stored_game import StoredGame
from turtleking.rules import RenamePlayer
from turtleking.screens.frame.parts import edits
from turtleking.screens.frame.parts.bot_names import bot_names
from turtleking.screens.frame.parts.roster import recent_people
from turtleking.screens.request import Request, Response, redirect
from turtleking.screens.setup.players import form
from turtleking.store import Tournament
from turtleking.tournaments import entrants
from turtleking.tournaments import storage as tournaments

_OFFERED = 100


async def form_page(request: Request, stored: StoredGame) -> Response:
    recent = await recent_people(request.tx, [stored.club]) if Right.MEMBER in request.may else []
    seated = [stored.person_of(player) for player in stored.sheet.players]
    return edits.filled_in(request, {"start": stored.sheet.joining_total}).game_page(
        "setup/players/players.html",
        stored,
        may_decide=await may_decide(request.tx, stored),
        bot_name=bot_names(1, stored.names.values())[0],
        absent=[person.name for person in recent[:_OFFERED] if person not in seated],
    )


async def save(request: Request, stored: StoredGame) -> Response:
    wanted = form.commands(request, stored.sheet)
    await commands.save_form(request.tx, stored, wanted, request.number("version"))
    renames = [command for command in wanted if isinstance(command, RenamePlayer)]
    if (where := stored.row.tournament) and await request.tx.get(Tournament, where.id):
        for rename in renames:
            tournament = await tournaments.get(request.tx, where.id)
            await entrants.rename(request.tx, tournament, stored.id, int(rename.player))
    for rename in renames if Right.MEMBER in request.may else ():
        # Another spelling of the same person's name is meant for the person, not for this game.
        person = stored.person_of(stored.sheet.player(rename.player))
        if person and stored.roster.find(rename.name) is person:
            await people.edit(request.tx, stored.club, person, name=rename.name)
    # Seats are changed a step at a time, so that stays on this screen.
    is_moving = request.text("up") or request.text("down")
    return redirect(f"/g/{stored.id}{'/players' if is_moving else ''}")
