"""Every state of every party screen passes axe and the screen checks, in both themes."""

import pytest

from tests.browser.stills import Still, played, still
from tests.party import REAL_CARDS, game_of
from tests.screens.party.test_asking import answer
from tests.screens.party.test_takeover import host_goes
from tests.stacked import TIE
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
        """The `state` is words on the first of the screens, so that it is the one that is meant."""
        for screen in screens.split():
            phone, slash, path = screen.partition("/")
            address = f"/g/{self.party.id}{slash}{path}"
            self.screens[f"{state}: {screen}"] = await still(
                self.party.db, phone, address, later=later
            )
        first = self.screens[f"{state}: {screens.split()[0]}"].html
        assert state in first.partition('<div id="page"')[2], state

    async def look_after_scenes(self, state, screens):
        await self.look(state, screens, scenes_of(await self.party.stored()).ends + 0.1)

    def note(self, name, page):
        """For a page at another address, or the answer to a form."""
        self.screens[name] = Still(page.body, self.party.db.now())


async def all_peek(party):
    for player in (await party.stored()).people:
        await party.do(player.name, "peek", player=player.id, card=0)


async def lobby_and_door(evening, party):
    unpaired = await party.phone("TV").get("/tv")
    evening.note("unpaired: TV/tv", unpaired)
    await party.open("")
    await evening.look("Scan to join", "Anna TV/tv Anna/stage Bo/join")
    for name in GUESTS.split():
        await party.join(name)
    await party.post("Anna", "door", do="bot")
    await evening.look("Christoffer", "Anna Bo Watcher TV/tv Anna/stage Anna/lobby Anna/pair")
    await evening.look("New player", "Anna/join?other=1 Bo/join?change=1")
    evening.note("pairing", await party.phone("Anna").get(f"/g/{game_of(unpaired)}/pair"))
    evening.note("a name in use", await party.join("Bo2", "Bo"))
    evening.note("no name", await party.join("Eve", " "))
    await party.post("Anna", "door", do="lock")
    await evening.look("The door is locked", "Eve/join Anna TV/tv")


async def notices(evening, party):
    await party.started(GUESTS)
    await party.to_the_next_deal()
    await party.join("Bo2", "Bo", claim=1)
    await evening.look("Waiting for a yes", "Bo2 Anna Anna/stage")
    await answer(party)
    await evening.look("Your seat has moved", "Bo")
    await party.join("Eve")
    await evening.look("The door is open", "Anna/share Anna/menu Dea/menu Dea/share")
    await party.post("Anna", "door", do="remove", name="Eve")
    await evening.look("has removed you", "Eve")
    await host_goes(party)
    await evening.look("Take over", "Dea Watcher TV/tv")
    await party.post("Dea", "door", do="take-over")
    await evening.look("Take it back", "Anna Dea Christoffer TV/tv")


async def first_deal(evening, party):
    await party.started(GUESTS, (*TIE, 9, 10), limit=3)
    await evening.look("You are", "Anna Bo TV/tv Anna/stage")
    await party.to_the_next_deal()
    await party.join("Late")
    await evening.look("Tap one card", "Anna Bo Late Watcher TV/tv Anna/stage")
    await party.do("Bo", "peek", player=2, card=0)
    await party.post("Dea", "door", do="leave")
    await evening.look("You leave after this deal", "Dea Bo")
    await all_peek(party)
    await evening.look("I hold", "Bo TV/tv")
    await party.to_the_pour(0.7)
    await party.do("Bo", "hold")
    await evening.look("You hold", "Bo Anna Dea Late Watcher TV/tv Anna/stage")
    await party.to_the_brim()
    await evening.look("Showdown!", "Bo TV/tv", later=2)
    await evening.look_after_scenes("A tie", "Anna Bo Dea Late Watcher TV/tv Anna/stage")
    await party.do("Bo", "pause")
    await evening.look_after_scenes("Paused", "Bo TV/tv")


async def out_and_crowned(evening, party):
    await party.started(GUESTS, limit=1)
    await party.to_the_next_deal()
    await all_peek(party)
    await party.to_the_pour(0.2)
    await evening.look("This shout puts you out", "Bo")
    await party.shout("Bo", 0.3)
    await evening.look_after_scenes("Bo</bdi> shouted", "Anna Bo TV/tv")
    await party.post("Dea", "door", do="leave")
    await party.to_the_next_deal()
    await party.guess("Bo", "Anna")
    await party.post("Bo", "reactions", mood="hiding")
    await evening.look("that ends the game", "Christoffer Bo Dea TV/tv")
    await all_peek(party)
    await party.to_the_pour(0.7)
    await evening.look("100%", "Bo TV/tv")
    await party.shout("Anna", 0.8)
    await party.join("Late")
    await evening.look_after_scenes("Rematch", "Anna Bo Dea Late Watcher TV/tv Anna/stage")
    evening.note("rematch form", await party.phone("Anna").get(f"/new?rematch={party.id}"))
    evening.note("home", await party.phone("Anna").get("/"))


async def real_jug(evening, party):
    await party.open("Anna Bo", app_pours=False)
    await party.join("Anna", "Mormor", other=1)
    await party.post("Anna", "start")
    await party.to_the_next_deal()
    await evening.look("Go on without a peek", "Anna Anna/stage")
    await party.do("Anna", "pour")
    await evening.look("The glass is full", "Anna Bo Watcher TV/tv Anna/stage")


async def real_cards(evening, party):
    await party.started(GUESTS, app_deals=False)
    await evening.look("All have peeked", "Anna Bo")
    await party.to_the_pour(0.5)
    await evening.look("Tap here", "Bo")
    await party.to_the_brim()
    await evening.look("Who had the lowest hand?", "Anna Bo Watcher TV/tv Anna/stage")


async def plain_sheet(evening, party):
    await party.started(GUESTS, limit=2, **REAL_CARDS)
    await party.record(2, "showdown")
    await party.post("Dea", "door", do="leave")
    screens = "Anna Bo Christoffer Dea Watcher Watcher/guess Bo/sheet TV/tv Anna/stage"
    await evening.look("Undo", screens, later=60)


@pytest.mark.parametrize(
    "play",
    [lobby_and_door, notices, first_deal, out_and_crowned, real_jug, real_cards, plain_sheet],
)
def test_every_screen(stills, party, play):
    evening = Evening(party)
    played(play(evening, party))
    check_all(stills, evening.screens)


def check_all(stills, screens):
    faults = []
    for name, screen in screens.items():
        phone = stills.show(screen, TV if name.endswith(("/tv", "/stage")) else PHONE)
        for theme in ("dark", "light"):
            phone.page.evaluate(_SET_THEME, theme == "light")
            try:
                phone.check_screen(only_colours=theme == "light")
            except AssertionError as fault:
                faults.append(f"{name}, {theme}: {fault}")
    assert not faults, "\n".join(faults)
