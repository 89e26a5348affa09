"""A tournament's games are filed together, and its record follows them."""

from itertools import count

from turtleking.formats.tournament import game_ids
from turtleking.rules.names import LONGEST_NAME, name_key
from turtleking.store import GameRow, Played, Query, Table, Tournament, Transaction, long_work


def tournament_of(row: Played) -> str | None:
    return row.tournament.id if isinstance(row, GameRow) and row.tournament else None


async def together_with(tx: Transaction, row: Played) -> list[Played]:
    """All its tournament's games in its club, deleted ones too. Any other game comes alone."""
    if (tournament_id := tournament_of(row)) is None:
        return [row]
    rows = await games_in(tx, row.club, tournament_id)
    long_work.begin(len(rows) > long_work.MOST_GAMES)
    return list(rows)


async def games_in(tx: Transaction, club_id: str, tournament_id: str) -> list[GameRow]:
    """They are found without the record, which a phone does not have."""
    tables = await tx.count(GameRow, "tournament", club=club_id)
    its = {each for each in tables if each and each.id == tournament_id}
    return await tx.find(GameRow, club=club_id, tournament=its)


async def follow_games(tx: Transaction, tournament_id: str) -> None:
    """It gets the name, date and club that all its games have. A phone sends them one by one."""
    if (row := await tx.get(Tournament, tournament_id)) is None:
        return
    games = await tx.find(GameRow, id=game_ids(row.rounds), erase_at=None)
    for own, theirs in (("name", "group"), ("date", "date"), ("club", "club")):
        values = {getattr(game, theirs) for game in games}
        if len(values) == 1 and (value := values.pop()) not in (None, getattr(row, own)):
            row = await move(tx, row, value) if own == "club" else tx.update(row, **{own: value})


async def move(tx: Transaction, row: Tournament, club_id: str) -> Tournament:
    """After its games have come to that club."""
    if lobby := await tx.get(Table, row.id):
        tx.update(lobby, club=club_id)
    return await keep_apart(tx, tx.update(row, club=club_id))


async def keep_apart(tx: Transaction, row: Tournament) -> Tournament:
    """One that comes to a club gets a number if a tournament that was there has its name."""
    (there,) = await tx.db.store.find([Query(Tournament, {"club": row.club})])
    taken = {name_key(each.name) for each in there if each.id != row.id}
    if name_key(row.name) not in taken:
        return row
    names = (f"{row.name[: LONGEST_NAME - 6]} ({number})" for number in count(2))
    name = next(each for each in names if name_key(each) not in taken)
    for game in await tx.find(GameRow, id=game_ids(row.rounds), group=row.name):
        tx.update(game, group=name)
    return tx.update(row, name=name)
