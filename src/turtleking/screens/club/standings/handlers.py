"""A club's page, with its standings and its line of kings."""

from turtleking.access.rights import Right
from turtleking.clubs import history, seasons
from turtleking.clubs.checkpoints import totals_of
from turtleking.clubs.totals import Period, Totals, recount
from turtleking.games.stored_game import IDLE_SECONDS
from turtleking.games.summary import Summary
from turtleking.screens import forms
from turtleking.screens.club.standings.picture import draw_picture
from turtleking.screens.frame.parts.period import period_of
from turtleking.screens.request import Request, Response
from turtleking.store import Between, Club, GameRow, Grant, Transaction, grant_id, long_work

_KINGS_IN_PICTURE = 5
_REIGNS_PER_PAGE = 200
_IN_PLAY = 3


async def club_page(request: Request, club: Club) -> Response:
    tx, is_member = request.tx, Right.MEMBER in request.may
    totals = await totals_of(tx, club)
    period = await period_of(request, club, totals)
    season = None if period.query else _season(request, totals)
    shown = await totals_of(tx, club, Period(*season) if season else period.chosen)
    may_say_who = is_member and club.name and not request.site.on_phone
    grant = await tx.get(Grant, grant_id(await tx.user(), club.id)) if may_say_who else None
    finished = {"club": club.id, "over": True, "erase_at": None}
    last = await tx.find(GameRow, ("date", "order"), 1, **finished) if is_member else []
    return request.club_page(
        "club/standings/club.html",
        club,
        totals=totals,
        period=period,
        season=season,
        standings=shown.standings,
        in_play=await _in_play(tx, club) if club.name else [],
        last=last[0] if last else None,
        asks_who=grant is not None and grant.person not in totals.roster.by_id,
    )


async def kings(request: Request, club: Club) -> Response:
    """Only the latest reigns are kept, so the pages after the first are counted."""
    totals, end = await totals_of(request.tx, club), request.skipped + _REIGNS_PER_PAGE
    if request.skipped and totals.standings.earlier_reigns and end > len(totals.standings.reigns):
        totals = recount(club, totals.roster, await history.every_game(request.tx, club))
    reigns = totals.standings.reigns[::-1][request.skipped : end]
    older = end if end < totals.standings.reign_count else None
    return request.club_page("club/standings/kings.html", club, reigns=reigns, older=older)


async def picture(request: Request, club: Club) -> Response:
    """What a chat shows beside the link."""
    long_work.begin()
    reigns = (await totals_of(request.tx, club)).standings.reigns
    latest = {reign.king.id: reign.king.turtle.look for reign in reversed(reigns)}
    looks = tuple(latest.values())[:_KINGS_IN_PICTURE]
    return Response(draw_picture(looks), media_type="image/png")


async def _in_play(tx: Transaction, club: Club) -> list[Summary]:
    where = {"over": False, "erase_at": None, "touched": Between(least=tx.now - IDLE_SECONDS)}
    rows = await tx.find(GameRow, ("touched",), _IN_PLAY, club=club.id, **where)
    return await history.summaries(tx, await history.counted(tx, club, rows))


def _season(request: Request, totals: Totals) -> seasons.Season | None:
    """None is all time. A named club opens on its latest season that has begun and has a game."""
    asked = request.text("season", "latest" if totals.club.name else "all")
    if asked == "all" or not totals.seasons:
        return None
    if asked != "latest" and (day := forms.day(request, "season")):
        return seasons.season_of(totals.club, day)
    today = forms.today(request)
    return next((each for each in totals.seasons if each.first <= today), totals.seasons[-1])
