"""The only table of page routes. The server and a phone's worker both look paths up in it."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, partial
from typing import Any
from urllib.parse import parse_qs

from turtleking.access.rights import Right, require
from turtleking.rules import Redo, Refusal, Undo
from turtleking.screens.club.changes import handlers as changes
from turtleking.screens.club.history import handlers as history
from turtleking.screens.club.links import handlers as links
from turtleking.screens.club.people import handlers as people
from turtleking.screens.club.results import handlers as results
from turtleking.screens.club.settings import handlers as settings
from turtleking.screens.club.standings import handlers as standings
from turtleking.screens.errors import CookiesNeeded, NeedsServer, UnknownPage
from turtleking.screens.files.exports import handlers as exports
from turtleking.screens.files.imports import handlers as imports
from turtleking.screens.frame.turtles import handlers as turtles
from turtleking.screens.home.front import handlers as home
from turtleking.screens.home.how_to_play import handlers as how_to_play
from turtleking.screens.home.joining import handlers as joining
from turtleking.screens.home.learn import handlers as learn
from turtleking.screens.home.offline import handlers as offline
from turtleking.screens.home.phones import handlers as phones
from turtleking.screens.party.door import handlers as door
from turtleking.screens.party.guests import handlers as guests
from turtleking.screens.party.lobby import handlers as lobby
from turtleking.screens.party.tv import handlers as tv
from turtleking.screens.party.tv.pairing import handlers as pairing
from turtleking.screens.play.corrections import handlers as corrections
from turtleking.screens.play.dealt_game import handlers as dealt_game
from turtleking.screens.play.game import handlers as play
from turtleking.screens.play.guessing import handlers as guessing
from turtleking.screens.play.menu import handlers as menu
from turtleking.screens.play.sharing import handlers as sharing
from turtleking.screens.play.taps import handlers as taps
from turtleking.screens.request import COMES_BY_SOCKET, Request, Response, redirect
from turtleking.screens.route import LOADERS, Handler, Rate, Route, guarded
from turtleking.screens.setup.house_rules import handlers as house_rules
from turtleking.screens.setup.play_mode import handlers as play_mode
from turtleking.screens.setup.players import handlers as players
from turtleking.screens.setup.start import handlers as setup
from turtleking.screens.tournament.host import handlers as tournament_host
from turtleking.screens.tournament.phone import handlers as tournament_phone
from turtleking.screens.tournament.tv import handlers as tournament_tv
from turtleking.store import Club, Transaction, long_work
from turtleking.tables import presence
from turtleking.tables.addresses import Lobby, Place
from turtleking.tournaments import rounds
from turtleking.tournaments.stored_tournament import StoredTournament

KEEP, FILE, INVITE = Right.KEEP, Right.FILE, Right.INVITE
MEMBER, OWNER = Right.MEMBER, Right.OWNER
Online = partial(Route, needs_server=True)
_NOWHERE = Route("")


async def _plain(template: str, request: Request) -> Response:
    return request.page(template)


ROUTES = (
    Route("/", home.home),
    Route("/more", home.more),
    Route("/language", act=home.switch_language),
    Route("/rules", how_to_play.rules),
    Route("/rules/odds", act=how_to_play.odds),
    Route("/learn", act=learn.start, rate=Rate.NEW_GAMES),
    Route("/only-here", offline.last_copies, offline.put_back),
    Route("/g/{game_id}/attention", offline.attention, offline.decide),
    Online("/now", dealt_game.now),
    Online("/phones", phones.phones, phones.act),
    Online("/bring", joining.bring, joining.use_any_link),
    Online("/j", joining.by_code, rate=Rate.WRONG_CODES),
    Online("/j/{code}", joining.by_code, rate=Rate.WRONG_CODES),
    Online("/j/{code}/{proof}", joining.by_code),
    # Setting up
    Route("/new", setup.form_page, setup.start, rate=Rate.NEW_GAMES),
    Route("/new/preview", act=setup.preview),
    Route("/g/{stored}/way", play_mode.form, play_mode.choose, KEEP),
    Route("/g/{stored}/players", players.form_page, players.save, KEEP),
    Route("/g/{stored}/turtle", turtles.picker, turtles.choose, FILE),
    Route("/g/{stored}/house-rules", house_rules.form, corrections.run_command, KEEP),
    # Playing
    Route("/g/{anything}", play.play),
    Route("/g/{stored}/sheet", play.whole_sheet),
    Route("/g/{stored}/taps", act=taps.from_outbox, needs=KEEP),
    Route("/g/{stored}/twice", act=taps.count_twice, needs=KEEP),
    Route("/g/{stored}/deals", act=taps.record_deal, needs=KEEP),
    Route("/g/{stored}/undo", act=partial(taps.from_form, command=Undo()), needs=KEEP),
    Route("/g/{stored}/redo", act=partial(taps.from_form, command=Redo()), needs=KEEP),
    Route("/g/{stored}/felt", act=dealt_game.act),
    Online("/g/{stored}/guess", guessing.page),
    Online("/g/{stored}/guesses", act=guessing.guess),
    Online("/g/{stored}/reactions", act=guessing.react),
    Route("/g/{stored}/menu", menu.menu, corrections.run_command, to_act=KEEP),
    Route("/g/{stored}/deals/{number}", corrections.deal, corrections.run_command, KEEP),
    Route("/g/{stored}/changes", corrections.changes, corrections.undo_or_redo, to_act=KEEP),
    Online("/g/{stored}/share", sharing.share, sharing.act, to_act=INVITE),
    Online("/g/{place}/keep", joining.keep, joining.use_link),
    # A party
    Online("/party", act=lobby.open_table, rate=Rate.NEW_GAMES),
    Online("/g/{place}/lobby", lobby.form, lobby.agree, KEEP),
    Online("/g/{place}/start", act=lobby.start, needs=KEEP),
    Online("/g/{current}/join", door.form, door.arrive, rate=Rate.AT_DOORS),
    Online("/g/{current}/door", act=door.act, rate=Rate.AT_DOORS),
    Online("/g/{place}/guests", guests.everyone, guests.act, KEEP),
    Online("/g/{place}/names", guests.names_form, guests.add_names, KEEP),
    Online("/g/{place}/names/preview", act=guests.preview, needs=KEEP),
    Online("/g/{place}/here", act=door.here, needs=KEEP),
    Route("/g/{shown}/tv", tv.tv),
    Online("/tv", pairing.wait_for_table, rate=Rate.NEW_GAMES),
    Online("/g/{shown}/pair", pairing.choices, pairing.pair),
    Online("/g/{place}/stage", tv.stage, tv.choose_stage, to_act=KEEP),
    # A tournament
    Online("/t/{tournament}", tournament_phone.page),
    Online("/t/{tournament}/standings", tournament_phone.standings),
    Online("/t/{tournament}/host", tournament_host.page, tournament_host.act),
    Online("/t/{tournament}/sheets", tournament_host.sheets, needs=KEEP),
    Online("/t/{tournament}/seating", tournament_host.seating, needs=KEEP),
    Online("/t/{tournament}/tv", tournament_tv.tv),
    Online("/t/{tournament}/stage", tournament_tv.stage),
    # A club
    Route("/clubs/new", settings.new_club, settings.found, rate=Rate.NEW_GAMES),
    Route("/c/{club}", standings.club_page, is_look=True),
    Route("/c/{club}/kings", standings.kings, is_look=True),
    Route("/c/{club}/champions", standings.champions, is_look=True),
    Route("/c/{club}/close", act=standings.close_group, needs=MEMBER),
    Online("/c/{club}/picture.png", standings.picture, is_look=True),
    Route("/c/{club}/people", people.everyone, people.add, MEMBER),
    Route("/c/{club}/people/{person_id}", people.person, people.edit, to_act=MEMBER, is_look=True),
    Route("/c/{club}/games", history.games, needs=MEMBER),
    Route("/c/{club}/select", history.select, history.act_on_selected, MEMBER),
    Route("/c/{club}/deleted", history.deleted, history.act_on_selected, MEMBER),
    Route("/c/{club}/changes", changes.changes, changes.undo, MEMBER),
    Route("/c/{named_club}/settings", settings.form, settings.save, MEMBER),
    Route("/c/{named_club}/delete", act=settings.delete, needs=OWNER),
    Route("/c/{deleted_club}/bring-back", act=settings.bring_back, needs=OWNER),
    Online("/c/{named_club}/links", links.share, links.act, MEMBER, OWNER),
    Online("/c/{named_club}/members", links.members, links.change_member, MEMBER, OWNER),
    Online("/c/{named_club}/me", act=links.say_who, needs=MEMBER),
    Online("/c/{named_club}/leave", act=links.leave, needs=MEMBER),
    Online("/c/{address}/join", joining.invitation, joining.use_link),
    Route("/g/{row}/label", history.label, history.relabel, FILE),
    Route("/g/{row}/holiday", act=history.name_holiday, needs=MEMBER),
    Route("/g/{row}/order", act=history.order, needs=FILE),
    Route("/g/{row}/delete", act=history.delete, needs=Right.REMOVE),
    Route("/result", results.new, results.enter, rate=Rate.NEW_GAMES),
    Route("/result/preview", act=results.preview),
    Route("/g/{row}/result", results.correction, results.correct, KEEP),
    # Files
    Route("/files", imports.files, imports.read_or_store, rate=Rate.UPLOADS, takes_file=True),
    Route("/files/preview", imports.reloaded, imports.preview, rate=Rate.PREVIEWS, takes_file=True),
    Route("/files/undo", act=imports.undo),
    Online("/receive", partial(_plain, "files/imports/receive.html")),
    Route("/send", exports.send),
    Route("/blank", partial(_plain, "files/exports/blank.html")),
    Route("/backup.json", exports.backup),
    Route("/g/{stored}/export", exports.choices),
    Route("/g/{stored}/sheet.csv", partial(exports.spreadsheet, kind="csv")),
    Route("/g/{stored}/sheet.xlsx", partial(exports.spreadsheet, kind="xlsx")),
    Route("/c/{club}/standings.csv", partial(exports.standings, kind="csv"), needs=MEMBER),
    Route("/c/{club}/standings.xlsx", partial(exports.standings, kind="xlsx"), needs=MEMBER),
    Route("/c/{club}/club.xlsx", exports.workbook, needs=MEMBER),
    Route("/c/{club}/backup.json", exports.backup, needs=MEMBER),
    Online("/t/{tournament}/tournament.xlsx", exports.tournament_workbook),
)


def route_at(path: str) -> tuple[Route, dict[str, str]]:
    """The route, and what stands in the path for each of its names."""
    for route in ROUTES:
        if match := path_pattern(route.path).fullmatch(path):
            return route, match.groupdict()
    return _NOWHERE, {}


async def handle(request: Request) -> Response:
    return await answer(request, *route_at(request.path))


async def answer(request: Request, route: Route, in_path: Mapping[str, str]) -> Response:
    try:
        work = partial(_act_or_show, request, route, in_path)
        response = await long_work.run(work, in_turn=route.is_look and not request.posted)
    except Refusal as refusal:
        return request.problem_page(refusal)
    if response.location is None or not request.follow:
        return response
    if request.has_socket:
        return Response(status=COMES_BY_SOCKET)
    path, _, query = response.location.partition("?")
    language = response.language or request.language
    onward = replace(request, method="GET", path=path, fields=parse_qs(query), language=language)
    return replace(await handle(onward), language=response.language)


async def _act_or_show(request: Request, route: Route, in_path: Mapping[str, str]) -> Response:
    if route is _NOWHERE or (route.needs_server and request.site.pocket):
        raise UnknownPage
    if request.posted and not request.device:
        raise CookiesNeeded
    if (handler := route.act if request.posted else route.show) is None:
        raise UnknownPage
    if route.needs_server and request.site.on_phone:
        raise NeedsServer
    if not request.posted:
        # Under a lock, a tournament's many games are checked and not read again.
        return await _run(request, handler, route.needs, in_path, in_path.get("tournament", ""))
    lock = next(iter(in_path.values()), request.key)  # Changes to one game or club take turns.
    try:
        return await _run(request, handler, route.needs | route.to_act, in_path, lock)
    except Refusal as refusal:
        if route.show is None or isinstance(refusal, NeedsServer):
            raise
        form = await _run(replace(request, problem=refusal), route.show, route.needs, in_path)
        if form.location:
            raise
        return form


async def _run(
    request: Request, handler: Handler, needs: Right, in_path: Mapping[str, str], lock: str = ""
) -> Response:
    async def work(tx: Transaction) -> Response:
        loaded: list[Any] = [
            await LOADERS[name](tx, text) if name in LOADERS else text
            for name, text in in_path.items()
        ]
        record = guarded(loaded[0]) if loaded else None
        may = await require(tx, needs, record) if record else Right.NONE
        response = await handler(replace(request, transaction=tx, may=may), *loaded)
        if request.posted and loaded and isinstance(loaded[0], Lobby) and loaded[0].tournament:
            await rounds.advance(tx, loaded[0].id)  # Someone may have come or gone.
        if request.posted and KEEP in may and isinstance(loaded[0], Place | StoredTournament):
            await presence.note(tx, loaded[0].table.id, is_host=FILE in may)
        if response and isinstance(record, Club) and Right.MEMBER not in may:
            return replace(response, is_public=True)
        return response or redirect(f"/g/{loaded[0].id}")

    return await request.db.run(work, request.key, lock)


@cache
def path_pattern(path: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", path.replace(".", r"\.")))
