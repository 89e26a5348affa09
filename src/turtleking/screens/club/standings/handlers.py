"""A club's page, with its standings, its champions and its line of kings."""

from contextlib import suppress
from datetime import timedelta
from functools import partial

from turtleking.access.rights import Right
from turtleking.clubs import clubs, groups, history, listing, scores
from turtleking.clubs.checkpoints import totals_of
from turtleking.clubs.totals import recount
from turtleking.formats.codec import wrong_value
from turtleking.games.filing import clean_group
from turtleking.games.stored_game import IDLE_SECONDS, local_day
from turtleking.games.summary import Summary
from turtleking.rules import Refusal
from turtleking.screens import forms
from turtleking.screens.club.standings.picture import draw_picture
from turtleking.screens.club.standings.tabs import Tab, tabs_of
from turtleking.screens.request import Request, Response, redirect
from turtleking.store import (
    Between,
    Club,
    GameRow,
    Grant,
    Tournament,
    Transaction,
    grant_id,
    long_work,
)

_PEOPLE_IN_PICTURE = 5
_REIGNS_PER_PAGE = 200
_IN_PLAY = 3


async def club_page(request: Request, club: Club) -> Response:
    tx, is_member, today = request.tx, Right.MEMBER in request.may, forms.today(request)
    totals = await totals_of(tx, club)
    tabs = await tabs_of(request, totals)
    shown = await totals_of(tx, club, period := tabs.chosen.period(totals))
    may_say_who = is_member and club.name and not request.site.on_phone
    grant = await tx.get(Grant, grant_id(await tx.user(), club.id)) if may_say_who else None
    finished = {"club": club.id, "over": True, "erase_at": None, "tournament": None}
    finished |= {"group": set(period.group)} if period.group else {}
    last = await tx.find(GameRow, ("date", "order"), 1, **finished) if is_member else []
    if is_member and club.name and not club.language:
        with suppress(Refusal):  # If the storage is full, the standings are still shown.
            await tx.db.run(partial(_give_language, request, club.id), request.key)
    ranked, lead = tabs.chosen.order(totals, shown)
    tournament = totals.tournament(tabs.chosen.whole_group)
    # Its id is the right to watch, which the link to look does not give.
    stored = await tx.get(Tournament, tournament.id) if tournament and is_member else None
    return request.club_page(
        "club/standings/club.html",
        club,
        totals=totals,
        tabs=tabs,
        shown=shown,
        ranked=ranked,
        lead=lead,
        is_tournament=tournament is not None,
        tournament_id=stored.id if stored and stored.club == club.id else None,
        is_decided=tabs.chosen.is_decided(totals, today),
        champions=scores.champions(totals, today),
        in_play=await _in_play(tx, club) if club.name else [],
        last=last[0] if last else None,
        may_name_days=last and len(await groups.evenings_in_a_row(tx, last[0])) > 1,
        asks_who=grant is not None and grant.person not in totals.roster.by_id,
    )


async def close_group(request: Request, club: Club) -> Response:
    """Closing it crowns its champion. With `reopen`, that is undone."""
    if not (group := clean_group(request.text("group"))) or not club.revision:
        raise wrong_value("group")
    await groups.set_closed(request.tx, club, group, is_closed=not request.text("reopen"))
    return redirect(f"/c/{club.look}?{Tab(group).query}")


async def kings(request: Request, club: Club) -> Response:
    """Only the latest reigns are kept, so the pages after the first are counted."""
    totals, end = await totals_of(request.tx, club), request.skipped + _REIGNS_PER_PAGE
    if request.skipped and totals.standings.earlier_reigns and end > len(totals.standings.reigns):
        totals = recount(club, totals.roster, await history.every_game(request.tx, club))
    reigns = totals.standings.reigns[::-1][request.skipped : end]
    older = end if end < totals.standings.reign_count else None
    return request.club_page("club/standings/kings.html", club, reigns=reigns, older=older)


async def champions(request: Request, club: Club) -> Response:
    everyone = scores.champions(await totals_of(request.tx, club), forms.today(request))
    shown, older = request.paged(everyone, _REIGNS_PER_PAGE)
    return request.club_page("club/standings/champions.html", club, champions=shown, older=older)


async def picture(request: Request, club: Club) -> Response:
    """What a chat shows beside the link."""
    long_work.begin()
    totals = await totals_of(request.tx, club)
    tab = (await tabs_of(request, totals)).chosen
    ranked, _ = tab.order(totals, await totals_of(request.tx, club, tab.period(totals)))
    looks = tuple(tally.person.turtle.look for _, tally in ranked[:_PEOPLE_IN_PICTURE])
    leaders = sum(rank == 1 for rank, _ in ranked[:3])
    is_decided = tab.is_decided(totals, forms.today(request))
    return Response(draw_picture(looks, leaders, is_decided), media_type="image/png")


async def _give_language(request: Request, club_id: str, tx: Transaction) -> None:
    """For a club from the API or an earlier release. It gets that of the first member to look."""
    if club := await tx.get(Club, club_id):
        clubs.with_language(tx, club, request.language)


async def _in_play(tx: Transaction, club: Club) -> list[Summary]:
    where = {"over": False, "erase_at": None, "touched": Between(least=tx.now - IDLE_SECONDS)}
    rows = await tx.find(GameRow, ("touched",), _IN_PLAY, club=club.id, tournament=None, **where)
    games = await history.summaries(tx, await history.counted(tx, club, rows))
    lately = Between(least=local_day(tx.now - IDLE_SECONDS) - timedelta(days=1))
    tournaments = await listing.tournaments(tx, _IN_PLAY, club=club.id, date=lately)
    return games + [x for x in tournaments if not x.over and x.row.touched > tx.now - IDLE_SECONDS]
