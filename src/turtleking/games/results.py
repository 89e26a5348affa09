"""Results without deals."""

from datetime import date, timedelta
from typing import Any

from turtleking.games import players
from turtleking.games.erasing import all_played
from turtleking.games.summary import summary_of
from turtleking.rules.errors import Malformed, Refusal, translatable
from turtleking.rules.game_result import GameResult
from turtleking.store import Club, Played, Result, Transaction


class MaybeTwice(Refusal):
    code = "maybe_twice"
    text = translatable("There is already a game of that date with these players and this king.")


def check_date(day: date, today: date) -> None:
    """For where nobody can be asked about it. Elsewhere on earth it may be tomorrow already."""
    if day - today > timedelta(days=1):
        raise Malformed(translatable("The date can be tomorrow at the latest."))


async def enter(
    tx: Transaction, club: Club, result_id: str, result: GameResult, **fields: Any
) -> Result:
    club = await players.add_to(tx, club)
    people = await players.linked(tx, club, fields.get("people", {}), dict.fromkeys(result.players))
    fields = {"order": tx.now} | fields | {"id": result_id, "club": club.id, "people": people}
    user = await tx.user()
    return tx.add(Result(result=result, added_by=user, added_at=tx.now, touched=tx.now, **fields))


async def check_is_new(tx: Transaction, club: Club, entered: Result) -> None:
    """Two members may enter the same napkin, or one may enter a game that has its sheet."""
    roster = await players.roster_of(tx, club)

    def facts(row: Played) -> tuple[object, ...]:
        game = summary_of(row, roster)
        return game.king and game.king.name, sorted(player.name for player in game.players)

    that_day = await all_played(tx, club=club.id, date=entered.date, erase_at=None)
    others = [facts(row) for row in that_day if row.id != entered.id]
    if facts(entered) in others and not entered.is_another:
        raise MaybeTwice
