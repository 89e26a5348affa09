import asyncio
from collections import Counter
from dataclasses import replace
from random import Random, SystemRandom

import pytest

from tests.dealt_game import ONE_PHONE, OWN_PHONES, DealtGame, refused
from tests.stored_games import Visitor, get, run, words
from tests.stories import play, told
from turtleking.access.rights import NotKeeper
from turtleking.games import storage
from turtleking.rules import RecordDeal, RenamePlayer, Undo, WithdrawPlayer
from turtleking.rules.dealing.cards import DECK
from turtleking.rules.dealing.open_deal import deal_out
from turtleking.rules.dealing.play_mode import Pace, PlayMode
from turtleking.rules.dealing.showdown import Turned, turn
from turtleking.store import Database
from turtleking.store.keys import key_of
from turtleking.tables import seats
from turtleking.tables.dealing import actions
from turtleking.tables.dealing.deal_view import view_of_deal, viewer_of
from turtleking.tables.dealing.timers import Timers


@pytest.fixture
def dealt(db, clock):
    return DealtGame(db, clock)


def seen_on(dealt, phone):
    viewer = viewer_of(dealt.stored, seats.Phone(key_of(phone), keeps=phone in ("host", "guest")))
    card = view_of_deal(dealt.stored, viewer).seen
    return card and card.rank


def test_the_deck_is_shuffled_by_the_system_and_deals_no_card_twice(db):
    assert type(db.random) is SystemRandom
    names = " ".join(f"P{seat}" for seat in range(26))
    hands = deal_out(play(names).sheet, True, db.random).hands
    assert Counter(card for hand in hands for card in hand.cards) == Counter(DECK)


def test_a_tie_is_cut_until_one_drinks_and_only_the_tied_cut():
    rules, losers, longest = play("A B", compare="highest").sheet.rules, Counter(), 0
    hands = [Turned(1, (DECK[5], DECK[0])), Turned(2, (DECK[18], DECK[1])), Turned(3, DECK[6:8])]
    for seed in range(400):
        loser, showdown = turn(hands, rules, Random(seed))
        assert min(showdown.cuts[-1], key=lambda cut: cut.cards[0].rank).player == loser
        losers[loser] += 1
        longest = max(longest, len(showdown.cuts))
    assert losers.keys() == {1, 2}
    assert 170 < losers[1] < 230
    assert longest > 1


async def test_the_pour_starts_when_all_have_peeked_and_the_brim_writes_the_sheet(dealt):
    await dealt.start(stack=(14, 2, 3, 4, 13, 12), ace="low")
    for player, name in enumerate(("Anna", "Bo", "Carl"), 1):
        assert not dealt.stored.row.deal.pouring
        await dealt.do("peek", player, 0, on=name)
    await dealt.to_the_brim(beyond=0.29)
    assert told(dealt.stored.game) == ""
    await dealt.wait(0.02)
    assert told(dealt.stored.game) == "Anna:showdown"
    assert dealt.stored.row.deal is None


@pytest.mark.parametrize(
    ("glass", "pace", "seconds"),
    [("normal", Pace.NORMAL, 12), ("extra_large", Pace.NORMAL, 24), ("normal", Pace.SLOW, 18)],
)
async def test_a_pour_lasts_as_its_glass_and_pace_say(dealt, glass, pace, seconds):
    await dealt.start(replace(OWN_PHONES, pace=pace), glass=glass, peek=False)
    assert dealt.stored.row.deal.pour.deadline - dealt.stored.row.deal.pour.began == seconds


async def test_a_second_peek_shows_the_first_card_and_nobody_peeks_for_another(dealt):
    await dealt.start()
    for card in (1, 0):
        await dealt.do("peek", 1, card, on="Anna")
        assert [seen_on(dealt, phone) for phone in ("Anna", "Bo", "host")] == [5, None, None]
    for phone in ("Anna", "host", "stranger"):
        with refused(actions.NotYourCards):
            await dealt.do("peek", 2, 0, on=phone)


