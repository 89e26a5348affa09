import pytest

from tests.party import game_of
from tests.stacked import Stacked
from tests.stored_games import words
from turtleking.games.history.exporting import backup_of
from turtleking.games.history.listing import history
from turtleking.games.history.roster import roster_of
from turtleking.store.keys import key_of


async def learning(party, *stack):
    party.games.process.random = Stacked(1).stack(*stack)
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
    assert (await party.stored()).state.deal.pour is None
    await party.to_the_pour()
    assert odds in words(await party.do("Anna", "shout", player=1))
    assert (await party.stored()).state.countdown is None
    assert "You saw" not in await party.sees("watcher")


async def test_it_is_in_no_history_roster_or_backup(party, games):
    await learning(party)
    for _ in range(3):
        await party.to_the_pour()
        await party.do("Anna", "shout", player=1)
    assert "That is the whole game!" in words(await party.do("Anna", "skip"))
    key = key_of("Anna")
    assert await history(games, key) == ([], {})
    assert ((await roster_of(games, key)).people, (await backup_of(games, key)).games) == ([], ())
