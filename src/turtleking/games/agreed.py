"""What a tournament's host has decided for all tables, and those seated at one cannot change."""

from turtleking.access.rights import NotAllowed, Right, allowed
from turtleking.games.stored_game import StoredGame
from turtleking.rules.errors import translatable
from turtleking.store import Table, Transaction


class ForTheHost(NotAllowed):
    code = "for_the_host"
    text = translatable("In a tournament, only the host can change that.")


async def may_decide(tx: Transaction, stored: StoredGame) -> bool:
    """Every keeper may, but one who keeps a tournament's sheet only by sitting at its table."""
    if (where := stored.row.tournament) is None or Right.FILE in await allowed(tx, stored.row):
        return True
    lobby = await tx.get(Table, where.id)
    return lobby is not None and Right.KEEP in await allowed(tx, lobby)


async def check_kept(tx: Transaction, before: StoredGame, after: StoredGame) -> None:
    """It goes by the outcome, since an undo too can take back what the host has done."""
    if _decided(before) != _decided(after) and not await may_decide(tx, before):
        raise ForTheHost


def _decided(stored: StoredGame) -> object:
    sheet = stored.game.sheet
    names = {player.id: player.name for player in sheet.players}
    return stored.row.mode, sheet.rules, names, sheet.over and not sheet.king
