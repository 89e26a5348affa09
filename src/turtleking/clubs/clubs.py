"""Finding, founding and editing a club."""

from collections.abc import Sequence
from typing import Any

from turtleking.access import grants
from turtleking.access.rights import Right, allowed, require
from turtleking.clubs.seasons import check_length
from turtleking.formats.codec import wrong_value
from turtleking.games.errors import UnknownClub
from turtleking.games.filing import edits_to
from turtleking.games.players import roster_of
from turtleking.people.roster import Roster
from turtleking.rules.errors import Refusal, translatable
from turtleking.rules.names import CONTROLS, LONGEST_NAME, clean_name
from turtleking.store import Club, Grant, Role, Transaction
from turtleking.store.keys import new_id

OWN = "mine"  # In an address, it stands for the asker's own club.
# What a club that is made anew from another has from it, besides its name.
KEPT_BY_COPY = ("origin", "season_start", "season_months", "closed_groups", "language")
MOST_CLOSED_GROUPS = 2000


async def at_address(tx: Transaction, address: str, deleted: bool = False) -> Club:
    """Members also find it by its id, which was its address until the link to look was renewed."""
    if address == OWN and not tx.has_token:
        return await own(tx) or Club(id=OWN, look=OWN, origin="")
    found = await tx.find(Club, look=address) if address.isprintable() else []
    club = found[0] if found else await tx.get(Club, address)
    if club is None or (club.erase_at is not None and not deleted):
        raise UnknownClub
    if (found and club.name) or Right.MEMBER in await allowed(tx, club):
        return club
    raise UnknownClub


async def named_at(tx: Transaction, address: str) -> Club:
    """A user's own club has no links, members or settings."""
    if not (club := await at_address(tx, address)).name:
        raise UnknownClub
    return club


async def of_user(tx: Transaction, user: str = "", deleted: bool = False) -> list[Club]:
    """Those that a user, or else the asker, is a member of. The last used comes first."""
    held = await tx.find(Grant, user=user or await tx.user(), table=None)
    clubs: list[Club] = await tx.get_each(*((Club, grant.club) for grant in held))
    found = (club for club in clubs if club and (club.erase_at is not None) == deleted)
    return sorted(found, key=lambda club: (-club.used_at, club.id))


async def own(tx: Transaction) -> Club | None:
    return own_among(await of_user(tx))


def own_among(clubs: Sequence[Club]) -> Club | None:
    return next((club for club in clubs if not club.name), None)


async def own_or_new(tx: Transaction) -> Club:
    """Every user gets one with their first game. Once it has a name, they get another."""
    if club := await own(tx):
        return club
    tx.update(await grants.stored_user(tx))  # So that two first games make one club.
    return await found(tx)


async def stored(tx: Transaction, club: Club | None) -> Club:
    """`at_address` gives a stand-in for an own club that is not there yet. This founds it."""
    return club if club and club.revision else await own_or_new(tx)


async def found(tx: Transaction, name: str = "", club_id: str | None = None, **fields: Any) -> Club:
    """The asker becomes its owner."""
    club_id = club_id or new_id()
    fields = {"origin": new_id(), "look": club_id, "used_at": tx.now, **fields}
    club = tx.add(Club(id=club_id, name=name and clean_name(name), **fields))
    _check(club)
    tx.remember(club, Roster())  # So that its people are not looked for.
    if tx.device:
        await grants.give(tx, club, Role.OWNER)
    return club


async def likely_for(tx: Transaction, clubs: Sequence[Club], names: Sequence[str]) -> Club | None:
    """The named club that these people play in: it knows most of them, and no other knows more."""
    best, most = None, max(1, len(names) // 2)
    for club in sorted(clubs, key=lambda club: not club.name):
        roster = await roster_of(tx, club)
        if (known := sum(roster.find(name) is not None for name in names)) > most:
            best, most = club, known
    return best if best and best.name else None


async def edit(tx: Transaction, club: Club, **fields: Any) -> Club:
    if not (fields := edits_to(club, fields, tx.now)):
        return club
    await require(tx, Right.OWNER if "erase_at" in fields else Right.MEMBER, club)
    if "name" in fields:
        fields["name"] = clean_name(fields["name"])
    _check(club := tx.update(club, **fields))
    return club


def with_language(tx: Transaction, club: Club, language: str) -> Club:
    """A named club keeps the first that it gets. A user's own follows the user's."""
    is_settled = club.language == language or (club.name and club.language)
    return club if is_settled else tx.update(club, language=language)


def _check(club: Club) -> None:
    check_length(club.season_months)
    if club.language not in ("", "da", "en"):
        raise wrong_value("language")
    dates = (name.partition(" ")[2] for name in club.changed_at)
    groups = {*club.closed_groups, *filter(None, dates)}
    if not all(len(name) <= 3 * LONGEST_NAME and not CONTROLS.search(name) for name in groups):
        raise wrong_value("closed_groups")
    if len(groups) > MOST_CLOSED_GROUPS:
        text = translatable("A club can have at most %(most)s groups with a champion.")
        raise Refusal(text, most=MOST_CLOSED_GROUPS)
