"""Who may do what. A route names the right that it needs, and `allowed` answers."""

from enum import Flag, auto

from turtleking.rules.errors import Refusal, translatable
from turtleking.store import Club, GameRow, Grant, Link, Played, Role, Table, Transaction, grant_id

# For so long a mistake is fresh, and whoever made it can take a finished game out of a club.
FRESH_SECONDS = 600
EVENING_SECONDS = 6 * 3600

Guarded = Club | Table | Played


class Right(Flag):
    """To `KEEP` a game or a lobby is to change it, and to `INVITE` is to hand out keeper links.

    To `FILE` is to have its note, to edit what is written about it, to choose its people's
    turtles, and to hold a copy on a phone. Every keeper may, but a guest who has taken over.
    To `REMOVE` is to delete or move out. `MEMBER` and `OWNER` are about the club that it is in.
    """

    NONE = 0
    KEEP = auto()
    FILE = auto()
    INVITE = auto()
    REMOVE = auto()
    MEMBER = auto()
    OWNER = auto()


class NotAllowed(Refusal):
    """The asker lacks the right."""


class NotKeeper(NotAllowed):
    code = "not_keeper"
    text = translatable("Only a keeper of this game can change it.")


class NotMember(NotAllowed):
    code = "not_member"
    text = translatable("Only a member of the club can do that. Ask one for the link to join.")


class NotOwner(NotAllowed):
    code = "not_owner"
    text = translatable("Only an owner of the club can do that.")


class NotHost(NotAllowed):
    code = "not_host"
    text = translatable("Only the phone that started the game can do that.")


async def allowed(tx: Transaction, thing: Guarded) -> Right:
    """All that the transaction's asker may do with it. Knowing its address is the right to look."""
    club_id = thing.id if isinstance(thing, Club) else thing.club
    table_id = thing.id if isinstance(thing, Table) else getattr(thing, "table", None)
    role = await role_in(tx, club_id, table_id)
    if isinstance(thing, GameRow) and thing.tournament:
        # Whoever runs its lobby keeps it. A backup can name any lobby, so the club must agree.
        lobby = await tx.get(Table, thing.tournament.id)
        if lobby and lobby.club == club_id:
            table_id, role = lobby.id, max(role, await role_in(tx, club_id, lobby.id))
    # A club that is not stored yet is the one that the asker gets with their first game.
    if role is Role.OWNER or (isinstance(thing, Club) and not thing.revision):
        return ~Right.NONE
    # Whoever holds a phone can keep the games on it. The server judges what is then pushed.
    is_on_phone = tx.db.on_phone and not isinstance(thing, Club)
    if role < Role.KEEPER and not is_on_phone:
        keeps = await _stands_in(tx, thing, table_id) or await _keeps_own_table(tx, thing)
        return Right.KEEP if keeps else Right.NONE
    rights = Right.KEEP | Right.FILE
    if role >= Role.HOST:
        rights |= Right.INVITE
    if role is Role.MEMBER:
        rights |= Right.MEMBER
    is_own = role is Role.MEMBER and getattr(thing, "added_by", None) == await tx.user()
    if isinstance(thing, Played) and (is_own or role is Role.HOST):
        club = await tx.get(Club, club_id)
        # A game that has once been over stays the owners', so undoing the crown gains nothing.
        is_unfinished = isinstance(thing, GameRow) and not thing.has_been_over
        is_fresh = tx.now < thing.added_at + FRESH_SECONDS
        if is_unfinished or is_fresh or thing.import_id or not (club and club.name):
            rights |= Right.REMOVE
    return rights


async def _stands_in(tx: Transaction, thing: Guarded, table_id: str | None) -> bool:
    table = await tx.get(Table, table_id)
    if not (table and table.party and (stand_in := table.party.run_by(tx.device, tx.now))):
        return False
    is_tonight = not isinstance(thing, GameRow) or thing.began >= stand_in.games_from
    return is_tonight and await host_is_member(tx, table)


async def _keeps_own_table(tx: Transaction, game: Guarded) -> bool:
    """In a tournament those seated keep the sheet, unless the app needs no help from them."""
    if not (isinstance(game, GameRow) and game.tournament):
        return False
    table, mode = await tx.get(Table, game.table), game.mode
    is_there = table is not None and tx.device in (*table.seats, game.dealer)
    if not is_there or (mode.app_deals and mode.app_pours):
        return False
    is_fresh = not game.over or tx.now < (game.first_ended or 0) + FRESH_SECONDS
    return is_fresh and tx.now < game.began + EVENING_SECONDS


async def host_is_member(tx: Transaction, table: Table) -> bool:
    """What a host lets others do in a club ends when the host is shut out of it."""
    return await tx.get(Grant, grant_id(table.host, table.club)) is not None


async def require(tx: Transaction, right: Right, thing: Guarded) -> Right:
    """Refuses an asker who lacks the right. Gives all that they have."""
    if right in (rights := await allowed(tx, thing)):
        return rights
    if Right.MEMBER in rights:
        raise NotOwner
    if right & (Right.MEMBER | Right.OWNER) or isinstance(thing, Club):
        raise NotMember
    raise NotHost if rights else NotKeeper


async def role_in(tx: Transaction, club: str, table: str | None = None) -> Role:
    """The asker's highest role there. To the API, a link's secret is a token with its role."""
    if not tx.device:
        return tx.role
    user = await tx.user()
    given = await tx.get_each(
        (Link, tx.device if tx.has_token else None),
        (Grant, grant_id(user, club)),
        (Grant, table and grant_id(user, table)),
    )
    roles = [x.role for x in given if x and (x.club == club or (table and x.table == table))]
    return max([tx.role, *roles])
