"""`turtleking games`"""

import json
from datetime import UTC, datetime
from typing import Annotated, Any, TypeVar

from typer import Argument, BadParameter, Option

from turtleking.access import links
from turtleking.cli.database import Database, run
from turtleking.cli.serve import PublicUrl
from turtleking.cli.terminal import AsJson, print_qr
from turtleking.clubs import history, listing, phones
from turtleking.games.erasing import all_played
from turtleking.games.summary import Summary
from turtleking.rules import Refusal
from turtleking.store import (
    Between,
    Club,
    GameRow,
    Installation,
    Played,
    Role,
    Tournament,
    Transaction,
    User,
)
from turtleking.store.keys import new_secret
from turtleking.tables.addresses import place_at

T = TypeVar("T")


def games(
    game: Annotated[
        str | None,
        Argument(
            help="A game's or a tournament's id, or its start: print a new keeper link for it."
        ),
    ] = None,
    everything: Annotated[
        bool, Option("--all", help="Make the link bring all that this game's keeper has.")
    ] = False,
    database: Database = None,
    public_url: PublicUrl = None,
    as_json: AsJson = False,
) -> None:
    """List the stored games, or get a new keeper link for one."""
    if everything and game is None:
        raise BadParameter("--all needs one of the keeper's games.")
    if game is None:
        _print_list(*run(database, _all), as_json)
    else:
        link = run(database, lambda tx: _keeper_link(tx, game, everything, public_url))
        print_link("keeper_link", link, as_json)


def print_link(kind: str, link: str, as_json: bool) -> None:
    print(json.dumps({kind: link}) if as_json else link)
    if not as_json and "//127." not in link and "//localhost" not in link:
        print_qr(link)


async def address_of(tx: Transaction, public_url: str | None) -> str:
    return public_url or (await tx.get(Installation, Installation.id) or Installation()).address


def the_one(found: list[T], kind: str, start: str) -> T:
    if len(found) != 1:
        how_many = f"Several {kind}s have" if found else f"No {kind} has"
        raise Refusal(f"{how_many} an id that starts with {start!r}. See `turtleking {kind}s`.")
    return found[0]


async def every_game(tx: Transaction) -> list[Played]:
    """And every result, but for those that are deleted."""
    deleted = {club.id for club in await tx.find(Club, erase_at=Between())}
    return [row for row in await all_played(tx, erase_at=None) if row.club not in deleted]


async def find_game(tx: Transaction, start: str) -> Played:
    return the_one([row for row in await every_game(tx) if row.id.startswith(start)], "game", start)


async def _all(tx: Transaction) -> tuple[list[Summary], list[Summary]]:
    """The games, and a line for each tournament."""
    rows = sorted(await every_game(tx), key=lambda row: (-row.touched, row.id))
    return await history.summaries(tx, rows), await listing.lines_of(tx, await _tournaments(tx))


async def _tournaments(tx: Transaction) -> list[Tournament]:
    clubs = await tx.count(Club, "id", erase_at=None)
    return [each for each in await tx.find(Tournament, ("date",)) if each.club in clubs]


async def _keeper_link(tx: Transaction, start: str, everything: bool, url: str | None) -> str:
    found: list[Played | Tournament] = [*await every_game(tx), *await _tournaments(tx)]
    row = the_one([each for each in found if each.id.startswith(start)], "game", start)
    address = await address_of(tx, url)
    if not everything:
        table = (await place_at(tx, row.id)).table
        await links.make(tx, table, Role.HOST, secret := new_secret())
        return f"{address}/g/{row.id}/keep#{secret}"
    keeper = row.added_by if isinstance(row, Played) else (await place_at(tx, row.id)).table.host
    if (user := await tx.get(User, keeper)) is None:
        raise Refusal("That game has no keeper but its club. See `turtleking clubs`.")
    return f"{address}/bring#{await phones.new_link(tx, user, is_only=False)}"


def _print_list(summaries: list[Summary], tournaments: list[Summary], as_json: bool) -> None:
    if as_json:
        print(json.dumps([_as_data(game) for game in summaries]))
        return
    for game in summaries:
        stands = "stopped early" if game.over else f"at deal {game.deals + 1}"
        stands = f"king: {game.king.name}" if game.king else stands
        names = ", ".join(player.name for player in game.players)
        print(f"{game.id}  {game.row.date}  {names} ({stands}){_where(game)}")
    for line in tournaments:
        if whole := line.whole:
            stands = f"champion: {line.king.name}" if line.king else "no champion"
            about = f"{whole.name}, a tournament of {whole.people} people ({stands})"
            print(f"{whole.id}  {line.row.date}  {about}")
    print("For a new keeper link: turtleking games ID" if summaries else "No games yet.")


def _where(game: Summary) -> str:
    if not (isinstance(game.row, GameRow) and (where := game.row.tournament)):
        return ""
    table = "the final" if where.is_final else f"heat {where.round}, table {where.table}"
    return f", {table} of tournament {where.id}"


def _as_data(game: Summary) -> dict[str, Any]:
    played = datetime.fromtimestamp(game.row.touched, UTC).astimezone()
    where = game.row.tournament if isinstance(game.row, GameRow) else None
    return {
        "id": game.id,
        "date": str(game.row.date),
        "played": played.isoformat(timespec="seconds"),
        "players": [player.name for player in game.players],
        "deals": game.deals,
        "over": game.over,
        "king": game.king and game.king.name,
        "tournament": where
        and {"id": where.id, "round": where.round, "table": where.table, "final": where.is_final},
    }


def so_many(count: int) -> str:
    return "1 game" if count == 1 else f"{count} games"
