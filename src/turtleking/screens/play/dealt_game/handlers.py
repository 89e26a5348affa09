"""What people do at a table where the app deals or pours."""

from turtleking.access import grants
from turtleking.access.rights import NotAllowed, NotKeeper
from turtleking.formats.codec import wrong_value
from turtleking.games import storage
from turtleking.games.stored_game import StoredGame
from turtleking.rules.errors import translatable
from turtleking.screens.errors import NeedsServer
from turtleking.screens.request import Request, Response
from turtleking.store import Role
from turtleking.tables import door, seats
from turtleking.tables.dealing import actions, next_deal, pouring, shared_phone
from turtleking.tournaments.guessing import is_free_entrant

# Each of the other actions checks that the phone has the seat or the cards.
_FOR_KEEPERS = ("deal", "skip", "full", "call-off", "interrupt")


async def act(request: Request, stored: StoredGame) -> None:
    if request.site.is_replica and stored.row.mode.own_phones:
        raise NeedsServer
    if request.text("do") in _FOR_KEEPERS and not request.phone.keeps:
        raise NotKeeper
    is_lending = request.text("do") == "lend"
    if is_lending and not (request.phone.keeps or await is_free_entrant(request.tx, stored)):
        raise NotAllowed(translatable("Only someone in the tournament can lend a phone."))
    after = await storage.save(request.tx, _after(request, stored, request.text("do")))
    if request.text("do") == "sit":
        await grants.give(request.tx, after.table, Role.PLAYER)
    for phone in stored.seats.keys() - after.seats.keys():
        await door.forget(request.tx, after.table, phone)


def _after(request: Request, stored: StoredGame, action: str) -> StoredGame:
    tx, phone, number = request.tx, request.phone, request.number
    match action:
        case "sit":
            return seats.take(stored, phone, number("player"))
        case "stand":
            return seats.free(stored, phone, number("player"))
        case "deal":
            return next_deal.deal(stored, phone, number("version"), tx)
        case "pause" | "resume":
            return next_deal.pause(stored, phone, action == "pause", tx.now)
        case "lend":
            return shared_phone.lend(stored, phone.key, tx.now)
        case "skip":
            return next_deal.skip_to_end(stored, tx)
        case "shout":
            return actions.shout(stored, request.text("deal"), phone, number("player"), tx)
    if (deal := stored.row.deal) is None or deal.id != request.text("deal"):
        raise actions.TooLate
    match action:
        case "hold":
            return actions.hold(stored, deal, phone, tx.now)
        case "peek":
            return actions.peek(stored, deal, phone, number("player"), number("card"), tx)
        case "pass":
            holds = bool(request.text("holds"))
            return actions.pass_on(stored, deal, phone, number("player"), holds, tx.now)
        case "pour":
            return actions.pour(stored, deal, phone, tx)
        case "full":
            return actions.glass_is_full(stored, deal, tx)
        case "interrupt":
            return pouring.interrupted(stored, tx)
        case "call-off":
            return stored.with_row(deal=None)
    raise wrong_value("do")


async def now(request: Request) -> Response:
    """The clock that the pour goes by. A phone's own may be minutes off."""
    return Response(str(request.db.now()), media_type="text/plain")
