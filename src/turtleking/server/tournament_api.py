"""The JSON API of tournaments. See docs/api.md."""

from typing import Any

from fastapi import APIRouter, Request, Response

from turtleking.access.rights import Right
from turtleking.games.stored_game import local_day
from turtleking.rules.tournament.sizes import USUAL_RULES
from turtleking.screens.route import Rate
from turtleking.screens.tournament.naming import usual_name
from turtleking.server import bodies
from turtleking.server.caller import Caller, json_response
from turtleking.server.description import StartedTournament, Tournament, operation
from turtleking.store import Transaction
from turtleking.store.keys import key_of, new_secret
from turtleking.tournaments import rounds, starting, storage
from turtleking.tournaments.stored_tournament import StoredTournament

router = APIRouter()


@router.post(
    "/api/tournaments",
    status_code=201,
    response_model=StartedTournament,
    **operation(401, 403, 404, 413, takes="NewTournament", token_is_optional=True),
)
async def start_tournament(request: Request) -> Response:
    """Start a tournament, and seat its first heat. Its keeper token is given this once."""
    caller, token = Caller(request, Rate.NEW_TOURNAMENTS), new_secret()
    body = bodies.parse(bodies.NewTournament, await caller.body())
    agreed = USUAL_RULES.changed(body.rules.model_dump(exclude_unset=True))

    async def start(tx: Transaction) -> StoredTournament:
        club = await caller.club_to_play_in(tx, body.club, key_of(token))
        name = usual_name(local_day(tx.now), club.language or "en")
        return await starting.from_names(tx, club, body.players, agreed, body.heats, name)

    stored = await caller.run(start, lock=body.club or "")
    data = _fields(stored) | {"keeper_token": token}
    return json_response(data, 201, f"/api/tournaments/{stored.id}")


@router.get("/api/tournaments/{id}", response_model=Tournament, **operation(404))
async def read_tournament(id: str, request: Request) -> Response:
    """The Tournament. Knowing the id is the right to watch."""
    stored = await Caller(request).run(lambda tx: storage.get(tx, id), lock=id)
    return json_response(_fields(stored))


@router.post(
    "/api/tournaments/{id}/rounds",
    status_code=201,
    response_model=Tournament,
    **operation(401, 403, 404, 413, takes="NewRound", repeat=Tournament),
)
async def seat_round(id: str, request: Request) -> Response:
    """Seat a round. If it is seated already, the answer is 200 and nothing changes."""
    raw = await (caller := Caller(request)).body()

    async def seat(tx: Transaction) -> tuple[StoredTournament, int]:
        await caller.require(tx, Right.KEEP, (before := await storage.get(tx, id)).table)
        after = await rounds.begin(tx, id, bodies.parse(bodies.NewRound, raw).number)
        return after, 200 if after.row.rounds == before.row.rounds else 201

    stored, status = await caller.run(seat, lock=id)
    return json_response(_fields(stored), status)


def _fields(stored: StoredTournament) -> dict[str, Any]:
    names = {id: entrant.name for id, entrant in stored.entrants.items()}
    return {
        "id": stored.id,
        "rounds": [
            {
                "number": number,
                "final": each.is_final,
                "tables": [
                    {"game": table.game, "players": [names[id] for id in table.entrants]}
                    for table in each.tables
                    if table.game in stored.games
                ],
            }
            for number, each in enumerate(stored.row.rounds, 1)
        ],
        "standings": [
            {"name": names[id], "rank": rank, "crowns": points.crowns, "beaten": points.beaten}
            for id, rank, points, _ in stored.standings
        ],
        "champion": stored.champion and stored.champion.name,
    }