async def test_no_peeking_means_no_peeking(dealt):
    await dealt.start(peek=False)
    with refused(actions.NotYourCards):
        await dealt.do("peek", 1, 0, on="Anna")


async def test_a_shared_phone_covers_each_card_for_good(dealt):
    await dealt.start(ONE_PHONE)
    await dealt.do("peek", 1, 0)
    assert seen_on(dealt, "host") == 2
    await dealt.do("pass", 1)
    assert seen_on(dealt, "host") is None
    for player in (1, 3):
        with refused(actions.NotYourCards):
            await dealt.do("peek", player, 0)


async def test_of_shouts_at_one_moment_one_counts_and_the_rest_hear_whose(dealt):
    await dealt.start(peek=False)
    await dealt.to_the_pour()
    shouts = [dealt.do("shout", seat, on=name) for seat, name in ((2, "Bo"), (3, "Carl"))]
    first, second = await asyncio.gather(*shouts, return_exceptions=True)
    assert (first, "Bo was first." in str(second)) == (None, True)
    await dealt.do("shout", 2, on="Bo")
    assert told(dealt.stored.game) == "Bo:turtle"


async def test_a_shout_counts_until_300_ms_after_the_deadline(dealt, clock):
    await dealt.start(peek=False)
    clock.now = dealt.stored.row.deal.pour.deadline + 0.29
    await dealt.do("shout", 3, on="Carl")
    await dealt.deal()
    clock.now = dealt.stored.row.deal.pour.deadline + 0.31
    with refused(actions.TooLate):
        await dealt.do("shout", 3, on="Carl")
    await dealt.wait(0)
    assert told(dealt.stored.game) == "Carl:turtle Anna:showdown"


async def test_nobody_shouts_for_another_or_before_the_pour(dealt):
    await dealt.start()
    for _ in ("in the peek", "in the count"):
        with refused("Too soon"):
            await dealt.do("shout", 1, on="Anna")
        await dealt.do("pour")
    await dealt.to_the_pour()
    with refused(actions.NotYourCards):
        await dealt.do("shout", 1, on="Bo")


async def test_a_pour_that_nobody_tended_is_dealt_again(dealt):
    await dealt.start(peek=False)
    await dealt.to_the_brim(beyond=60)
    assert told(dealt.stored.game) == ""
    assert dealt.stored.row.deal.again
    assert dealt.stored.row.deal.id != dealt.deal_id


async def test_a_pour_whose_process_stopped_is_dealt_again_by_the_next(dealt, store, clock):
    await dealt.start(peek=False)
    clock.now += 4
    successor, dealt_again = Database(store, clock), asyncio.Event()
    successor.game_listeners.append(lambda row: row.deal.again and dealt_again.set())
    timers = Timers(successor)
    await get(successor, dealt.stored.id)
    await asyncio.wait_for(dealt_again.wait(), 30)
    timers.close()
    assert told((await get(successor, dealt.stored.id)).game) == ""


async def test_undo_calls_off_the_deal_and_gives_no_second_peek(dealt, db):
    await dealt.start()
    await dealt.do("pour")
    await dealt.to_the_pour()
    await dealt.do("shout", 1, on="Anna")
    assert (await run(db, dealt.stored, Undo())).row.deal is None
    with refused(actions.TooLate):
        await dealt.do("peek", 1, 1, on="Anna")


async def test_with_a_real_jug_the_cards_turn_when_the_glass_is_said_to_be_full(dealt):
    await dealt.start(PlayMode(app_deals=True))
    await dealt.do("pour")
    await dealt.wait(600)
    assert dealt.stored.row.deal.id == dealt.deal_id
    await dealt.do("full")
    await dealt.to_the_brim()
    assert told(dealt.stored.game) == "Anna:showdown"


