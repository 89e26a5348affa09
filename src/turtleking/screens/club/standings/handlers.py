"""A club's page, with its standings and its line of kings."""

from turtleking.access.rights import Right
from turtleking.clubs import seasons
from turtleking.clubs.history import ClubHistory, history_of
from turtleking.games.stored_game import IDLE_SECONDS
from turtleking.screens import forms
from turtleking.screens.club.standings.picture import draw_picture
from turtleking.screens.frame.parts.period import period_of
from turtleking.screens.request import Request, Response
from turtleking.store import Between, Club, Grant, grant_id

_KINGS_IN_PICTURE = 5
_REIGNS_PER_PAGE = 200


async def club_page(request: Request, club: Club) -> Response:
    tx, history = request.tx, await history_of(request.tx, club)
    period = await period_of(request, club)
    season = None if period.query else _season(request, history)
    where = {"date": Between(*season)} if season else period.where
    standings = history.standings_for(where) if season or period.query else history.standings
    live = (x for x in history.played if not x.over and x.row.touched > tx.now - IDLE_SECONDS)
    may_say_who = Right.MEMBER in request.may and club.name and not request.site.on_phone
    grant = await tx.get(Grant, grant_id(await tx.user(), club.id)) if may_say_who else None
    return request.club_page(
        "club/standings/club.html",
        club,
        history=history,
        period=period,
        season=season,
        standings=standings,
        in_play=sorted(live, key=lambda game: -game.row.touched),
        last=next((x for x in reversed(history.played) if x.over and not x.only_result), None),
        asks_who=grant is not None and grant.person not in history.roster.by_id,
    )


async def kings(request: Request, club: Club) -> Response:
    history = await history_of(request.tx, club)
    reigns, older = request.paged(history.standings.reigns[::-1], _REIGNS_PER_PAGE)
    return request.club_page("club/standings/kings.html", club, reigns=reigns, older=older)


async def picture(request: Request, club: Club) -> Response:
    """What a chat shows beside the link."""
    reigns = (await history_of(request.tx, club)).standings.reigns
    latest = {reign.king.id: reign.king.turtle.look for reign in reversed(reigns)}
    looks = tuple(latest.values())[:_KINGS_IN_PICTURE]
    return Response(await request.db.in_thread(lambda: draw_picture(looks)), media_type="image/png")


def _season(request: Request, history: ClubHistory) -> seasons.Season | None:
    """None is all time. A named club opens on its latest season that has begun and has a game."""
    asked = request.text("season", "latest" if history.club.name else "all")
    if asked == "all" or not history.seasons:
        return None
    if asked != "latest" and (day := forms.day(request, "season")):
        return seasons.season_of(history.club, day)
    today = forms.today(request)
    return next((each for each in history.seasons if each.first <= today), history.seasons[-1])
