from itertools import pairwise

from tests.dealt_game import DealtGame
from turtleking.tables.dealing.scenes import scenes_of

# Bo has the lowest hand, and Dea the next.
HANDS = (9, 10, 2, 3, 13, 14, 4, 5, 11, 12)


async def showdown(dealt):
    await dealt.do("pour")
    await dealt.to_the_brim()
    return scenes_of(dealt.stored)


async def test_the_two_lowest_hands_are_turned_last_in_either_order(db, clock):
    dealt, orders = DealtGame(db, clock), set()
    await dealt.start(names="Anna Bo Carl Dea Emil", stack=HANDS, limit=30)
    for _ in range(8):
        (only,) = (await showdown(dealt)).rounds
        assert all(one.ends < other.begins for one, other in pairwise(only.turns))
        orders.add(tuple(turn.hand.player for turn in only.turns))
        await dealt.deal()
    assert orders == {(1, 3, 5, 2, 4), (1, 3, 5, 4, 2)}


async def test_a_cut_going_out_and_the_crowning_follow_one_another(db, clock):
    dealt = DealtGame(db, clock)
    await dealt.start(names="Anna Bo", limit=2)
    scenes = await showdown(dealt)
    hands, cut = scenes.rounds
    assert [turn.hand.player for turn in cut.turns] == [1, 2]
    assert hands.judged < cut.begins < cut.judged < scenes.going_out < scenes.crowning < scenes.ends
