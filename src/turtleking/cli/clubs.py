"""`turtleking clubs`"""

import json
from functools import partial
from typing import Annotated

from typer import Argument

from turtleking.access import links
from turtleking.cli.database import Database, run
from turtleking.cli.games import address_of, print_link, the_one
from turtleking.cli.serve import PublicUrl
from turtleking.cli.terminal import AsJson
from turtleking.clubs import history
from turtleking.store import Club, Role, Transaction
from turtleking.store.keys import new_secret


def clubs(
    club: Annotated[
        str | None, Argument(help="A club's id, or its start: print a new owner link for it.")
    ] = None,
    database: Database = None,
    public_url: PublicUrl = None,
    as_json: AsJson = False,
) -> None:
    """List the clubs, or get a new owner link for one."""
    if club is not None:
        print_link("owner_link", run(database, partial(_link_for, club, public_url)), as_json)
    elif as_json:
        print(json.dumps(run(database, _listed)))
    else:
        for row in (rows := run(database, _listed)):
            print(f"{row['id']}  {row['name']} (games: {row['games']})")
        print("For a new owner link: turtleking clubs ID" if rows else "No clubs yet.")


async def _link_for(start: str, public_url: str | None, tx: Transaction) -> str:
    found = [club for club in await _named(tx) if club.look.startswith(start)]
    return await owner_link(tx, the_one(found, "club", start), public_url)


async def owner_link(tx: Transaction, club: Club, public_url: str | None) -> str:
    await links.make(tx, club, Role.OWNER, secret := new_secret())
    return f"{await address_of(tx, public_url)}/c/{club.look}/join#{secret}"


async def _named(tx: Transaction) -> list[Club]:
    return [club for club in (await tx.find(Club, ("used_at",), erase_at=None))[::-1] if club.name]


async def _listed(tx: Transaction) -> list[dict[str, object]]:
    counts = await history.count(tx)
    return [{"id": x.look, "name": x.name, "games": counts[x.id]} for x in await _named(tx)]
