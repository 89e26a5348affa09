"""Every state of every party screen passes axe and the screen checks, in both themes."""

import pytest

from tests.browser.stills import Still, played, still
from tests.party import REAL_CARDS, game_of
from tests.screens.party.test_asking import answer
from tests.screens.party.test_takeover import host_goes
from turtleking.tables.dealing.scenes import scenes_of

PHONE, TV = (320, 568), (1280, 720)
GUESTS = "Anna Bo Christoffer Dea"
_SET_THEME = """(isLight) => {
  document.documentElement.classList.toggle("light", isLight);
  // axe passes over text that lies on a gradient.
  document.documentElement.style.background = "var(--paper)";
}"""


class Evening:
    """Notes what each screen shows. A screen is a phone's owner and a path: "Anna/menu"."""

    def __init__(self, party):
        self.party, self.screens = party, {}

    async def look(self, state, screens, later=0):
        for screen in screens.split():
            phone, slash, path = screen.partition("/")
            await self.look_at(
                f"{state}: {screen}", phone, f"/g/{self.party.id}{slash}{path}", later
            )

    async def look_at(self, name, phone, path, later=0):
        self.screens[name] = await still(self.party.db, phone, path, later=later)

    async def look_after_scenes(self, state, screens):
        await self.look(state, screens, scenes_of(await self.party.stored()).ends + 0.1)

    def note(self, name, page):
        """For the answer to a form."""
        self.screens[name] = Still(page.body, self.party.db.now())


async def lobby_and_door(evening, party):
    waiting_tv = game_of(await party.phone("TV").get("/tv"))
    await evening.look_at("unpaired: TV/tv", "TV", f"/g/{waiting_tv}/tv")
    await party.open("")
    await evening.look("empty", "Anna TV/tv Anna/stage Bo/join")
    for name in GUESTS.split():
        await party.join(name)
    await party.post("Anna", "door", do="bot")
    await evening.look("lobby", "Anna Bo Watcher TV/tv Anna/stage Anna/lobby Anna/pair")
    await evening.look("lobby", "Anna/join?other=1 Bo/join?change=1")
    await evening.look_at("pairing", "Anna", f"/g/{waiting_tv}/pair")
    evening.note("a name in use", await party.join("Bo2", "Bo"))
    evening.note("no name", await party.join("Eve", " "))
    await party.post("Anna", "door", do="lock")
    await evening.look("locked", "Anna TV/tv Eve/join")


async def notices(evening, party):
    await party.started(GUESTS)
    await party.join("Bo2", "Bo", claim=1)
    await evening.look("asking", "Bo2 Anna Anna/stage")
    await answer(party)
    await evening.look("moved", "Bo")
    await party.join("Eve")
    await evening.look("at the door", "Anna/share Anna/menu Dea/menu Dea/share")
    await party.post("Anna", "door", do="remove", name="Eve")
    await evening.look("removed", "Eve")
    await host_goes(party)
    await evening.look("host away", "Dea Watcher TV/tv")
    await party.post("Dea", "door", do="take-over")
    await evening.look("taken over", "Anna Dea Christoffer TV/tv")


async def first_deal(evening, party):
    await party.started(GUESTS, limit=2)
    await party.join("Late")
    await evening.look("peek", "Anna Bo Late Watcher TV/tv Anna/stage")
    await party.do("Bo", "peek", player=2, card=0)
    await party.post("Dea", "door", do="leave")
    await evening.look("peeked", "Bo Dea")
    await party.to_the_pour(-0.1)
    await evening.look("count", "Bo TV/tv")
    await party.to_the_pour(0.7)
    await party.do("Bo", "hold")
    await evening.look("pour", "Anna Bo Dea Late Watcher TV/tv Anna/stage")
    await party.to_the_brim()
    await evening.look("scene", "Bo TV/tv", later=2)
    await evening.look_after_scenes("showdown", "Anna Bo Dea Late Watcher TV/tv Anna/stage")
    await party.do("Bo", "pause")
    await evening.look_after_scenes("paused", "Bo TV/tv")


async def out_and_crowned(evening, party):
    await party.started(GUESTS, limit=1)
    await party.to_the_pour()
    await evening.look("last sip", "Bo")
    await party.shout("Bo")
    await evening.look_after_scenes("shouted", "Anna Bo TV/tv")
    await party.post("Dea", "door", do="leave")
    await party.to_the_next_deal()
    await party.guess("Bo", "Anna")
    await party.post("Bo", "reactions", mood="hiding")
    await evening.look("guessed", "Bo Christoffer Dea TV/tv")
    await party.to_the_pour(0.7)
    await evening.look("guesses closed", "Bo TV/tv")
    await party.shout("Anna", 0.8)
    await party.join("Late")
    await evening.look_after_scenes("crowned", "Anna Bo Dea Late Watcher TV/tv Anna/stage")
    await evening.look_at("rematch form", "Anna", f"/new?rematch={party.id}")
    await evening.look_at("home", "Anna", "/")


async def real_jug(evening, party):
    await party.open("Anna Bo", app_pours=False)
    await party.join("Anna", "Mormor", other=1)
    await party.post("Anna", "start")
    await evening.look("passing", "Anna Anna/stage")
    await party.do("Anna", "pour")
    await evening.look("pour", "Anna Bo Watcher TV/tv Anna/stage")


async def real_cards(evening, party):
    await party.started(GUESTS, app_deals=False)
    await evening.look("before", "Anna Bo")
    await party.to_the_pour(0.5)
    await evening.look("pour", "Bo")
    await party.to_the_brim()
    await evening.look("brim", "Anna Bo Watcher TV/tv Anna/stage")


async def plain_sheet(evening, party):
    await party.started(GUESTS, limit=2, **REAL_CARDS)
    await party.record(2, "showdown")
    await party.post("Dea", "door", do="leave")
    screens = "Anna Bo Christoffer Dea Watcher Watcher/guess Bo/sheet TV/tv Anna/stage"
    await evening.look("sheet", screens, later=60)


@pytest.mark.parametrize(
    "play",
    [lobby_and_door, notices, first_deal, out_and_crowned, real_jug, real_cards, plain_sheet],
)
def test_every_screen(stills, party, play):
    evening, faults = Evening(party), []
    played(play(evening, party))
    for name, screen in evening.screens.items():
        phone = stills.show(screen, TV if name.endswith(("/tv", "/stage")) else PHONE)
        for theme in ("dark", "light"):
            phone.page.evaluate(_SET_THEME, theme == "light")
            try:
                phone.check_screen(only_colours=theme == "light")
            except AssertionError as fault:
                faults.append(f"{name}, {theme}: {fault}")
    assert not faults, "\n".join(faults)
