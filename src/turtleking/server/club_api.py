"""The JSON API of clubs. See docs/api.md."""

from datetime import date
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from turtleking.access import links
from turtleking.access.rights import Right, allowed
from turtleking.clubs import clubs, history
from turtleking.clubs.checkpoints import totals_of
from turtleking.clubs.standings import Tally
from turtleking.clubs.totals import Totals
from turtleking.formats.codec import load, wrong_value
from turtleking.formats.json_text import to_json
from turtleking.games import results
from turtleking.games.errors import ReusedId
from turtleking.games.filing import clean_group
from turtleking.games.players import roster_of
from turtleking.games.stored_game import local_day
from turtleking.games.summary import Summary
from turtleking.people.roster import Roster
from turtleking.rules.game_result import game_result
from turtleking.rules.names import clean_name, name_key
from turtleking.screens.route import Rate
from turtleking.server import bodies, description
from turtleking.server.caller import Caller, json_response
from turtleking.server.description import operation
from turtleking.store import Club, Result, Role, Transaction, long_work
from turtleking.store.keys import digest, new_secret

GAMES_PER_PAGE = 200

router = APIRouter()


@router.post(
    "/api/clubs",
    status_code=201,
    response_model=description.FoundedClub,
    **operation(403, 413, takes="NewClub"),
)
async def found_club(request: Request) -> Response:
    """Make a club. Its tokens are given this once."""
    caller = Caller(request, Rate.NEW_GAMES)
    body = bodies.parse(bodies.NewClub, await caller.body())
    tokens = {"member_token": new_secret(), "owner_token": new_secret()}

    async def found(tx: Transaction) -> dict[str, Any]:
        club = await clubs.found(tx, clean_name(body.name))
        for role, secret in zip((Role.MEMBER, Role.OWNER), tokens.values(), strict=True):
            await links.make(tx, club, role, secret)
        return _club(Totals(club, Roster()), [], is_member=True)

    data = await caller.run(found)
    return json_response(data | tokens, 201, f"/api/clubs/{data['id']}")


@router.get(
    "/api/clubs/{id}", response_model=description.Club, **operation(404, token_is_optional=True)
)
async def read_club(id: str, request: Request, skip: Annotated[int, Query(ge=0)] = 0) -> Response:
    """The Club. Knowing the id is the right to look. `skip` leaves out the newest games."""
    return json_response(await _club_at(Caller(request), id, skip))


@router.post(
    "/api/clubs/{id}/results",
    status_code=201,
    response_model=description.Club,
    **operation(401, 403, 404, 413, takes="NewResult", repeat=description.Club),
)
async def enter_result(id: str, request: Request) -> Response:
    """Enter a night of which only the result is known."""
    raw = await (caller := Caller(request, Rate.NEW_GAMES)).body()

    async def enter(tx: Transaction) -> tuple[str, bool]:
        club = await clubs.at_address(tx, id)
        await caller.require(tx, Right.MEMBER, club)
        return club.id, await _enter_once(tx, club, bodies.parse(bodies.NewResult, raw))

    club_id, is_new = await caller.run(enter, lock=id)
    return json_response(await _club_at(caller, club_id), 201 if is_new else 200)


async def _club_at(caller: Caller, address: str, skip: int = 0) -> dict[str, Any]:
    caller.services.helpers.offer()
    read = partial(caller.services.db.run, partial(_read, address, skip), caller.key)
    return await long_work.run(read, in_turn=True)


async def _read(address: str, skip: int, tx: Transaction) -> dict[str, Any]:
    tx.has_token = True
    club = await clubs.at_address(tx, address)
    totals, is_member = await totals_of(tx, club), Right.MEMBER in await allowed(tx, club)
    games = await history.page(tx, club, skip, GAMES_PER_PAGE) if skip < totals.games else []
    return _club(totals, games, is_member, skip)


async def _enter_once(tx: Transaction, club: Club, body: bodies.NewResult) -> bool:
    if [] in (body.totals, body.places):
        raise wrong_value("totals" if body.totals == [] else "places")
    day, group = _day(body.date, tx.now), clean_group(body.group)
    # The origin is a secret, so the link to look does not give the result's id.
    result_id, names = digest(club.id, club.origin, body.id), [body.king, *body.players]
    # With no places, the fingerprint is the one that earlier releases stored.
    rest = to_json([body.date, group, body.totals, body.limit, *(body.places or ())])
    fingerprint = digest(rest, *map(name_key, names))
    if earlier := await tx.get(Result, result_id):
        if earlier.fingerprint not in ("", fingerprint):  # One from an older release has none.
            raise ReusedId
        return False
    king, *players = (await roster_of(tx, club)).spelled(names)
    result = game_result(players, king, body.totals or (), body.limit, body.places or ())
    await results.enter(tx, club, result_id, result, fingerprint=fingerprint, date=day, group=group)
    return True


def _day(text: str, now: float) -> date:
    day = load(date, text, "date")
    if text != day.isoformat():
        raise wrong_value("date")
    results.check_date(day, local_day(now))
    return day


def _club(totals: Totals, games: list[Summary], is_member: bool, skip: int = 0) -> dict[str, Any]:
    end, club = skip + GAMES_PER_PAGE, totals.club
    return {
        "id": club.look,
        "name": club.name,
        "people": [_person(totals, *each) for each in totals.standings.ranked(totals.people)],
        "games": [_game(game, is_member) for game in games],
        "next": f"/api/clubs/{club.look}?skip={end}" if end < totals.games else None,
    }


def _person(totals: Totals, rank: int, tally: Tally) -> dict[str, Any]:
    person = tally.person
    figures = ("games", "crowns", "streak", "best_streak", "average_place", "shouts_per_deal")
    known = {"id": person.id, "name": person.name, "turtle": person.turtle.look}
    standing = {"rank": rank, "beaten": tally.beaten or 0.0, "rating": totals.rating(person)}
    return known | standing | {x: getattr(tally, x) for x in figures}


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
