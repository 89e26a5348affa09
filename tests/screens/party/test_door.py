"""Guests who come and go while the party plays."""

import pytest

from tests.party import REAL_CARDS
from tests.stored_games import let_keep, words
from turtleking.games.erasing import erase_some_that_are_due
from turtleking.games.stored_game import IDLE_SECONDS
from turtleking.store.keys import key_of
from turtleking.tables.door import MOST_PER_MINUTE


async def test_one_who_comes_in_mid_deal_is_in_the_next_on_the_highest_total(party):
    await (await party.started()).to_the_pour()
    deal = (await party.stored()).row.deal
    assert "You are in from the next deal." in words(await party.join("Dea", look="sand-star-top"))
    assert (await party.stored()).row.deal == deal
    await party.to_the_brim()
    assert "Dea In next deal" in await party.sees("tv", "/tv")
    await party.to_the_next_deal()
    assert await party.players() == ["Anna 2 in", "Bo 0 in", "Carl 0 in", "Dea 2 in"]
    assert "Your cards, Dea" in await party.sees("Dea")
    assert (await party.stored()).turtles[4].look == "sand-star-top"


async def test_a_leavers_hand_still_counts_and_they_come_back_on_their_old_total(party):
    await (await party.started("Bo Anna Carl")).to_the_pour()
    await party.post("Bo", "door", do="leave")
    await party.to_the_brim()
    await party.to_the_next_deal()
    assert await party.players() == ["Bo 2 left", "Anna 0 in", "Carl 0 in"]
    await party.post("Bo", "door", do="return")
    await party.shout("Carl")
    await party.to_the_next_deal()
    assert await party.players() == ["Bo 2 in", "Anna 0 in", "Carl 1 in"]


async def test_with_real_cards_they_come_and_go_at_once_and_a_tap_in_between_counts(party):
    await party.started(**REAL_CARDS)
    await party.record(2)
    await party.join("Dea")
    await party.post("Carl", "door", do="leave")
    await party.post("Anna", "deals", player=1, outcome="showdown", version=2)
    assert await party.players() == ["Anna 2 in", "Bo 1 in", "Carl 0 left", "Dea 1 in"]


async def test_a_flood_of_joins_is_stopped_and_leaves_the_deal_alone(party, clock):
    await (await party.started()).to_the_pour()
    deal = (await party.stored()).row.deal
    pages = [await party.join(f"P{number}") for number in range(20)]
    assert [page.status for page in pages].count(200) == MOST_PER_MINUTE
    assert "Too many are joining just now." in words(pages[-1])
    assert (await party.stored()).row.deal == deal


@pytest.mark.parametrize("deed", ["shout", "peek", "stand", "pour", "call-off", "deal", "skip"])
async def test_a_guest_acts_for_no_other_seat_and_not_for_the_host(party, deed):
    await (await party.started()).to_the_pour()
    before = await party.stored()
    assert (await party.do("Bo", deed, player=3, card=0)).status == 403
    assert await party.stored() == before


async def test_a_removed_guests_phone_can_do_nothing(party):
    await party.started()
    await party.post("Anna", "players", remove=2, version=1)
    await party.post("Anna", "door", do="lock")
    await party.join("Anna", "Farmor", other=1)
    await party.to_the_pour()
    before = await party.stored()
    pages = [
        await party.do("Bo", deed, player=2, card=0) for deed in ("shout", "peek", "hold", "pause")
    ]
    pages += [await party.post("Bo", "door", do=deed) for deed in ("leave", "return")]
    pages += [await party.do("Bo", "sit", player=4), await party.join("Bo")]
    assert [page.status for page in pages] == [403] * 8
    assert await party.stored() == before


async def undo(party, times):
    for _ in range(times):
        await party.post("Anna", "undo", version=(await party.stored()).game.version)


