"""Handing out links to watch a game, and to keep it.

A secret is in its link's fragment, which browsers never send: it reaches no log and no Referer.
"""

from dataclasses import replace

from turtleking.access import links
from turtleking.games import storage
from turtleking.games.stored_game import StoredGame
from turtleking.screens.frame.parts.qr import link_to
from turtleking.screens.request import Request, Response
from turtleking.store import Grant, Link, Role
from turtleking.store.keys import new_secret
from turtleking.tables import codes


async def share(request: Request, stored: StoredGame, secret: str = "") -> Response:
    tx, address = request.tx, request.site.address
    if not stored.row.tournament:  # A tournament has one code for all its tables.
        stored = await codes.with_code(tx, stored)
    party = stored.table.party
    stand_ins = (
        sum(bool(x and x.lasts(tx.now)) for x in (party.stand_in, party.moved_host)) if party else 0
    )
    return request.game_page(
        "play/sharing/share.html",
        stored,
        link=address and link_to(stored, address),
        seated=stored.player_of(request.key),
        keeper_link=secret and f"{address}/g/{stored.id}/keep#{secret}",
        guests=(await tx.count(Grant, "role", table=stored.table.id))[Role.KEEPER] + stand_ins,
        has_links=bool(stand_ins or await tx.count(Link, "role", table=stored.table.id)),
    )


async def act(request: Request, stored: StoredGame) -> Response:
    secret = new_secret() if request.text("do") == "invite" else ""
    if secret:
        await links.make(request.tx, stored.table, Role.KEEPER, secret)
    else:
        await links.end(request.tx, stored.table, Role.HOST)
        if party := stored.table.party:
            request.tx.update(stored.table, party=replace(party, stand_in=None, moved_host=None))
    return await share(request, await storage.get(request.tx, stored.id), secret)
