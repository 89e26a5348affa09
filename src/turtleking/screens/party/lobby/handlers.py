"""The host's side of a lobby: opening it, agreeing on the game, and starting."""

from dataclasses import asdict

from turtleking.clubs import clubs
from turtleking.games import storage
from turtleking.games.stored_game import local_day
from turtleking.rules.house_rules import HOUSE_RULES
from turtleking.screens import forms
from turtleking.screens.frame.parts import edits
from turtleking.screens.frame.parts.roster import chosen_club, only
from turtleking.screens.request import Request, Response, redirect
from turtleking.screens.tournament.naming import usual_name
from turtleking.store import Club
from turtleking.tables import lobby
from turtleking.tables.addresses import Lobby, Place
from turtleking.tournaments import starting


async def open_table(request: Request) -> Response:
    table = await lobby.open_table(request.tx, await _club(request), bool(request.text("stage")))
    clubs.with_language(request.tx, await storage.club_of(request.tx, table), request.language)
    return redirect(f"/g/{table.id}")


async def form(request: Request, place: Place) -> Response | None:
    if not isinstance(place, Lobby) or place.tournament:
        return None
    choice = await chosen_club(request, [], place.club.id)
    if await request.tx.user() != place.table.host:
        choice = await only(request, place.club)
    both = {name: rule for name, rule in HOUSE_RULES.items() if name != "limit"}
    request = _filled_in(request, place)
    return request.place_page("party/lobby/agree.html", place, choice=choice, rules_for_both=both)


async def agree(request: Request, place: Place) -> None:
    """Any member of its club keeps a lobby, but only the host can take it to another."""
    if isinstance(place, Lobby) and not place.tournament:
        request, table = _filled_in(request, place), place.table
        club = await _club(request) if await request.tx.user() == table.host else None
        agreed = table.rules.changed(forms.house_rules(request))
        heats = request.number("heats") if request.text("heats") else None
        limit = request.maybe_number("tournament_limit")
        table = lobby.agree_on_small_tables(request.tx, table, heats, limit)
        lobby.agree(request.tx, table, agreed, forms.play_mode(request), club)


async def start(request: Request, place: Place) -> None:
    if not isinstance(place, Lobby) or place.tournament:
        return
    today = forms.day(request, "today")
    if request.text("tables") == "small":
        name = usual_name(today or local_day(request.tx.now), request.language)
        await starting.from_lobby(request.tx, place, name, today)
    else:
        await lobby.start(request.tx, place.table, place.club, today)


def _filled_in(request: Request, place: Lobby) -> Request:
    table = place.table
    small_tables = {"heats": table.heats, "tournament_limit": starting.rules_of(table).limit}
    return edits.filled_in(request, asdict(table.rules) | asdict(table.mode) | small_tables)


async def _club(request: Request) -> Club | None:
    choice = await chosen_club(request, [])
    return None if choice.is_guessed else await choice.stored(request)
