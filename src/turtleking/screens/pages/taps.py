"""The taps that go through a phone's outbox."""

from turtleking import rules
from turtleking.games.errors import StaleVersion
from turtleking.screens import changes, forms
from turtleking.screens.messages import Response
from turtleking.screens.pages import play
from turtleking.screens.visit import Visit, redirect

_MOST_MISSED = 8


async def record_deal(visit: Visit, game_id: str) -> Response:
    return await _tap(visit, game_id, rules.RecordDeal(*forms.drink(visit)))


async def undo(visit: Visit, game_id: str) -> Response:
    return await _tap(visit, game_id, rules.Undo())


async def redo(visit: Visit, game_id: str) -> Response:
    return await _tap(visit, game_id, rules.Redo())


async def _tap(visit: Visit, game_id: str, command: rules.Command) -> Response:
    try:
        table = await forms.run(visit, game_id, command)
    except StaleVersion as stale:
        table = await visit.games.table(game_id)
        missed = changes.entries(table)[max(0, visit.number("version") - 1) :]
        names = changes.all_names(table.game)
        return visit.game_page("conflict", table, stale, missed=missed[-_MOST_MISSED:], names=names)
    if visit.request.follow and visit.shared:
        # The keeper's socket gets the same, so it is drawn only once.
        return Response(play.update(visit, table, ""))
    return redirect(f"/g/{game_id}")
