"""A club and its phones, through the screens and without a browser."""

import re

from tests.stored_games import Visitor, get, history_of, run, words
from turtleking.rules import RecordDeal
from turtleking.store.keys import key_of, new_secret


def game_in(page):
    return re.search(r'data-game="([\w-]+)"', page.body)[1]


def link_in(page, kind):
    return re.search(rf'id="{kind}-link" data-share="(.*?)"', page.body)[1]


class Family:
    """The phone `owner` founds the club, and `member` joins it."""

    def __init__(self, db, clock):
        self.db, self.clock = db, clock

    def phone(self, name, language="en"):
        return Visitor(self.db, name, language)

    async def found(self, name="Sommerhuset", **form):
        page = await self.phone("owner").post("/clubs/new", club_name=name, **form)
        self.links = {kind: link_in(page, kind) for kind in ("look", "join")}
        self.id = self.links["look"].rpartition("/")[2]
        await self.post("member", "/join", link=self.links["join"])
        return self

    async def post(self, phone, path, **form):
        self.clock.now += 1
        return await self.phone(phone).post(self.address(path), **form)

    async def sees(self, phone, path=""):
        return words(await self.phone(phone).get(self.address(path)))

    def address(self, path):
        """What is not a game's or a phone's own is under the club."""
        is_whole = re.match(r"/(g|c|clubs|new|result|files|phones|bring|more)([/?]|$)", path)
        return path if is_whole else f"/c/{self.id}{path}"

    async def start(self, names="Anna Bo Carl", phone="member", **form):
        form = {"name": names.split(), "limit": 2, "club": self.id, "id": new_secret()} | form
        return game_in(await self.post(phone, "/new", **form))

    async def play(self, names="Anna Bo Carl", phone="member", **form):
        """The first is king, and the rest are placed in their order."""
        stored = await get(self.db, await self.start(names, phone, **form))
        losses = [RecordDeal(each.id, "showdown") for each in stored.sheet.players[:0:-1]]
        return (await run(self.db, stored, *losses, key=key_of(phone))).id

    async def enter(self, names="Anna Bo", date="2026-10-17", phone="member", **form):
        form = {"name": names.split(), "king": names.split()[0], "club": self.id} | form
        return game_in(await self.post(phone, "/result", date=date, **form))

    async def history(self):
        return await history_of(self.db, key_of("owner"), self.id)

    async def way_back(self):
        """The link that makes an owner."""
        return link_in(await self.post("owner", "/links", do="way-back"), "owner")

    async def new_phone(self, old, new):
        link = link_in(await self.post(old, "/phones"), "phone")
        return await self.post(new, "/bring", link=link)

    async def edit(self, name, phone="member", **form):
        """On the person's page. `merge` and `part` are names."""
        roster = (await self.history()).roster
        form |= {x: roster.find(form[x]).id for x in ("merge", "part") if x in form}
        return await self.post(phone, await self.person(name), **form)

    async def rating(self, name):
        history = await self.history()
        return history.rating(history.roster.find(name))

    async def own_table(self, phone):
        """Of that phone's hall of fame."""
        return _table(await history_of(self.db, key_of(phone)))

    async def person(self, name):
        """The address of their page."""
        return f"/c/{self.id}/people/{(await self.history()).roster.find(name).id}"

    async def kings(self):
        return [game.king and game.king.name for game in (await self.history()).played]

    async def table(self):
        """Such as `["Anna 1/2"]`: crowns of games."""
        return _table(await self.history())


def _table(history):
    return [f"{each.name} {each.crowns}/{each.games}" for _, each in history.standings.ranked()]
