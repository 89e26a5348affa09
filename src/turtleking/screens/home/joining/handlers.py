"""Arriving by a short code or by a link."""

from contextlib import suppress

from turtleking.access import links
from turtleking.clubs import clubs, phones
from turtleking.games.errors import UnknownClub
from turtleking.screens import forms
from turtleking.screens.request import Request, Response, redirect
from turtleking.store import Club, Link, Pairing, Table
from turtleking.tables import codes
from turtleking.tables.addresses import Lobby, Place


async def by_code(request: Request, code: str = "", proof: str | None = None) -> Response:
    if not (code := code or request.text("code")):
        return request.page("home/joining/join.html", code="", path="/j")
    try:
        found = await codes.find(request.tx, code, proof)
    except codes.UnknownCode as unknown:
        return request.page("home/joining/join.html", unknown, code=code, path="/j")
    if isinstance(found, Pairing):
        return redirect(f"/g/{found.show}/join" if found.show else f"/g/{found.id}/pair")
    is_at_door = found.party and found.host != await request.tx.user()
    return redirect(f"/g/{found.game or found.id}{'/join' if is_at_door else ''}")


async def keep(request: Request, place: Place) -> Response:
    has_links = await request.tx.count(Link, "role", table=place.table.id)
    name = place.tournament.name if isinstance(place, Lobby) and place.tournament else None
    problem = None if has_links else links.DeadLink()
    return request.place_page("home/joining/keep.html", place, problem, tournament=name)


async def invitation(request: Request, address: str) -> Response:
    """The link to join begins with the link to look, but outlives a renewal of that."""
    club = None
    with suppress(UnknownClub):
        club = await clubs.at_address(request.tx, address)
    return request.page("home/joining/invitation.html", club=club if club and club.name else None)


async def bring(request: Request) -> Response:
    return request.page("home/joining/bring.html", has_own=bool(await clubs.of_user(request.tx)))


async def use_link(request: Request, _: object = None) -> Response:
    """To a club or a table. A link from "My new phone" works only on the page that warns of it."""
    tx, link = request.tx, await links.find(request.tx, forms.link(request))
    club, table = await tx.get_each((Club, link.club), (Table, link.table))
    if not (table or (club and club.erase_at is None)):
        raise links.DeadLink
    await links.use(tx, link, club or table)
    return redirect(f"/c/{club.look}" if club else f"/g/{table.game or table.id}")


async def use_any_link(request: Request) -> Response:
    """An app on a home screen has no address bar, so this takes every kind."""
    if (link := await links.find(request.tx, forms.link(request))).user is None:
        return await use_link(request)
    await phones.sign_in(request.tx, link)
    return redirect("/")