async def test_with_real_cards_the_brim_waits_for_the_keeper(dealt, db):
    await dealt.start(PlayMode(app_pours=True))
    await dealt.to_the_brim()
    await dealt.wait(600)
    assert dealt.stored.row.deal.full
    stored = await run(db, dealt.stored, RecordDeal(3, "showdown"))
    assert (told(stored.game), stored.row.deal) == ("Carl:showdown", None)


async def test_a_bot_shouts_on_a_poor_card_before_the_brim(dealt):
    await dealt.start(ONE_PHONE, "Anna Bip", stack=(9, 9, 2, 14), bots={"Bip": "timid"})
    await dealt.do("peek", 1, 0)
    deadline = dealt.stored.row.deal.pour.deadline
    while dealt.stored.row.deal:
        await dealt.wait(0.25)
    assert told(dealt.stored.game) == "Bip:turtle"
    assert dealt.clock.now < deadline


async def test_only_the_keeper_frees_the_seat_of_another(dealt):
    await dealt.start()
    with refused("That seat is taken"):
        await dealt.sit(2, on="new")
    with refused(NotKeeper):
        await dealt.free(2, on="Anna")


@pytest.mark.parametrize("phone", ["host", "new", "Anna"])
@pytest.mark.parametrize("peeked", [False, True])
async def test_the_cards_of_a_freed_seat_stay_with_the_old_phone(dealt, phone, peeked):
    await dealt.start()
    if peeked:
        await dealt.do("peek", 2, 1, on="Bo")
    for change in (dealt.free(2), dealt.sit(2, on=phone), dealt.free(2, on=phone)):
        await change
        assert seen_on(dealt, phone) is None
        with refused(actions.NotYourCards):
            await dealt.do("peek", 2, 1, on=phone)
    await dealt.sit(2, on="Bo")
    await dealt.do("peek", 2, 1, on="Bo")
    assert seen_on(dealt, "Bo") == 4


async def test_a_new_phone_shouts_at_once_and_peeks_from_the_next_deal(dealt):
    await dealt.start()
    await dealt.free(2)
    await dealt.sit(2, on="new")
    assert dealt.stored.row.deal.waiting == (1, 3)
    await dealt.do("pour")
    await dealt.to_the_pour()
    await dealt.do("shout", 2, on="new")
    await dealt.deal()
    await dealt.do("peek", 2, 1, on="new")
    assert (told(dealt.stored.game), seen_on(dealt, "new")) == ("Bo:turtle", 4)


async def test_two_who_mixed_up_their_seats_swap_and_peek_in_the_same_deal(dealt):
    await dealt.start()
    await dealt.free(2, on="Bo")
    await dealt.sit(2, on="Carl")
    await dealt.sit(3, on="Bo")
    await dealt.do("peek", 2, 0, on="Carl")
    await dealt.do("peek", 3, 0, on="Bo")
    assert (seen_on(dealt, "Carl"), seen_on(dealt, "Bo")) == (3, 13)


async def test_a_phone_that_has_seen_a_card_changes_seats_but_sees_no_second(dealt):
    await dealt.start(phones="Anna Bo")
    await dealt.do("peek", 2, 0, on="Bo")
    await dealt.sit(3, on="Bo")
    await dealt.sit(2, on="new")
    assert (seen_on(dealt, "Bo"), seen_on(dealt, "new")) == (None, None)
    with refused(actions.NotYourCards):
        await dealt.do("peek", 3, 0, on="Bo")


async def test_a_peek_that_races_with_giving_up_the_seat_does_not_count(dealt, db, store, clock):
    await dealt.start()
    elsewhere, bo = Visitor(Database(store, clock), "Bo"), seats.Phone(key_of("Bo"))

    async def peek(tx):
        stored = await storage.get(tx, dealt.stored.id)
        await elsewhere.post(f"/g/{stored.id}/felt", do="stand", player=2)
        await storage.save(tx, actions.peek(stored, stored.row.deal, bo, 2, 0, tx))

    with pytest.raises(actions.NotYourCards):
        await db.run(peek, bo.key)


