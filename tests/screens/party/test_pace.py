"""The countdown, holding, and bots that play alone."""

import pytest

from tests.dealt_game import ONE_PHONE, DealtGame
from tests.stored_games import Visitor, words
from turtleking.rules.dealing.between_deals import COUNTDOWN
from turtleking.tables.dealing.scenes import scenes_of


async def test_the_next_deal_waits_for_the_scenes_and_the_countdown(party, clock):
    await (await party.started()).shout("Bo", level=0.4)
    stored = await party.stored()
    assert "The glass was 40% full." in await party.sees("tv", "/tv")
    assert stored.row.countdown.ends == clock.now + scenes_of(stored).ends + COUNTDOWN
    await party.wait_until(stored.row.countdown.ends - 0.1)
    assert (await party.stored()).row.deal is None
    await party.to_the_next_deal()
    assert "Your cards, Carl" in await party.sees("Carl")


async def test_anyone_at_the_table_can_pause_it_and_nobody_else(party, clock):
    await (await party.started()).shout("Bo")
    assert (await party.do("watcher", "pause")).status == 403
    await party.do("Carl", "pause")
    await party.wait_until(clock.now + 600)
    assert "Paused" in await party.sees("tv", "/tv")
    await party.do("Bo", "resume")
    await party.wait_until(clock.now + COUNTDOWN)
    assert (await party.stored()).row.deal


async def test_an_undo_stops_the_countdown_and_a_stopped_server_pauses_it(party, clock):
    await (await party.started()).shout("Bo")
    await party.post("Anna", "undo", version=2)
    assert (await party.stored()).row.countdown is None
    await party.shout("Bo")
    await party.wait_until(clock.now + 3600)
    assert "Paused" in await party.sees("Bo")


async def test_those_who_are_out_cannot_pause_but_can_go_on(party):
    await (await party.started(limit=1)).shout("Bo")
    assert (await party.do("Bo", "pause")).status == 403
    assert "Pause" not in await party.sees("Bo")
    await party.do("Carl", "pause")
    assert (await party.do("watcher", "resume")).status == 403
    assert "Next deal in" in words(await party.do("Bo", "resume"))


async def test_the_pour_starts_after_ten_seconds_whoever_has_not_peeked(party, clock):
    await (await party.started()).to_the_next_deal()
    dealt = clock.now
    await party.do("Bo", "peek", player=2, card=0)
    for phone, view in (("Bo", ""), ("Carl", ""), ("watcher", ""), ("tv", "/tv")):
        assert "The pour starts in" in await party.sees(phone, view)
    await party.wait_until(dealt + 9.9)
    assert (await party.stored()).row.deal.pour is None
    await party.wait_until(dealt + 10)
    assert "Tap here" in await party.sees("Carl")


async def test_a_phone_that_goes_round_gets_time_for_each_turn(party, clock):
    await party.open()
    await party.join("Anna", "Farmor", other=1)
    await party.post("Anna", "start")
    await party.to_the_next_deal()
    await party.wait_until(clock.now + 19)
    await party.do("Anna", "pass", player=1)
    await party.wait_until(clock.now + 19)
    assert "Pass the phone to Farmor" in await party.sees("Anna")
    await party.wait_until(clock.now + 1)
    assert (await party.stored()).row.deal.pour


async def test_a_peek_that_the_server_slept_through_is_counted_down_again(party, clock):
    await (await party.started()).to_the_next_deal()
    await party.wait_until(clock.now + 3600)
    deal = (await party.stored()).row.deal
    assert (deal.pour, deal.peek_ends) == (None, clock.now + 10)


@pytest.mark.parametrize("comes_back", [False, True])
async def test_a_phone_that_is_gone_holds_until_it_peeks(party, comes_back):
    await (await party.started()).to_the_next_deal()
    for player, name in enumerate(("Anna", "Bo"), 1):
        await party.do(name, "peek", player=player, card=0)
    await party.to_the_end_of_the_peek()
    if comes_back:
        await party.do("Carl", "peek", player=3, card=0)
    for name in ("Anna", "Bo"):
        await party.do(name, "hold")
    assert (await party.stored()).row.deal.pour.rushed is not comes_back


async def test_one_who_holds_without_a_peek_is_not_gone(party):
    await (await party.started()).to_the_next_deal()
    await party.to_the_end_of_the_peek()
    await party.do("Carl", "hold")
    assert (await party.stored()).row.deal.pour.rushed


