import pytest

from tests.party import game_of
from tests.stacked import Stacked
from tests.stored_games import history_of, words
from turtleking.store.keys import key_of


async def learning(party, *stack):
    party.db.random = Stacked(1).stack(*stack)
    page = await party.phone("Anna").post("/learn")
    party.id = game_of(page)
    return words(page)


@pytest.mark.parametrize(
    ("card", "advice", "odds"),
    [
        (2, "Your card is low: shout", "You saw a 2. That loses 69%"),
        (14, "good enough: hold", "an ace. That loses 6%"),
    ],
)
async def test_the_coach_says_what_to_do_and_then_what_the_odds_were(party, card, advice, odds):
    assert "You may see only one of your cards" in await learning(party, card, 9, 13, 12, 13, 12)
    assert advice in words(await party.do("Anna", "peek", player=1, card=0))
    assert (await party.stored()).row.deal.pour is None
    await party.to_the_pour()
    assert odds in words(await party.do("Anna", "shout", player=1))
    assert (await party.stored()).row.countdown is None
    assert "You saw" not in await party.sees("watcher")


async def test_it_is_in_no_history_roster_or_backup(party, db):
    await learning(party)
    for _ in range(3):
        await party.to_the_pour()
        await party.do("Anna", "shout", player=1)
    assert "That is the whole game!" in words(await party.do("Anna", "skip"))
    history = await history_of(db, key_of("Anna"))
    assert (history.played, history.roster.people) == ([], [])
    assert b"Rookie" not in (await party.phone("Anna").get("/backup.json")).body
    for address in ("/", "/new", "/c/mine/games", "/c/mine/deleted"):
        assert "Rookie" not in (await party.phone("Anna").get(address)).body
