"""All the hands of a showdown are in view, at any table and on any screen."""

import pytest

from tests.browser.stills import played, still
from tests.browser.test_shouting import NAMES
from tests.party import PartyTable
from tests.stacked import Stacked
from turtleking.rules.dealing.cards import DECK
from turtleking.tables.dealing.scenes import scenes_of

PHONES = [(320, 568), (390, 664), (390, 844), (844, 390)]
TV = (1280, 720)
# How many hands are wholly inside the screen and every box that would cut them off.
_IN_VIEW = """(hands) => hands.filter((hand) => {
  const own = hand.getBoundingClientRect();
  for (let outer = hand.parentElement; outer !== document.body; outer = outer.parentElement) {
    const box = outer.getBoundingClientRect();
    const cuts = getComputedStyle(outer).overflowY !== "visible" || outer.matches(".hands");
    if (cuts && (own.top < box.top - 1 || own.bottom > box.bottom + 1)) return false;
  }
  return own.left >= 0 && own.right <= innerWidth;
}).length"""


class CutTwice(Stacked):
    """All who tie cut a two, and then cut again."""

    has_cut = False

    def sample(self, cards, k):
        if k == len(DECK) or self.has_cut:
            return super().sample(cards, k)
        self.has_cut = True
        return [card for card in DECK if card.rank == 2][:k]


async def showdown(db, clock, players, cards, limit=6, language="en"):
    """The first two players tie, and hold twos, which they also cut."""
    stack = (2, 3, 2, 3, 2, 13, 2, 14) if cards == 2 else (2, 2, 3, 2, 2, 3)
    party = await PartyTable(db, clock).open(" ".join(NAMES[:players]), cards=cards, limit=limit)
    db.random = CutTwice(1).stack(*stack)
    await party.post("Anna", "start")
    await party.to_the_pour()
    await party.to_the_brim()
    scenes, path = scenes_of(await party.stored()), f"/g/{party.id}"
    assert len(scenes.rounds) == 3
    judged = scenes.rounds[0].judged + 0.1
    return {
        "scene": await still(db, "Anna", path, language, judged),
        "tv": await still(db, "TV", f"{path}/tv", language, judged),
        "after": await still(db, "Anna", path, language, scenes.ends + 0.1),
    }


@pytest.mark.parametrize(("cards", "tables"), [(2, (2, 5, 6, 7, 13, 26)), (3, (5, 17))])
def test_no_hand_is_cut_off(stills, db, clock, cards, tables):
    def in_view(screen, size, hands):
        return stills.show(screen, size).page.locator(hands).evaluate_all(_IN_VIEW)

    for players in tables:
        screens = played(showdown(db, clock, players, cards))
        assert in_view(screens["tv"], TV, ".on > .hands li") == players
        for size in PHONES:
            assert in_view(screens["scene"], size, ".on > .hands li") == players, size
            assert in_view(screens["after"], size, ".turned li") == players, size


def test_a_long_name_is_whole_beside_its_worth(stills, db, clock):
    phone = stills.show(played(showdown(db, clock, 5, 2))["after"], PHONES[0])
    assert phone.shown_names(".turned .name") == NAMES[:5]


def test_no_card_shows_twice_however_often_it_is_cut(stills, db, clock):
    crowning = stills.show(played(showdown(db, clock, 2, 3, limit=2))["after"], PHONES[0])
    crowning.on("finish")
    assert crowning.page.locator(".turned li").evaluate_all(_IN_VIEW) == 2
    faces = crowning.page.locator(".playing-card")
    cards = [face.get_attribute("aria-label") for face in faces.all()]
    assert len(cards) == len(set(cards)) == 6
    assert crowning.page.locator(".cut").all_inner_texts() == ["Cut 2 → 2", "Cut 2 → 3"]
