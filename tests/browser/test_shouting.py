"""Where a shout lands, and what takes more than a tap."""

import pytest
from playwright.sync_api import expect

from tests.browser.phone import LONG_PRESS
from tests.browser.stills import played, still
from tests.dealt_game import ONE_PHONE, DealtGame
from tests.party import PartyTable
from turtleking.rules.dealing.play_mode import PlayMode

SIZES = [(320, 568), (375, 553), (390, 844), (568, 320), (844, 390), (820, 1180)]
NAMES = ["Anna", "Christoffer", "Bo", "Alexandra", "Frederikke", "Ib", "Valdemar", "Dea"]
NAMES += [f"Gæst{seat}" for seat in range(9, 27)]
# Other controls that are on or beside a turtle, and controls that are too small or out of view.
_MISPLACED = """() => {
  const box = (each) => each.getBoundingClientRect();
  const gap = (a, b) =>
    Math.max(a.top - b.bottom, b.top - a.bottom, a.left - b.right, b.left - a.right);
  const turtles = [...document.querySelectorAll("[data-shout]")].map(box);
  const pour = box(document.getElementById("pour"));
  const isMisplaced = (control) => {
    const own = box(control);
    const isNear = !control.dataset.shout && turtles.some((turtle) => gap(own, turtle) < 11.5);
    const isOutside = own.top < pour.top || own.bottom > pour.bottom || own.right > pour.right;
    return isNear || isOutside || Math.min(own.width, own.height) < 43.5;
  };
  return [...document.querySelectorAll("#pour a, #pour button")].filter(isMisplaced)
    .map((each) => each.id);
}"""


async def party_pour(db, clock, players=3, **agreed):
    party = await PartyTable(db, clock).started(" ".join(NAMES[:players]), **agreed)
    await party.do("Anna", "deal")
    await party.do("Anna", "peek", player=1, card=0)
    await party.do("Anna", "pour")
    clock.now += 5
    return party


async def ring_pour(db, clock, players=3, mode=ONE_PHONE, language="en", **agreed):
    game = DealtGame(db, clock)
    await game.start(mode, " ".join(NAMES[:players]), **agreed)
    await game.do("pour")
    clock.now += 5
    return await still(db, "host", f"/g/{game.stored.id}", language)


async def own_pours(db, clock, players, **agreed):
    party = await party_pour(db, clock, players, **agreed)
    found = [await still(db, phone, f"/g/{party.id}", "da") for phone in NAMES[:2]]
    await party.post("Anna", "door", do="leave")
    return [*found, await still(db, "Anna", f"/g/{party.id}", "da")]


def assert_placed_well(stills, pours, least_height):
    for size in SIZES:
        for number, pour in enumerate(pours):
            stills.show(pour, size)
            turtle, *_ = stills.page.locator("[data-shout]").all()
            assert turtle.bounding_box()["height"] >= least_height, (size, number)
            assert stills.page.evaluate(_MISPLACED) == [], (size, number)


@pytest.mark.parametrize("players", [2, 13, 26])
def test_nothing_lies_on_ones_own_turtle(stills, db, clock, players):
    modes = [{}, {"app_pours": False, "limit": 1}, {"app_deals": False}]
    pours = [x for mode in modes for x in played(own_pours(db, clock, players, **mode))]
    assert_placed_well(stills, pours, least_height=140)


@pytest.mark.parametrize("players", [2, 5, 12])
@pytest.mark.parametrize("mode", [ONE_PHONE, PlayMode(app_deals=True)], ids=["app", "jug"])
def test_nothing_lies_on_the_ring(stills, db, clock, players, mode):
    assert_placed_well(stills, [played(ring_pour(db, clock, players, mode, "da"))], least_height=44)


@pytest.mark.parametrize("players", [3, 6, 8])
def test_the_others_names_are_whole_on_the_narrowest_phone(stills, db, clock, players):
    phone = stills.show(played(own_pours(db, clock, players))[0], (320, 568))
    assert phone.shown_names(".others .name") == NAMES[1:players]


class Fingers:
    def __init__(self, phone):
        self.phone, self.down = phone, {}
        self.tools = phone.page.context.new_cdp_session(phone.page)
        # Only skipping passes time, so a busy machine cannot make a tap long.
        phone.page.evaluate("turtleKingClock.stop()")

    def land(self, control):
        box = self.phone.page.locator(control).bounding_box()
        self.down[control] = {"x": box["x"] + 20, "y": box["y"] + 20, "id": len(self.down)}
        self._send("touchStart", *self.down.values())

    def lift(self, control):
        self._send("touchEnd", self.down.pop(control))

    def stay(self, seconds):
        self.phone.skip(seconds)

    def _send(self, kind, *points):
        self.tools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


@pytest.mark.parametrize(
    ("control", "hint", "path"),
    [
        ("#shout-1", "This shout puts you out. Keep your finger on it.", "do=shout"),
        ("#call-off", "Keep your finger on it.", "do=call-off"),
        ("#leave", "That ends the game. Keep your finger on it.", "/door"),
    ],
)
def test_what_cannot_be_taken_back_takes_a_long_press(stills, db, clock, control, hint, path):
    async def screen():
        if control == "#leave":
            party = await PartyTable(db, clock).started("Anna Bo")
        else:
            party = await party_pour(db, clock, limit=1)
        return await still(db, "Anna", f"/g/{party.id}")

    shown = played(screen())
    fingers = Fingers(stills.show(shown))
    for _ in range(4):
        fingers.land(control)
        fingers.stay(LONG_PRESS / 2)
        fingers.lift(control)
    expect(stills.page.locator("#ignored")).to_have_text(hint)
    assert stills.sent == []
    fingers.land(control)
    expect(stills.page.locator(f"{control}.pressing")).to_be_visible()
    fingers.stay(LONG_PRESS)
    fingers.lift(control)
    stills.page.wait_for_function("() => sent.length")
    assert [path in each for each in stills.sent] == [True]

    stills.show(shown)
    for _ in range(4):
        stills.page.locator(control).press("Enter")
        fingers.stay(LONG_PRESS / 2)
    expect(stills.page.locator("#ignored")).to_contain_text("Press once more to confirm.")
    assert stills.sent == []
    fingers.stay(LONG_PRESS)
    stills.page.locator(control).press("Enter")
    stills.page.wait_for_function("() => sent.length")
    assert [path in each for each in stills.sent] == [True]


def test_each_finger_on_the_ring_has_its_own_time(stills, db, clock):
    fingers = Fingers(stills.show(played(ring_pour(db, clock, limit=1))))
    expect(stills.page.locator("#shout-2")).to_have_accessible_description("Puts you out")
    fingers.land("#shout-1")
    fingers.stay(0.3)
    fingers.land("#shout-2")
    fingers.stay(0.3)
    fingers.lift("#shout-1")
    fingers.stay(0.3)
    assert stills.sent == []
    fingers.stay(0.2)
    stills.page.wait_for_function("() => sent.length")
    assert ["player=2" in each for each in stills.sent] == [True]