@pytest.mark.parametrize("peek", [True, False])
async def test_a_table_that_has_walked_away_loses_one_deal_and_pauses(party, clock, peek):
    await (await party.started(peek=peek)).to_the_next_deal()
    if peek:
        await party.to_the_end_of_the_peek()
    assert not (await party.stored()).row.deal.pour.rushed
    await party.guess("watcher", "Bo")
    await party.to_the_brim()
    await party.wait_until(clock.now + 3600)
    assert await party.players() == ["Anna 2 in", "Bo 0 in", "Carl 0 in"]
    assert "Paused. Is anyone there?" in await party.sees("Bo")
    await party.do("Bo", "resume")
    await party.to_the_next_deal()
    assert (await party.stored()).row.deal


@pytest.mark.parametrize("sign_of_life", ["peek", "hold", "guess"])
async def test_one_at_the_table_who_does_something_keeps_it_going(party, sign_of_life):
    await (await party.started("Anna Bo Carl Dea", limit=1)).shout("Dea")
    await party.to_the_next_deal()
    await party.to_the_end_of_the_peek()
    if sign_of_life == "guess":
        await party.guess("Dea", "Bo")
    else:
        await party.do("Carl", sign_of_life, player=3, card=0)
    await party.to_the_brim()
    assert (await party.stored()).row.countdown.ends


async def test_when_all_hold_the_glass_runs_on_from_its_level_and_a_shout_is_too_late(party, clock):
    await (await party.started()).to_the_pour(level=0.25)
    pour = (await party.stored()).row.deal.pour
    for name in ("Anna", "Bo", "Bo"):
        assert "You hold" in words(await party.do(name, "hold"))
    assert (await party.stored()).row.deal.pour == pour
    assert "Everyone holds!" in words(await party.do("Carl", "hold"))
    rushed = (await party.stored()).row.deal.pour
    assert rushed.level(clock.now) == pytest.approx(0.25, abs=0.001)
    assert rushed.deadline == clock.now + 1.2
    assert "everyone has said that they hold" in words(await party.do("Bo", "shout", player=2))
    await party.to_the_brim()
    assert await party.players() == ["Anna 2 in", "Bo 0 in", "Carl 0 in"]


async def test_one_who_holds_may_still_shout_while_others_think(party):
    await (await party.started()).to_the_pour()
    await party.do("Bo", "hold")
    await party.do("Bo", "shout", player=2)
    assert await party.players() == ["Anna 0 in", "Bo 1 in", "Carl 0 in"]


async def test_on_a_shared_phone_each_holds_in_their_turn(db, clock):
    dealt = DealtGame(db, clock)
    await dealt.start(ONE_PHONE)
    assert (
        await Visitor(db).post(f"/g/{dealt.stored.id}/felt", do="hold", deal=dealt.deal_id)
    ).status == 403
    for player in (1, 2, 3):
        await dealt.do("pass", player, holds=1)
    await dealt.do("pour")
    pour = dealt.stored.row.deal.pour
    assert (pour.began - clock.now, pour.seconds) == (2.5, 1.2)


@pytest.mark.parametrize("by_a_tap", [True, False])
async def test_bots_alone_skip_to_the_end(party, by_a_tap):
    await party.open("Anna", stack=(), limit=3)
    for _ in range(3):
        await party.post("Anna", "door", do="bot")
    await party.post("Anna", "start")
    assert (await party.do("Anna", "skip")).status == 409
    for _ in range(3):
        await party.shout("Anna")
    assert "Skipping to the end" in await party.sees("tv", "/tv")
    await (party.do("Anna", "skip") if by_a_tap else party.to_the_next_deal())
    stored = await party.stored()
    assert (stored.game.sheet.king.bot is not None, stored.row.deal) == (True, None)


async def test_set_up_says_the_minutes_and_offers_limits_by_them(db):
    page = await Visitor(db).post("/new/preview", name=list("ABCDE"), limit=6)
    assert "With 5 players: about 15 minutes, or 19 deals." in words(page)
    assert 'id="minutes-30" type="button" data-limit="12"' in page.body


async def test_a_long_game_among_bots_is_skipped_in_parts_with_no_scenes(party):
    await party.open("Anna", limit=30)
    for _ in range(3):
        await party.post("Anna", "door", do="bot")
    await party.post("Anna", "start")
    await party.post("Anna", "door", do="leave")
    await party.to_the_next_deal()
    assert len((await party.stored()).game.sheet.deals) == 20
    assert "data-scenes" not in (await party.phone("tv").get(f"/g/{party.id}/tv")).body
    while (await party.stored()).row.countdown:
        await party.to_the_next_deal()
    assert (await party.stored()).game.sheet.king


async def test_nobody_is_asked_to_hold_where_someone_cannot(party):
    await party.open(app_deals=False, app_pours=True)
    await party.join("Anna", "Farmor", other=1)
    await party.post("Anna", "start")
    await party.do("Anna", "deal")
    page = await party.sees("Bo")
    assert "Tap here" in page
    assert "I hold" not in page
