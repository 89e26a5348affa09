"""A guest's phone, from the first seating to their place at the end."""

import re
from functools import partial

from tests.party import REAL_CARDS
from tests.screens.tournament.guests import finish, guests_at, lands, tables_of
from tests.stored_games import words
from tests.tournament import NAMES
from turtleking.rules.tournament.length import CUT_SECONDS
from turtleking.screens.render_cache import RenderCache
from turtleking.screens.request import Request
from turtleking.screens.tournament import live
from turtleking.tournaments.next_round import shown_until


def names(stored, entrants):
    return [stored.entrants[id].name for id in entrants]


async def test_a_break_names_the_table_and_those_who_sit_there_and_nobody_else(room):
    stored = await (await room.started(12, without_phone=3)).stored()
    for number, table in enumerate(stored.next_round.seating, 1):
        own, *others = sorted(names(stored, table), key=NAMES.index)
        seen = await room.sees(own)
        assert f"Heat 1 begins in Table {number} " in seen
        assert [name for name in NAMES[:12] if re.search(rf"\b{name}\b", seen)] == others
        assert seen.count("Shares a phone") == len(set(others) & set(NAMES[9:12]))
        assert "Kings meet" not in seen


async def test_kings_meet_and_only_they_are_promised_the_final(room):
    await (await room.started(28)).to_the_next_round()
    stored = await room.finish()
    king, last = names(stored, (stored.standings[0].person, stored.standings[-1].person))
    assert "Table 1 Kings meet" in await room.sees(king)
    assert "Win, and you are in the final" in await room.sees(king)
    assert not re.search("Kings meet|you are in the final", await room.sees(last))


async def test_a_phone_is_led_to_its_table_then_to_one_that_plays_and_then_to_the_break(room):
    await (await room.started()).to_the_next_round()
    own, other = await tables_of(room)
    guest = (await guests_at(own))[0]
    assert await lands(room, guest) == f"/g/{own.id}"
    await finish(own)
    assert await lands(room, guest) == f"/g/{other.id}/guess"
    await finish(other)
    assert await lands(room, guest) == f"/t/{room.id}"
    assert "Finding the seats" in words(await room.phone(guest).get(f"/g/{other.id}/guess"))


async def test_a_latecomer_guesses_and_then_gets_a_table(room):
    await (await room.started()).to_the_next_round()
    await room.lobby.join("Late")
    assert "Guess along until the next round begins" in await room.sees("Late")
    await room.finish()
    assert "Heat 2 begins in Table" in await room.sees("Late")


async def test_one_who_comes_during_the_final_guesses_at_it(room):
    stored = await (await room.started()).to_the_final()
    await room.lobby.join("Late")
    assert await lands(room, "Late") == f"/g/{stored.final.game.id}/guess"


async def test_a_leaver_is_offered_the_door_under_their_name(room):
    await (await room.started()).to_the_next_round()
    await room.finish()
    page = await room.lobby.post("Bo", "door", do="leave")
    assert "Thanks for playing!" in words(page)
    assert f'href="/g/{room.id}/join?name=Bo"' in page.body
    assert "begins in Table" in words(await room.lobby.join("Bo"))


async def test_one_whom_a_sheet_marks_as_left_comes_back_with_one_tap(room):
    await (await room.started(**REAL_CARDS)).to_the_next_round()
    table, _ = await tables_of(room)
    keeper, leaver, *_ = await guests_at(table)
    await table.post(keeper, "players", leaves=2, version=1)
    await room.finish()
    room.clock.now += 1
    assert 'value="return"' in (await room.phone(leaver).get(f"/t/{room.id}")).body
    back = await room.lobby.post(leaver, "door", do="return")
    assert "begins in Table" in words(back)
    assert f'id="last-sheet" class="button" href="/g/{table.id}"' in back.body


async def test_only_the_host_is_offered_to_end_a_pause_that_the_host_made(room):
    await room.started()
    await room.post("Anna", "host", do="pause", round=1, view="")
    assert "Paused Go on" in await room.sees("Anna")
    assert "Go on" not in await room.sees("Bo")


async def test_anyone_in_the_room_is_offered_to_end_a_pause_that_came_by_itself(room):
    stored = await (await room.started()).stored()

    async def go_idle(tx):
        tx.update(stored.row, is_paused=True, is_idle=True)

    await room.db.run(go_idle)
    assert "Is anyone there? Go on" in await room.sees("Bo")
    assert "Go on" not in await room.sees("Stranger")