async def test_the_keepers_phone_goes_round_to_those_without_one(dealt):
    await dealt.start(phones="host Bo")
    for player, card in ((1, 2), (3, 13)):
        assert seen_on(dealt, "host") is None
        await dealt.do("peek", player, 0)
        assert seen_on(dealt, "host") == card
        await dealt.do("pass", player)
    await dealt.do("peek", 2, 0, on="Bo")
    assert not dealt.stored.row.deal.pouring
    await dealt.do("pour")
    await dealt.sit(3, on="late")
    assert [seen_on(dealt, phone) for phone in ("host", "Bo", "late")] == [None, 3, None]


async def test_the_keepers_card_is_hidden_once_another_has_to_shout_on_that_phone(dealt):
    await dealt.start(phones="host Bo Carl")
    await dealt.do("peek", 1, 0)
    await dealt.do("pour")
    assert seen_on(dealt, "host") == 2
    await dealt.free(3)
    assert seen_on(dealt, "host") is None


@pytest.mark.parametrize("mode", [ONE_PHONE, OWN_PHONES])
async def test_a_second_keeper_neither_peeks_nor_passes_on_the_shared_phone(dealt, mode):
    await dealt.start(mode, phones="")
    for card in (None, 2):
        for deed in (("peek", 1, 0), ("pass", 1)):
            with refused(actions.NotYourCards):
                await dealt.do(*deed, on="guest")
        assert (seen_on(dealt, "host"), seen_on(dealt, "guest")) == (card, None)
        await dealt.do("peek", 1, 0)


async def test_an_interrupted_deal_starts_again_on_the_same_phone(dealt):
    await dealt.start(ONE_PHONE)
    await dealt.do("pour")
    await dealt.do("interrupt", on="guest")
    dealt.deal_id = dealt.stored.row.deal.id
    with refused(actions.NotYourCards):
        await dealt.do("peek", 1, 0, on="guest")


@pytest.mark.parametrize("moment", ["peek", "pour", "brim"])
async def test_a_keeper_calls_off_a_deal_and_nobody_drinks(dealt, moment):
    await dealt.start(PlayMode(app_deals=moment != "brim", app_pours=True, own_phones=True))
    if moment == "pour":
        await dealt.do("pour")
        await dealt.to_the_pour()
    if moment == "brim":
        await dealt.to_the_brim()
    with refused(NotKeeper):
        await dealt.do("call-off", on="Anna")
    await dealt.do("call-off", on="guest")
    with refused(actions.TooLate):
        await dealt.do("shout", 1, on="Anna")
    assert (dealt.stored.row.deal, dealt.stored.game.version) == (None, 1)


async def test_a_table_can_switch_back_to_the_sheet(dealt, db):
    await dealt.start()
    await Visitor(db).post(f"/g/{dealt.stored.id}/way", app_deals=False, app_pours=False)
    stored = await get(db, dealt.stored.id)
    assert (stored.row.deal, stored.game.version) == (None, 1)


async def test_a_new_name_leaves_the_cards_where_they_are(dealt, db):
    await dealt.start()
    assert (await run(db, dealt.stored, RenamePlayer(1, "Ana"))).row.deal.id == dealt.deal_id


async def test_bots_need_the_app_to_deal_and_alone_they_need_no_jug(dealt, db):
    await dealt.start(PlayMode(app_deals=True), "Anna Bip Zap", bots={"Bip": "bold", "Zap": "bold"})
    page = await Visitor(db).post(f"/g/{dealt.stored.id}/way", app_deals=False)
    assert "Bots only play when the app deals" in words(page)
    await run(db, dealt.stored, WithdrawPlayer(1))
    await dealt.deal()
    await dealt.to_the_brim()
    assert len(dealt.stored.game.sheet.deals) == 1
