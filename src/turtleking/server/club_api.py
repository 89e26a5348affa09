"""The JSON API of clubs. See docs/api.md."""

import re
from datetime import date
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from turtleking.access import links
from turtleking.access.rights import Right, allowed
from turtleking.clubs import clubs
from turtleking.clubs.history import ClubHistory, history_of
from turtleking.formats.codec import load, wrong_value
from turtleking.games import results
from turtleking.games.errors import ReusedId
from turtleking.games.filing import clean_group
from turtleking.games.summary import Summary
from turtleking.people.person import Person
from turtleking.rules.game_result import game_result
from turtleking.rules.names import clean_name
from turtleking.screens.route import Rate
from turtleking.server import bodies
from turtleking.server.caller import Caller, WithToken, json_response
from turtleking.server.description import Club, FoundedClub, operation
from turtleking.store import Result, Role, Transaction
from turtleking.store.keys import digest, new_secret

GAMES_PER_PAGE = 200

router = APIRouter()


@router.post(
    "/api/clubs",
    status_code=201,
    response_model=FoundedClub,
    **operation(403, 413, takes="NewClub"),
)
async def found_club(request: Request) -> Response:
    """Make a club. Its tokens are given this once."""
    (caller := Caller(request)).count(Rate.NEW_GAMES)
    body = (await caller.body(bodies.NEW_CLUB))()
    tokens = {"member_token": new_secret(), "owner_token": new_secret()}

    async def found(tx: Transaction) -> ClubHistory:
        club = await clubs.found(tx, clean_name(body.name))
        for role, secret in zip((Role.MEMBER, Role.OWNER), tokens.values(), strict=True):
            await links.make(tx, club, role, secret)
        return await history_of(tx, club)

    data = _club(await caller.run(found), is_member=True)
    return json_response(data | tokens, 201, f"/api/clubs/{data['id']}")


@router.get("/api/clubs/{id}", response_model=Club, **operation(404, token_is_optional=True))
async def read_club(id: str, caller: WithToken, skip: Annotated[int, Query(ge=0)] = 0) -> Response:
    """The Club. Knowing the id is the right to look. `skip` leaves out the newest games."""
    caller.count()

    async def read(tx: Transaction) -> dict[str, Any]:
        club = await clubs.at_address(tx, id)
        return _club(await history_of(tx, club), Right.MEMBER in await allowed(tx, club), skip)

    return json_response(await caller.run(read))


@router.post(
    "/api/clubs/{id}/results",
    status_code=201,
    response_model=Club,
    **operation(401, 403, 404, 413, takes="NewResult", repeat=Club),
)
async def enter_result(id: str, caller: WithToken) -> Response:
    """Enter a night of which only the result is known."""
    caller.count(Rate.NEW_GAMES)
    parse = await caller.body(bodies.NEW_RESULT)

    async def enter(tx: Transaction) -> Response:
        club = await clubs.at_address(tx, id)
        await caller.require(tx, Right.MEMBER, club)
        body = parse()
        # The origin is a secret, so the link to look does not give the result's id.
        result_id, fingerprint = (
            digest(club.id, club.origin, body.id),
            digest(body.model_dump_json()),
        )
        if (earlier := await tx.get(Result, result_id)) is None:
            if body.totals == [] or not re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", body.date):
                raise wrong_value("totals" if body.totals == [] else "date")
            result = game_result(body.players, body.king, body.totals or (), body.limit)
            fields = {"date": load(date, body.date, "date"), "group": clean_group(body.group)}
            await results.enter(tx, club, result_id, result, fingerprint=fingerprint, **fields)
        elif earlier.fingerprint not in ("", fingerprint):
            raise ReusedId
        return json_response(_club(await history_of(tx, club), True), 200 if earlier else 201)

    return await caller.run(enter, lock=id)


def _club(history: ClubHistory, is_member: bool, skip: int = 0) -> dict[str, Any]:
    end, club = skip + GAMES_PER_PAGE, history.club
    people = sorted(history.people, key=lambda x: (history.standings.tally(x).rank, x.name))
    return {
        "id": club.look,
        "name": club.name,
        "people": [_person(history, person) for person in people],
        "games": [_game(game, is_member) for game in history.played[::-1][skip:end]],
        "next": f"/api/clubs/{club.look}?skip={end}" if end < len(history.played) else None,
    }


def _person(history: ClubHistory, person: Person) -> dict[str, Any]:
    tally = history.standings.tally(person)
    figures = ("games", "crowns", "streak", "best_streak", "average_place", "shouts_per_deal")
    known = {"id": person.id, "name": person.name, "turtle": person.turtle.look}
    return known | {"rating": history.rating(person)} | {x: getattr(tally, x) for x in figures}


def _game(game: Summary, is_member: bool) -> dict[str, Any]:
    """A game's id is the right to watch it and to join it, which the link to look does not give."""
    return {
        "id": game.id if is_member else None,
        "date": game.row.date,
        "players": [player.name for player in game.players],
        "king": game.king and game.king.name,
        "over": game.over,
        "deals": game.deals,
        "only_result": game.only_result,
        "note": game.row.note if is_member else None,
    }