async def to_a_cut(room):
    """The first of five tables' kings are level, and four of them get a seat."""
    await (await room.started(20, heats=1)).to_the_next_round()
    stored = await room.finish()
    cutters = [hand.player for hand in stored.next_round.cut]
    (loser,) = set(cutters) - set(stored.next_round.seating[0])
    return stored, *names(stored, (stored.next_round.seating[0][0], loser))


async def test_a_cut_is_told_once_the_tv_has_shown_it(room):
    stored, winner, loser = await to_a_cut(room)
    assert "The final You won the cut!" in await room.sees(winner)
    assert "No. 5 You lost the cut" in await room.sees(loser)
    page = (await room.phone(loser).get(f"/t/{room.id}")).body
    assert f'data-until-told="{shown_until(stored) + CUT_SECONDS}"' in page
    assert page.index("data-once-told hidden") < page.index("You lost the cut")


async def test_at_the_end_each_has_their_own_place_and_all_have_the_champion(room):
    stored = await (await room.started()).to_the_end()
    for id, place in stored.places.items():
        seen = await room.sees(stored.entrants[id].name)
        under = "You are the champion!" if place == 1 else "of 9"
        assert f"No. {place} {under} 1 {stored.champion.name} Champion" in seen
        assert "Share the poster" in seen
    assert f"{stored.champion.name} is the champion" in await room.sees("Stranger")


async def test_a_phone_says_why_the_tournament_is_cut_short(room):
    await (await room.started(7)).to_the_next_round()
    await room.finish()
    for name in NAMES[2:4]:
        await room.lobby.post(name, "door", do="leave")
    assert "so the final comes now" in await room.sees("Bo")
    for name in ("Anna", *NAMES[4:7]):
        await room.lobby.post(name, "door", do="leave")
    assert re.search(r"the tournament has ended. No. \d of 7", await room.sees("Bo"))


async def test_a_final_that_was_stopped_crowns_nobody(room):
    await (await room.started()).to_the_final()
    await (await room.table(1)).post("Anna", "menu", type="end_game", version=1)
    assert "there is no champion. No. 1 of 9" in await room.sees("Anna")


async def test_a_stranger_and_the_standings_get_the_tables_and_are_never_sent_on(room):
    await (await room.started()).to_the_next_round()
    stored = await room.finish(1)
    for phone, view in (("Stranger", ""), ("Bo", "/standings"), ("Anna", "/standings")):
        assert await lands(room, phone, view) == f"/t/{room.id}{view}"
        page = await room.phone(phone).get(f"/t/{room.id}{view}")
        assert all(f'href="/g/{game}"' in page.body for game in stored.games)
        assert f"Standings 1 {stored.tables[0].game.row.king}" in words(page)


async def test_a_host_with_no_seat_gets_the_hosts_screen_until_the_end(room):
    await room.started()
    assert "The host’s screen" in await room.sees("Anna")
    assert "The host’s screen" not in await room.sees("Bo")
    await room.lobby.post("Anna", "door", do="leave")
    assert await lands(room, "Anna") == f"/t/{room.id}/host"
    await room.to_the_end()
    assert await lands(room, "Anna") == f"/t/{room.id}"


async def test_a_host_who_has_finished_with_real_cards_gets_the_hosts_screen(room):
    await (await room.started(**REAL_CARDS)).to_the_next_round()
    other, own = await tables_of(room)
    await finish(own)
    assert await lands(room, "Anna") == f"/t/{room.id}/host"
    assert await lands(room, (await guests_at(own))[0]) == f"/g/{other.id}/guess"


async def test_an_arrival_sends_nothing_much_to_the_phones_at_other_tables(room):
    await room.started(28)
    cache = RenderCache()

    async def pages():
        stored = await room.stored()
        asking = partial(Request, room.db, "GET", "", cache_of=cache.at)
        return [live.without_frame(asking(name), stored, "") for name in NAMES[:28]]

    before = await pages()
    await room.lobby.join("Late")
    updates = [new.update_from(old) for old, new in zip(before, await pages(), strict=True)]
    assert sum('"own"' in update for update in updates) == 4
    assert all(update.startswith('{"from"') and len(update) < 5000 for update in updates)
