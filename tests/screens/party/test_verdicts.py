"""After a shout, the shouter alone learns how the showdown would have gone."""

import pytest

from tests.dealt_game import ONE_PHONE, DealtGame
from tests.stored_games import Visitor, words
from turtleking import rules

ANNA_IS_LOWEST, TIED = (2, 3, 9, 9, 13, 14), (2, 5, 3, 4, 13, 14)


@pytest.mark.parametrize(
    ("stack", "shouter", "verdict"),
    [
        (ANNA_IS_LOWEST, "Anna", "Well shouted! You would have lost."),
        (ANNA_IS_LOWEST, "Bo", "You would not have lost."),
        (TIED, "Bo", "You would have had to cut."),
    ],
)
@pytest.mark.parametrize("limit", [6, 1])
async def test_it_is_on_the_shouters_phone_alone(party, stack, shouter, verdict, limit):
    await (await party.started(stack=stack, limit=limit)).shout(shouter)
    page = await party.phone(shouter).get(f"/g/{party.id}")
    assert verdict in words(page)
    assert "playing-card" not in page.body
    for phone in {"Anna", "Bo", "Carl", "watcher"} - {shouter}:
        assert "You would" not in await party.sees(phone)
    await party.to_the_next_deal()
    assert "You would" not in await party.sees(shouter)


async def test_a_keeper_who_shouts_for_another_is_not_told(party):
    await (await party.started(stack=ANNA_IS_LOWEST)).to_the_pour()
    await party.do("Anna", "shout", player=2)
    assert ["You would" in await party.sees(phone) for phone in ("Anna", "Bo")] == [False, True]


async def test_it_is_covered_on_a_shared_phone(db, clock):
    dealt = DealtGame(db, clock)
    await dealt.start(ONE_PHONE, stack=ANNA_IS_LOWEST)
    await dealt.do("pour")
    await dealt.to_the_pour()
    await dealt.do("shout", 1)
    page = (await Visitor(db).get(f"/g/{dealt.stored.id}")).body
    assert page.index("<details") < page.index("was the shout right?") < page.index("Well shouted")


async def test_the_stage_offers_it_to_one_with_no_phone_and_does_not_show_it(party):
    await party.open("Bo", stack=ANNA_IS_LOWEST)
    await party.join("Anna", "Mormor", other=1)
    await party.post("Anna", "start")
    await party.post("Anna", "stage", stage=1)
    await party.to_the_pour()
    await party.do("Anna", "shout", player=2)
    stage = await party.sees("Anna", "/stage")
    assert ("Only for Mormor" in stage, "You would" in stage) == (True, False)
    assert "You would not have lost." in await party.sees("Anna", "?peek=1")


async def test_real_cards_give_none(party):
    await (await party.started(app_deals=False, app_pours=True)).shout("Bo")
    assert "You would" not in await party.sees("Bo")


@pytest.mark.parametrize("is_corrected", [False, True])
async def test_two_right_shouts_win_an_award_while_they_stand(party, is_corrected):
    await party.started(stack=ANNA_IS_LOWEST, limit=3)
    for name in ("Anna", "Anna", "Bo", "Bo"):
        await party.shout(name)
    if is_corrected:
        await party.command(rules.CorrectDeal(1, 3, rules.Outcome.TURTLE))
    await party.command(rules.EndGame())
    award = "Sixth sense Anna shouted 2 times with the lowest hand"
    assert (award in await party.sees("Carl")) is not is_corrected
