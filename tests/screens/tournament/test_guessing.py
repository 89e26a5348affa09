"""Guesses across a tournament's tables."""

from tests.live_pages import Sockets
from tests.party import REAL_CARDS
from tests.screens.tournament.guests import drinks, finish, guests_at, tables_of
from tests.stored_games import words
from tests.tournament import NAMES
from turtleking import rules
from turtleking.tables.asking import id_of
from turtleking.tables.guessing import scores
from turtleking.tournaments.guessing import best_guessers, guess_points


async def points(room):
    stored = await room.stored()
    return {stored.entrants[id].name: won for id, won in guess_points(stored).items()}


async def one_is_out(room, **agreed):
    """At two tables of four. Gives the guest's table, the other, and that guest."""
    await (await room.started(8, **agreed)).to_the_next_round()
    own, other = await tables_of(room)
    await drinks(own, guest := (await guests_at(own))[-1], times=2)
    return own, other, guest


async def guesses_right(table, phone):
    drinker = min((await table.stored()).sheet.still_in, key=lambda x: x.total).name
    assert (await table.guess(phone, drinker)).status == 200
    await drinks(table, drinker, "turtle")


async def test_points_go_with_a_guesser_from_table_to_table_and_into_the_final(room):
    own, other, guest = await one_is_out(room, heats=1)
    assert "Who drinks?" in await room.sees(guest)
    await guesses_right(own, guest)
    await finish(own)
    assert "2 points Who drinks?" in await room.sees(guest)
    await guesses_right(other, guest)
    assert "5 points Who drinks?" in await room.sees(guest)
    await finish(other)
    await room.to_the_next_round()
    assert "5 points · No. 1 Who drinks?" in await room.sees(guest)
    await guesses_right(await room.table(1), guest)
    stored = await room.finish()
    assert [stored.entrants[id].name for id in best_guessers(guess_points(stored))] == [guest]
    assert f"{guest} guessed best, with 8 points" in await room.sees("Anna")


async def test_the_sum_follows_a_correction(room):
    own, other, guest = await one_is_out(room)
    await guesses_right(own, guest)
    await guesses_right(other, guest)
    assert await points(room) == {guest: 5}
    await own.command(rules.CorrectDeal(3, 2, rules.Outcome.TURTLE))
    assert await points(room) == {guest: 3}


async def test_one_who_is_still_in_cannot_guess_at_another_table(room):
    own, other, _ = await one_is_out(room)
    refused = await other.guess((await guests_at(own))[0], "Anna")
    assert "You are still in at your own table" in words(refused)
    assert not (await other.stored()).row.guessers


async def test_one_person_on_two_phones_counts_once(room):
    _, other, guest = await one_is_out(room)
    await other.guess(guest, "Anna")
    await room.lobby.join("New phone", guest, claim=1)
    (asking,) = (await room.stored()).table.party.asking
    await room.lobby.post("Anna", "door", do="yes", asking=id_of(asking))
    await other.guess("New phone", "Anna")
    await other.guess(guest, "Anna")
    await drinks(other, "Anna")
    assert await points(room) == {guest: 3}


async def test_a_stranger_guesses_but_gets_no_title(room):
    _, other, _ = await one_is_out(room)
    await guesses_right(other, "Stranger")
    assert best_guessers(guess_points(await room.stored())) == []


async def test_with_real_cards_one_who_is_out_keeps_the_sheet_or_chooses_to_guess(room):
    own, _, guest = await one_is_out(room, **REAL_CARDS)
    assert "+1 +2" in await room.sees(guest)
    assert f'href="/g/{own.id}/guess"' in (await own.phone(guest).get(f"/g/{own.id}")).body
    assert "Keep the sheet" in await own.sees(guest, "/guess")


async def test_one_write_tells_a_game_of_all_who_come_from_a_table(room):
    own, other, _ = await one_is_out(room)
    await finish(own)
    before = await other.stored()
    for guest in await guests_at(own):
        await room.sees(guest)
    after = await other.stored()
    assert after.row.revision == before.row.revision + 1
    assert {each.name for each in after.row.guessers} == set(await guests_at(own))


async def test_a_room_of_guessers_is_scored_once_for_all_their_pages(room, monkeypatch):
    stored = await (await room.started(28, heats=1)).to_the_final()
    final, sockets, scored = await room.table(1), Sockets(room.db), []
    await drinks(final, stored.final.game.names[1], "turtle")
    monkeypatch.setattr(scores, "_as_now", lambda _, guesser: scored.append(guesser) or guesser)
    for name in NAMES[:28]:
        await sockets.news(final.id, name, "/guess")
    assert len(scored) == 28
