"""What people do at a table where the app deals or pours."""

from turtleking.access.rights import NotKeeper
from turtleking.formats.codec import wrong_value
from turtleking.games import storage
from turtleking.games.stored_game import StoredGame
from turtleking.screens.errors import NeedsServer
from turtleking.screens.request import Request, Response, redirect
from turtleking.tables import door, seats
from turtleking.tables.dealing import actions, next_deal, pouring

# The others are for whoever has the seat or the cards, which each of them checks.
_FOR_KEEPERS = ("deal", "skip", "pour", "full", "call-off", "interrupt")


async def act(request: Request, stored: StoredGame) -> Response:
    if request.site.is_replica and stored.row.mode.own_phones:
        raise NeedsServer
    if request.text("do") in _FOR_KEEPERS and not request.phone.keeps:
        raise NotKeeper
    stored = await storage.save(request.tx, _done(request, stored))
    if request.text("do") == "sit":
        await door.sat_down(request.tx, stored.table)
    return redirect(f"/g/{stored.id}")


def _done(request: Request, stored: StoredGame) -> StoredGame:
    action, phone, db, now = request.text("do"), request.phone, request.db, request.tx.now
    match action:
        case "sit":
            return seats.take(stored, phone, request.number("player"))
        case "stand":
            return seats.free(stored, phone, request.number("player"))
        case "deal":
            return next_deal.deal(stored, phone, request.number("version"), db, now)
        case "pause" | "resume":
            return next_deal.pause(stored, phone, action == "pause", now)
        case "skip":
            return next_deal.skip_to_end(stored, db, now)
        case "shout":
            return actions.shout(
                stored, request.text("deal"), phone, request.number("player"), db, now
            )
        case "hold" | "peek" | "pass" | "pour" | "full" | "call-off" | "interrupt":
            return _in_deal(request, stored, action)
    raise wrong_value("do")


def _in_deal(request: Request, stored: StoredGame, action: str) -> StoredGame:
    deal, phone = actions.open_deal(stored, request.text("deal")), request.phone
    db, now = request.db, request.tx.now
    match action:
        case "hold":
            return actions.hold(stored, deal, phone, now)
        case "peek":
            return actions.peek(
                stored, deal, phone, request.number("player"), request.number("card"), db
            )
        case "pass":
            return actions.pass_on(
                stored, deal, phone, request.number("player"), bool(request.text("holds"))
            )
        case "pour":
            return actions.pour(stored, deal, db, now)
        case "full":
            return actions.glass_is_full(stored, deal, db, now)
        case "interrupt":
            return pouring.interrupted(stored, db)
    return stored.with_row(deal=None)  # It is called off, and nobody drinks.


async def now(request: Request) -> Response:
    """The clock that the pour goes by. A phone's own may be minutes off."""
    return Response(str(request.db.now()), media_type="text/plain")
