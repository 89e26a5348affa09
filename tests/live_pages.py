"""What the sockets of several phones are sent, with no server. They share a cache."""

import json
from functools import partial

from turtleking.screens.play.finish.score import with_score
from turtleking.screens.play.game import live
from turtleking.screens.render_cache import RenderCache
from turtleking.screens.request import Request
from turtleking.screens.route import rights_to
from turtleking.store.keys import key_of
from turtleking.tables.addresses import shown_at


class Sockets:
    def __init__(self, db):
        self.db, self.cache, self.pages = db, RenderCache(), {}

    async def news(self, address, phone="host", view=""):
        """The whole page at first, and then updates."""
        shown = await self.db.run(partial(shown_at, address=address))
        may = await self.db.run(partial(rights_to, shown), key_of(phone))
        request = Request(self.db, "GET", "", phone, may=may, cache_of=self.cache.at)
        request = await with_score(request, shown)
        old, new = self.pages.get((phone, view)), live.without_frame(request, shown, view)
        self.pages[phone, view] = new
        return new.update_from(old) if old else new.html

    async def changed(self, address, phone="host", view=""):
        """The ids of the regions that are sent."""
        steps = json.loads(await self.news(address, phone, view))["steps"]
        return {step[1] for step in steps if step[0] == "replace"}
