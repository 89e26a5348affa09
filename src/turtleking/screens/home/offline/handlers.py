"""What this phone has and the server has not taken, so that a person must decide."""

from dataclasses import replace

from turtleking.access.rights import Right
from turtleking.clubs import history
from turtleking.formats.codec import load
from turtleking.games import storage
from turtleking.games.errors import UnknownGame
from turtleking.screens.frame.parts import changes
from turtleking.screens.play.taps import conflict
from turtleking.screens.request import Request, Response, redirect
from turtleking.store import GameRow, Played, Role
from turtleking.sync import answers, decisions
from turtleking.sync.status import Saved, how_saved, replica_of

_MOST_LISTED = 10
_MOST_GAMES_LISTED = 3


async def attention(request: Request, game_id: str) -> Response:
    tx, row = request.tx, await _undecided(request, game_id)
    if row is None:
        return redirect(f"/g/{game_id}")
    request, replica = replace(request, may=Right.KEEP), replica_of(row)
    mine = await storage.load(tx, row) if isinstance(row, GameRow) else None
    if mine and replica.unmerged:
        proposal = answers.proposal(mine, replica.unmerged, tx.now, conflict.is_apart(request))
        if request.text("choice") == "merge" and request.number("agreed_at") == row.revision:
            proposal = proposal.agreed(conflict.ticked(request))
        return conflict.page(request, proposal, agreed_at=row.revision, can_copy=True)
    unconfirmed = changes.logged_changes(mine)[max(1, replica.version) - 1 :] if mine else []
    return await request.played_page(
        "home/offline/refused.html",
        row,
        refused=replica.refused,
        unconfirmed=unconfirmed[-_MOST_LISTED:],
        names=mine.names if mine else {},
    )


async def decide(request: Request, game_id: str) -> Response:
    """A choice holds only for the revision that it was shown."""
    tx, row, choice = request.tx, await _undecided(request, game_id), request.text("choice")
    if row is None or choice in ("", "apart") or request.number("agreed_at") != row.revision:
        return await attention(request, game_id)
    tx.role, tx.is_listed = Role.OWNER, False
    if choice != "merge":
        game_id = await decisions.decide(tx, row, load(decisions.Choice, choice, "choice"))
    elif isinstance(row, GameRow) and (saved := replica_of(row).unmerged):
        mine = await storage.load(tx, row)
        proposal = answers.proposal(mine, saved, tx.now, conflict.is_apart(request))
        if not await answers.agree(tx, mine, saved, proposal.agreed(conflict.ticked(request))):
            return await attention(request, game_id)
    left = await storage.find_played(tx, game_id)
    return redirect(f"/g/{game_id}" if left and not storage.is_deleted(left) else "/")


async def last_copies(request: Request) -> Response:
    tx = request.tx
    if not request.site.is_replica:
        return redirect("/")
    found, lost = await decisions.only_here(tx), await decisions.lost_clubs(tx)
    if not (found or lost):
        return redirect("/")
    return request.page(
        "home/offline/only_here.html",
        clubs=lost,
        count=len(found),
        listed=await history.summaries(tx, found[:_MOST_GAMES_LISTED]),
        on_server=sum(map(decisions.is_on_server, found)),
        others=sum([await decisions.is_anothers(tx, row) for row in found]),
    )


async def put_back(request: Request) -> Response:
    """`game` is the one on the screen, which may come to have another id."""
    request.tx.is_listed = False
    if request.site.is_replica and request.text("choice") == "remove":
        await decisions.remove_others(request.tx)
    elif request.site.is_replica:
        new_id = (await decisions.put_back(request.tx)).get(request.text("game"))
        return redirect(f"/g/{new_id}" if new_id else "/")
    return await last_copies(request)


async def _undecided(request: Request, game_id: str) -> Played | None:
    if (row := await storage.find_played(request.tx, game_id)) is None:
        raise UnknownGame
    return row if request.site.is_replica and how_saved(row) is Saved.NEEDS_ATTENTION else None
