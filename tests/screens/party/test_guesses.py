"""Those who are out, and those who watch, guess who drinks."""

import pytest

from tests.live_pages import Sockets
from tests.party import REAL_CARDS
from tests.stored_games import Visitor, started, words
from turtleking import rules
from turtleking.tables.guessing import guesses
from turtleking.tables.guessing.scores import guess_scores, room_guessed


@pytest.fixture
async def bo_is_out(party):
    await party.started("Anna Bo Carl Dea Emil", limit=2)
    for _ in range(2):
        await party.shout("Bo")
    return party


@pytest.fixture
async def real_cards(party):
    await party.started("Anna Bo Carl Dea", limit=2, **REAL_CARDS)
    await party.record(2, "showdown")
    return party


async def points(party):
    return {x.guesser.name: (x.points, x.rank) for x in guess_scores(await party.stored())}


async def shares(party):
    stored = await party.stored()
    return room_guessed(stored, guess_scores(stored))


async def test_a_right_guess_scores_the_other_players_and_the_last_guess_counts(bo_is_out):
    party = bo_is_out
    assert "Who drinks?" in await party.sees("Bo")
    for phone, name in (("Bo", "Anna"), ("Bo", "Carl"), ("watcher", "Anna")):
        await party.guess(phone, name)
    await party.shout("Carl")
    assert await points(party) == {"Bo": (3, 1), "": (0, 2)}
    assert "Right! +3 3 points · No. 1" in await party.sees("Bo")
    assert "Not this time 0 points" in await party.sees("watcher")
    await party.shout("Carl")
    assert await points(party) == {"Bo": (3, 1), "": (0, 2)}


async def test_guesses_close_when_the_pour_is_half_done_and_are_then_shown(bo_is_out):
    party = bo_is_out
    await party.guess("watcher", "Dea")
    await party.to_the_pour(level=0.49)
    for phone in ("Bo", "another", "a fourth"):
        assert (await party.guess(phone, "Carl")).status == 200
    assert await shares(party) == {}
    assert "%" not in await party.sees("watcher")
    await party.wait_until((await party.stored()).row.deal.pour.half_done)
    assert "the guesses have closed" in words(await party.guess("Bo", "Dea"))
    assert await shares(party) == {3: 0.75, 4: 0.25}
    assert "Anna Carl 75% Dea 25% Emil" in await party.sees("watcher")


async def test_a_late_guess_does_not_go_to_the_next_deal(bo_is_out):
    await bo_is_out.shout("Carl")
    assert "the guesses have closed" in words(await bo_is_out.guess("Bo", "Carl", deal=3))
    assert not (await bo_is_out.stored()).row.guessers


@pytest.mark.parametrize(
    ("phone", "fields", "status"),
    [("Carl", {}, 403), ("Bo", {"player": 2}, 422), ("Bo", {"player": "x"}, 422)],
)
async def test_one_who_is_in_cannot_guess_and_one_who_is_out_cannot_be_guessed(
    bo_is_out, phone, fields, status
):
    assert (await bo_is_out.guess(phone, "Dea", **fields)).status == status
    assert not (await bo_is_out.stored()).row.guessers


async def test_with_real_cards_they_close_when_the_deal_is_recorded_and_follow_the_sheet(
    real_cards,
):
    party = real_cards
    assert "A right guess gives 2 points." in await party.sees("Bo")
    await party.guess("Bo", "Carl")
    await party.record(4)
    assert await points(party) == {"Bo": (0, 1)}
    await party.command(rules.Undo())
    await party.record(3)
    assert await points(party) == {"Bo": (2, 1)}
    await party.command(rules.InsertDeal(2, 4, rules.Outcome.TURTLE))
    assert await points(party) == {"Bo": (2, 1)}
    await party.command(rules.CorrectDeal(3, 1, rules.Outcome.TURTLE))
    assert await points(party) == {"Bo": (0, 1)}
    await party.command(rules.DeleteDeal(3))
    await party.record(3)
    assert await points(party) == {"Bo": (0, 1)}


