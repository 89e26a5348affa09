"""Setting up a game or a rematch."""

from turtleking import rules
from turtleking.games import keeping
from turtleking.games.history import history
from turtleking.games.keys import digest, new_secret
from turtleking.games.state import State
from turtleking.games.table import Table
from turtleking.rules.house_rules import LIMITS
from turtleking.rules.length import usual_deals
from turtleking.rules.names import name_key
from turtleking.screens import forms
from turtleking.screens.messages import Response
from turtleking.screens.visit import Visit, redirect

_RECENT_PLAYERS = 16
_USUAL_TABLE = 4


async def start(visit: Visit) -> Response:
    old = await visit.kept_table(visit.text("rematch")) if visit.text("rematch") else None
    problem = None
    if visit.posted:
        try:
            return redirect(f"/g/{(await _start(visit, old)).id}")
        except rules.Refusal as refusal:
            problem = refusal
    names, agreed = _names(visit), rules.HouseRules()
    if old and not visit.posted:
        sheet = old.game.sheet
        names = [player.name for player in sheet.players if player.status is not rules.Status.LEFT]
        agreed = sheet.rules
    return visit.page(
        "start",
        problem,
        names=names,
        agreed=agreed,
        recent=await _recent_players(visit),
        length=_length(len(names), visit.maybe_number("limit") or agreed.limit),
        form_id=new_secret(),
    )


async def preview(visit: Visit) -> Response:
    return visit.page(
        "start_preview", length=_length(len(_names(visit)), visit.maybe_number("limit"))
    )


async def _start(visit: Visit, old: Table | None) -> Table:
    game = rules.start(_names(visit), rules.HouseRules().changed(forms.house_rules(visit)))
    # The same form sent twice starts one game. The device's secret makes the id unguessable.
    game_id = digest(visit.request.device, visit.text("id") or new_secret(), repr(game.start))
    state = State(hosts=(visit.key,))
    if old:
        return await keeping.rematch(visit.games, old, visit.key, game, state, game_id)
    return await keeping.start(visit.games, game, state, game_id)


def _names(visit: Visit) -> list[str]:
    return [name for name in visit.texts("name") if name.strip()]


def _length(players: int, limit: int | None) -> tuple[int, int] | None:
    players = players if players >= 2 else _USUAL_TABLE
    return (players, usual_deals(players, limit)) if limit and limit in LIMITS else None


async def _recent_players(visit: Visit) -> list[str]:
    recent: dict[str, str] = {}
    for game in (await history(visit.games, visit.key)).games:
        for result in game.results:
            recent.setdefault(name_key(result.name), result.name)
        if len(recent) >= _RECENT_PLAYERS:
            break
    return list(recent.values())[:_RECENT_PLAYERS]
