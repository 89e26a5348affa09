"""A club's list of changes, with who made each and a way to undo it."""

from typing import Any, NamedTuple

from turtleking.clubs import undoing
from turtleking.games.players import roster_of
from turtleking.games.summary import summary_of
from turtleking.screens.request import Request, Response, redirect
from turtleking.store import Change, Club, ClubPerson, Edit, Grant, Played, grant_id

_PER_PAGE = 30


class Listed(NamedTuple):
    """A change, as the list tells it: by its main `edit`, and that edit's first `subject`.

    `games` counts those it changed. A member who has not said who they are is known by `since`.
    """

    change: Change
    edit: Edit
    subject: Any
    games: int
    by: ClubPerson | None
    since: float | None
    is_own: bool


async def changes(request: Request, club: Club) -> Response:
    tx, template = request.tx, "club/changes/club_changes.html"
    latest = await tx.find(
        Change, ("at", "revision"), request.skipped + _PER_PAGE + 1, club=club.id
    )
    shown, older = request.paged(latest, _PER_PAGE)
    listed = [await _listed(request, club, change) for change in shown]
    people = (await roster_of(tx, club)).by_id
    return request.club_page(template, club, listed=listed, people=people, older=older)


async def undo(request: Request, club: Club) -> Response:
    await undoing.undo(request.tx, await undoing.with_id(request.tx, request.text("change")))
    return redirect(f"/c/{club.look}/changes")


async def _listed(request: Request, club: Club, change: Change) -> Listed:
    tx, roster = request.tx, await roster_of(request.tx, club)
    to_games = [edit for edit in change.edits if edit.kind in ("games", "results")]
    edit = next((x for x in to_games if x.before is None), None) or (to_games or change.edits)[-1]
    subject = await undoing.edited(tx, club, edit, edit.ids[0])
    if isinstance(subject, Played):  # One that has left the club is no longer the members' to see.
        subject = summary_of(subject, roster) if subject.club == club.id else None
    grant = await tx.get(Grant, grant_id(change.user, club.id))
    by = roster.counted_as_id(change.person or (grant.person if grant else None))
    count = sum(len(x.ids) for x in to_games if (x.before is None) == (edit.before is None))
    since = grant.since if grant else None
    return Listed(change, edit, subject, count, by, since, change.user == await tx.user())