async def test_a_deal_that_is_undone_and_recorded_again_keeps_its_own_guesses(real_cards):
    party = real_cards
    await party.guess("Bo", "Carl")
    await party.record(4)
    await party.guess("Bo", "Anna")
    await party.command(rules.Undo())
    assert "the guesses have closed" in words(await party.guess("watcher", "Carl"))
    await party.record(3)
    assert await points(party) == {"Bo": (2, 1)}
    await party.record(1)
    assert await points(party) == {"Bo": (4, 1)}


async def test_a_guess_is_void_once_an_undo_brings_its_maker_back_into_the_deal(real_cards):
    await real_cards.guess("Bo", "Carl")
    await real_cards.command(rules.Undo())
    await real_cards.record(3)
    assert await points(real_cards) == {"Bo": (0, 1)}


async def test_points_stay_with_the_seat_and_the_best_guesser_gets_a_title(real_cards):
    party = real_cards
    await party.guess("Bo", "Carl")
    await party.guess("watcher", "Carl")
    await party.record(3, "showdown")
    await party.do("Anna", "stand", player=2)
    await party.do("new phone", "sit", player=2)
    await party.guess("new phone", "Dea")
    await party.record(4, "showdown")
    assert await points(party) == {"Bo": (3, 1), "": (2, 2)}
    for phone, view in (("Anna", ""), ("watcher", ""), ("tv", "/tv")):
        assert "The oracle Bo guessed best, with 3 points" in await party.sees(phone, view)


async def test_a_watcher_of_a_plain_sheet_is_a_tap_from_guessing_and_its_keeper_is_not(db):
    game = f"/g/{(await started(db, rules.start(['Anna', 'Bo']))).id}"
    watcher, keeper = Visitor(db, "watcher"), Visitor(db)
    assert f'href="{game}/guess"' in (await watcher.get(game)).body
    page = await watcher.post(f"{game}/guesses", deal=1, player=2, view="/guess")
    assert 'value="2" aria-pressed="true"' in page.body
    assert "guess" not in words(await keeper.get(f"{game}/guess")).lower()
    assert (await keeper.post(f"{game}/guesses", deal=1, player=2)).status == 403


async def test_a_game_has_room_for_so_many_watchers_and_always_for_its_players(
    real_cards, monkeypatch
):
    monkeypatch.setattr(guesses, "MOST_GUESSERS", 1)
    statuses = [(await real_cards.guess(x, "Carl")).status for x in ("one", "two", "one", "Bo")]
    assert statuses == [200, 422, 200, 200]


async def test_reactions_are_a_mood_of_ones_own_turtle_at_a_limited_rate(bo_is_out, clock):
    party = bo_is_out

    async def react(phone, mood="hiding"):
        status = (await party.post(phone, "reactions", mood=mood)).status
        return status, [(x.name, x.mood) for x in (await party.stored()).row.reactions]

    assert await react("Carl") == (403, [])
    assert await react("Bo", "<b>hello") == (422, [])
    assert await react("Bo") == await react("Bo", "calm") == (200, [("Bo", "hiding")])
    stored = await party.stored()
    assert stored.row.reactions[0].turtle == stored.turtles[2]
    clock.now += guesses.REACTION_SECONDS
    assert await react("Bo", "calm") == (200, [("Bo", "hiding"), ("Bo", "calm")])
    for watcher in range(20):
        _, shown = await react(f"watcher {watcher}")
    assert shown == [("Bo", "calm")] + [("", "hiding")] * 7


async def test_a_guess_sends_its_maker_a_mark_and_a_deal_sends_no_whole_page(bo_is_out):
    party, sockets = bo_is_out, Sockets(bo_is_out.db)
    await sockets.news(party.id, "Bo")
    await party.guess("Bo", "Carl")
    assert '["set","guess-3",{"aria-pressed":"true"}]' in await sockets.news(party.id, "Bo")
    await party.shout("Carl")
    assert "guess-points" in await sockets.changed(party.id, "Bo")
