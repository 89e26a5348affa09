"""A short game against two bots, with a coach."""

from turtleking import rules
from turtleking.clubs import clubs
from turtleking.games import starting, storage
from turtleking.rules.dealing.play_mode import Pace, PlayMode
from turtleking.rules.errors import translatable
from turtleking.screens.request import Request, Response, redirect
from turtleking.tables.dealing import next_deal

_LEARNER = translatable("Rookie")
_BOTS = {"Bip": rules.Temper.BOLD, "Zap": rules.Temper.TIMID}
_RULES = rules.HouseRules(limit=3, glass=rules.GlassRule.NORMAL)
_MODE = PlayMode(app_deals=True, app_pours=True, pace=Pace.QUICK, coached=True)


async def start(request: Request) -> Response:
    game = rules.start([request.translate(_LEARNER), *_BOTS], _RULES, _BOTS)
    tx = request.tx
    stored = await starting.start(tx, await clubs.own_or_new(tx), game, mode=_MODE)
    await storage.save(tx, next_deal.deal(stored, request.phone, game.version, tx))
    return redirect(f"/g/{stored.id}")
