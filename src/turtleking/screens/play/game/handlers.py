"""A game's own address. It shows the lobby, the sheet, the dealt game, the crowning or a result."""

from turtleking.clubs.history import summaries
from turtleking.screens.party.tv.screen import is_stage_now
from turtleking.screens.play.finish.score import score_to_tell, with_score
from turtleking.screens.play.game import live
from turtleking.screens.request import Request, Response, redirect
from turtleking.store import Pairing, Played
from turtleking.tables.addresses import Shown


async def play(request: Request, shown: Shown | Played) -> Response:
    if isinstance(shown, Played):
        (game,) = await summaries(request.tx, [shown])
        score = score_to_tell(await with_score(request, shown), game.person_ids, is_tv=False)
        return await request.played_page("club/results/result.html", shown, score=score)
    if isinstance(shown, Pairing):
        return redirect(f"/g/{shown.id}/pair")
    # Someone with no phone may ask the stage for a look at their cards.
    if await is_stage_now(request, shown) and "peek" not in request.fields:
        return redirect(f"/g/{shown.id}/stage")
    return await live.page(request, shown, "")


async def whole_sheet(request: Request, shown: Shown) -> Response:
    return await live.page(request, shown, "/sheet")