async def test_undoing_a_deal_keeps_who_has_come_and_gone(party):
    await (await party.started()).shout("Bo")
    await party.join("Dea", look="sand-star-top")
    await party.post("Carl", "door", do="leave")
    await party.to_the_next_deal()
    await undo(party, 3)
    await party.do("Anna", "deal")
    assert await party.players() == ["Anna 0 in", "Bo 0 in", "Carl 0 left", "Dea 0 in"]
    assert "Your cards, Dea" in await party.sees("Dea")
    stored = await party.stored()
    assert stored.turtles[stored.game.player("Dea").id].look == "sand-star-top"


async def test_one_who_came_and_went_stays_gone_after_an_undo_and_one_who_came_back_stays(party):
    await (await party.started(**REAL_CARDS)).record(2)
    await party.join("Dea")
    for phone, deed in (("Dea", "leave"), ("Carl", "leave"), ("Carl", "return")):
        await party.post(phone, "door", do=deed)
    await undo(party, 5)
    await party.record(1)
    assert await party.players() == ["Anna 1 in", "Bo 0 in", "Carl 0 in"]


async def test_one_who_came_during_a_wrong_crowning_gets_into_the_game(party):
    await (await party.started("Anna Bo", limit=2, **REAL_CARDS)).record(2, "showdown")
    await party.join("Dea")
    await undo(party, 1)
    await party.record(2)
    assert await party.players() == ["Anna 0 in", "Bo 1 in", "Dea 1 in"]


@pytest.mark.parametrize("agreed", [{}, REAL_CARDS])
async def test_a_wrong_seat_is_given_back_and_a_new_phone_gets_the_old_one(party, agreed):
    await party.open(**agreed)
    await party.join("Anna", "Farmor", other=1)
    await party.post("Anna", "start")
    await party.do("Dea", "sit", player=4)
    assert "Change seat" in await party.sees("Dea", "/menu")
    await party.do("Dea", "stand", player=4)
    assert "Free the seat of Bo" in await party.sees("Anna", "/menu")
    await party.do("Anna", "stand", player=2)
    assert "Already on the sheet? Bo Farmor" in await party.sees("Dea", "/join")


async def test_one_who_has_left_cannot_pause(party):
    await party.started()
    await party.post("Bo", "door", do="leave")
    await party.to_the_next_deal()
    await party.shout("Carl")
    assert "Pause" not in await party.sees("Bo")
    assert (await party.do("Bo", "pause")).status == 403


async def test_nobody_waits_for_a_leaver_to_peek_or_to_hold(party):
    await (await party.started("Anna Bo Carl Dea")).to_the_next_deal()
    for seat, name in enumerate(("Anna", "Bo", "Carl"), 1):
        await party.do(name, "peek", player=seat, card=0)
    await party.post("Dea", "door", do="leave")
    assert (await party.stored()).row.deal.pouring
    for name in ("Anna", "Bo"):
        await party.do(name, "hold")
    await party.post("Carl", "door", do="leave")
    assert (await party.stored()).row.deal.pour.rushed


async def test_latecomers_who_come_slowly_are_no_flood(party, clock):
    await (await party.started()).do("Bo", "pause")
    for number in range(MOST_PER_MINUTE + 2):
        clock.now += 120
        assert (await party.join(f"P{number}")).status == 200


async def test_a_host_who_goes_home_leaves_the_dealing_to_another_keeper(party, db):
    await party.open()
    await party.join("Anna", "Farmor", other=1)
    await party.post("Anna", "start")
    await let_keep(db, party.id, key_of("Bo"))
    await party.post("Anna", "door", do="leave")
    await party.to_the_next_deal()
    await party.do("Bo", "peek", player=2, card=0)
    await party.do("Bo", "pass", player=2)
    assert (await party.do("Anna", "peek", player=4, card=0)).status == 403
    assert (await party.do("Bo", "peek", player=4, card=0)).status == 200


async def test_a_lobby_in_use_is_not_erased(party, db, clock):
    await party.open()
    clock.now += IDLE_SECONDS - 60
    await party.join("Dea")
    clock.now += 120
    await db.run(erase_some_that_are_due)
    assert "Dea" in await party.sees("Anna")
