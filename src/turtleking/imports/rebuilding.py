"""Works a tournament out from its games, for a backup from a phone, which has only those."""

from collections.abc import Mapping

from turtleking.formats.tournament import Entrant, Round, SavedTournament, Seats
from turtleking.games.stored_game import StoredGame
from turtleking.rules.names import name_key
from turtleking.rules.tournament.sizes import usual_heats
from turtleking.store.keys import new_id


def rebuilt(tournament_id: str, games: Mapping[tuple[int, int], StoredGame]) -> SavedTournament:
    """`games` go by round and table. It lacks the cut, and those who never got a seat."""
    last, entrants, ids = games[max(games)], list[Entrant](), dict[str, int]()
    is_final = bool(last.row.tournament and last.row.tournament.is_final)

    def seats(game: StoredGame | None) -> Seats:
        if game is None:
            return Seats(new_id(), ())
        start, seated = game.game.start, {}
        for player, name in enumerate(start.names, 1):
            if name_key(name) not in ids:
                ids[name_key(name)] = id = len(entrants) + 1
                bot = dict(enumerate(start.bots, 1)).get(player)
                entrants.append(Entrant(id, name, game.turtles[player], bot))
            seated[player] = ids[name_key(name)]
        for each in (x for x in game.sheet.players if x.id in seated):  # A sheet may rename them.
            ids.setdefault(name_key(each.name), seated[each.id])
        return Seats(game.id, tuple(seated.values()))

    rounds, count = [], max(games)[0]
    for number in range(1, count + 1):
        tables = range(1, max((at for round, at in games if round == number), default=0) + 1)
        played = tuple(seats(games.get((number, at))) for at in tables)
        rounds.append(Round(played, is_final and number == count))
    heats = [each for each in rounds if not each.is_final] or rounds
    return SavedTournament(
        id=tournament_id,
        club=last.row.club,
        name=last.row.group or str(last.row.date),
        date=last.row.date,
        heats=len(heats) if is_final else max(count, usual_heats(len(entrants))),
        rules=last.game.start.rules,
        entrants=tuple(entrants),
        rounds=tuple(rounds),
        present=tuple(id for table in heats[-1].tables for id in table.entrants),
    )
