"""Draws an import's plan."""

from collections.abc import Iterable
from typing import Any

from turtleking.access.rights import Right, allowed
from turtleking.clubs import clubs
from turtleking.formats.codec import dump
from turtleking.formats.json_text import to_json
from turtleking.formats.sheets import BadSheet, Reading
from turtleking.formats.sheets.answers import NUMBERS_IN
from turtleking.games.players import roster_of
from turtleking.imports.plan import Plan, spot
from turtleking.people.roster import Roster
from turtleking.screens.files.preview import form, pictures
from turtleking.screens.files.preview.window import window_of
from turtleking.screens.frame.parts.roster import ClubChoice
from turtleking.screens.request import Request, Response
from turtleking.store import Club
from turtleking.store.keys import new_secret

SHORT = 5000  # Bytes of a file. That is about one evening's sheets.
_GAMES_LISTED = 30


async def page(request: Request, plan: Plan, **context: Any) -> Response:
    tx, window = request.tx, window_of(request, plan)
    club = plan.club if plan.club and plan.club.revision else None
    roster = await roster_of(tx, club) if club else Roster()
    valid = [each for each in plan.found.readings if not each.fault]
    first = request.maybe_number("list" if request.text("list") else "first") or 0
    first = first if 0 <= first < len(valid) else 0
    listed = valid[first : first + _GAMES_LISTED]
    others = [*plan.grids[: window.tab], *plan.grids[window.tab + 1 :]]
    carried = None if context else [to_json(dump(x)) for x in (window.grid, others)]
    moved_from = await tx.get_each(*{(Club, x.row.club) for x in plan.elsewhere.values()})
    suggested = {"replace": plan.is_surely_mended, "delete": False, "move": plan.is_misplaced}
    return request.page(
        "files/preview/preview.html",
        form.limit_problem(request),
        path="/files/preview",
        plan=plan,
        window=window,
        is_whole=bool(request.text("grids")) or not request.text("grid"),
        carried=carried,
        is_large=bool(carried and len(carried[1]) > SHORT),
        club=ClubChoice(club, roster, await clubs.of_user(tx), not plan.choices.club),
        looks=pictures.Looks(roster, plan.players),
        pictures=pictures,
        doubts=list(_doubts(plan)),
        listed=listed,
        pages=(first, _GAMES_LISTED, len(valid)),
        off_screen=_off_screen(request, listed, [x for x in window.readings if x.fault]),
        known={spot(plan.readings[at]) for at in plan.known},
        moved_from=moved_from,
        decided=suggested | form.decisions(request, plan),
        earlier_games=form.earlier_games(plan),
        may_replace=all([Right.REMOVE in await allowed(tx, x.game.row) for x in plan.mended]),
        form_id=request.text("id") or new_secret(),
        spot=spot,
        numbers_in=NUMBERS_IN,
        **context,
    )


def _doubts(plan: Plan) -> Iterable[tuple[int, BadSheet]]:
    """Each with its tab. Those that are asked as questions are not listed too."""
    found = plan.found
    asked = [question.doubt for question in found.questions]
    for tab, doubts in enumerate(found.doubts):
        for doubt in doubts:
            is_date = doubt.cells[0] is found.calendar.in_doubt and not plan.answers.dates
            is_limit = found.better_limit and doubt.values.get("limit") == found.better_limit
            if not (doubt in asked or is_date or is_limit):
                yield tab, doubt


def _off_screen(request: Request, listed: list[Reading], faulty: list[Reading]) -> list[str]:
    """The choices about games that have no field on the page just now."""
    kinds = ("skip", "anyway", "date")
    shown = {f"{kind}-{spot(each)}" for each in listed for kind in kinds}
    shown |= {f"skip-{spot(each)}" for each in faulty}
    chosen = (f"{kind}-{key}" for kind in kinds for key in form.filled(request, kind))
    return [name for name in chosen if name not in shown]
