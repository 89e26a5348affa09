import pytest

from tests.party import REAL_CARDS, game_of
from turtleking import rules
from turtleking.tables.asking import id_of
from turtleking.tournaments import next_round
from turtleking.tournaments.stored_tournament import Stage


@pytest.mark.parametrize("agreed", [{}, REAL_CARDS])
async def test_nine_people_play_two_heats_and_a_final(room, agreed):
    await room.started(9, **agreed)
    stored = await room.to_the_end(champion="Bo")
    sizes = [[len(table.entrants) for table in each.tables] for each in stored.row.rounds]
    assert sizes == [[5, 4], [5, 4], [4]]
    assert (stored.stage, stored.champion.name) == (Stage.OVER, "Bo")
    assert stored.row.name in await room.sees("Bo")


async def leave(room, *names):
    for name in names:
        await room.lobby.post(name, "door", do="leave")


def names(stored, ids):
    return {stored.entrants[id].name for id in ids}


async def test_start_twice_seats_one_tournament(room):
    first = await (await room.started(9)).stored()
    for tables in ("small", ""):
        await room.lobby.post("Anna", "start", tables=tables)
    assert (await room.stored()).row == first.row
    assert (await room.stored()).table.game is None


async def test_the_heats_tables_all_get_their_cards_at_one_moment(room):
    stored = await (await room.started(28)).to_the_next_round()
    assert len({table.game.row.countdown.ends for table in stored.latest_tables}) == 1
    assert len(stored.latest_tables) == 7


async def test_a_countdown_that_a_stopped_server_slept_through_starts_again(room, clock):
    seated = (await (await room.started(9)).stored()).next_round
    clock.now = seated.begins + 60
    after = (await room.advance()).next_round
    assert (after.seating, after.begins > clock.now + 10) == (seated.seating, True)
    await room.to_the_next_round()
    table = await room.table(1)
    await table.wait_until(clock.now + 60)
    assert (await table.stored()).row.countdown.ends == clock.now + 5


async def test_a_latecomer_joins_the_next_heat(room):
    await (await room.started(8)).to_the_next_round()
    await room.lobby.join("Zita")
    stored = await room.finish()
    assert "Zita" in names(stored, sum(stored.next_round.seating, ()))
    assert sorted(map(len, stored.next_round.seating)) == [4, 5]


async def test_a_leaver_leaves_their_game_and_the_table_plays_on(room, clock):
    stored = await (await room.started(8)).to_the_next_round()
    table = await room.table(stored.table_of(2).number)
    await table.to_the_next_deal()
    await leave(room, "Bo")
    assert "Bo 0 left" in await table.players()
    await table.to_the_next_deal()
    assert len((await table.stored()).row.deal.hands) == 3


async def test_a_leavers_seat_in_the_final_goes_to_the_next(room):
    await room.started(12)
    for _ in range(2):
        await room.to_the_next_round()
        before = await room.finish()
    assert "Bo" in names(before, before.next_round.seating[0])
    await leave(room, "Bo")
    after = await room.stored()
    assert len(finalists := names(after, after.next_round.seating[0])) == 4
    assert "Bo" not in finalists
    assert after.standings == before.standings


async def test_with_five_left_the_final_comes_at_once_and_with_one_it_ends(room):
    await (await room.started(6)).to_the_next_round()
    await room.finish()
    await leave(room, "Freja")
    assert (await room.stored()).next_round.is_final
    await leave(room, "Emil", "Dina", "Carl")
    assert (await room.stored()).next_round.seating in (((1, 2),), ((2, 1),))
    await leave(room, "Bo")
    stored = await room.advance()
    assert (stored.stage, stored.champion, stored.next_round) == (Stage.STOPPED, None, None)


async def test_an_undo_and_a_redo_change_neither_the_seats_nor_the_cut(room):
    await room.started(28, **REAL_CARDS)
    for _ in range(2):
        await room.to_the_next_round()
        seated = (await room.finish()).next_round
        table = await room.table(1)
        await table.command(rules.Undo())
        assert (await room.advance()).stage is Stage.HEAT
        await table.command(rules.Redo())
        again = (await room.advance()).next_round
        assert (again.seating, again.cut) == (seated.seating, seated.cut)
    assert seated.cut


async def test_an_idle_table_plays_on_and_an_idle_room_pauses(room):
    await (await room.started(6)).to_the_next_round()
    for table in (await room.table(1), await room.table(2)):
        while not (await table.stored()).sheet.over:
            await table.to_the_next_deal()
            await table.to_the_end_of_the_peek()
            await table.to_the_brim()
    stored = await room.advance()
    assert (stored.row.is_idle, stored.next_round.begins) == (True, None)


async def test_a_dealt_game_that_is_opened_again_waits_for_its_players(room):
    await (await room.started(6)).to_the_next_round()
    await room.finish()
    table = await room.table(1)
    await table.command(rules.Undo())
    assert (await table.stored()).row.countdown.ends is None


async def test_an_earlier_heats_game_gets_its_players_back_when_they_are_free(room):
    await (await room.started(8)).to_the_next_round()
    await room.finish()
    old = await room.table((await room.stored()).table_of(2).number)
    await room.to_the_next_round()
    await old.command(rules.Undo())
    assert "Bo" in [player.name for player in (await old.stored()).people]
    await room.lobby.join("New phone", "Bo", claim=1)
    (asking,) = (await room.stored()).table.party.asking
    await room.lobby.post("Anna", "door", do="yes", asking=id_of(asking))
    assert game_of(await room.phone("New phone").get(f"/t/{room.id}")) != old.id
    await room.finish()
    assert game_of(await room.phone("New phone").get(f"/t/{room.id}")) == old.id
    await old.do("New phone", "resume")
    assert (await old.stored()).row.countdown.ends


async def test_when_the_app_deals_each_table_needs_a_phone(room):
    await room.open(12, without_phone=10)
    refused = await room.lobby.post("Anna", "start", tables="small")
    assert (refused.status, "each of the 3 tables needs a phone" in refused.body) == (422, True)
    await room.lobby.join("Zita")
    await room.lobby.post("Anna", "start", tables="small")
    stored = await room.to_the_next_round()
    assert [len(table.game.seats) for table in stored.latest_tables] == [1, 1, 1]


async def test_one_who_has_played_no_heat_takes_no_seat_from_those_who_have(room):
    await (await room.started(6, heats=1)).to_the_next_round()
    before = await room.finish()
    await leave(room, *names(before, before.next_round.seating[0][-1:]))
    await room.lobby.join("Zita")
    after = await room.stored()
    assert "Zita" not in names(after, after.next_round.seating[0])


async def test_a_leavers_results_go_back_unasked_only_to_their_own_phone(room):
    await (await room.started(8, heats=1)).to_the_next_round()
    await room.finish(kings=["Bo"])
    await leave(room, "Bo", "Hanne")
    await room.lobby.join("Hanne", "bo")
    stored = await room.stored()
    assert ([x.name for x in stored.table.party.asking], 2 in stored.here) == (["bo"], False)
    await room.lobby.join("Bo")
    assert 2 in (await room.stored()).next_round.seating[0]


async def test_a_name_that_is_mended_on_a_sheet_is_mended_everywhere(room):
    await (await room.started(8, without_phone=1, **REAL_CARDS)).to_the_next_round()
    await room.finish()
    own = (await room.to_the_next_round()).table_of(8)
    table, seat = await room.table(own.number), own.player(8).id

    async def rename(name):
        fields = {f"name-{x.id}": x.name for x in own.game.sheet.players} | {f"name-{seat}": name}
        return await table.post("Anna", "players", version=1, **fields)

    elsewhere = names(await room.stored(), set(range(1, 9)) - set(own.entrants)).pop()
    assert (await rename(elsewhere)).status == 422
    await rename("Johanne")
    assert "Is that you" in (await room.lobby.join("Her phone", "Johanne")).body
    stored = await room.finish()
    assert [x.name for t in stored.tables if (x := t.player(8))] == ["Johanne"] * 2
    assert (len(stored.entrants), stored.arrivals[8].name) == (8, "Johanne")


async def test_the_hosts_correction_does_not_give_the_guests_their_sheet_again(room, clock):
    await room.started(8, **REAL_CARDS)
    stored = await room.to_the_end(champion="Bo")
    final = await room.table(1)
    clock.now += 601
    await final.command(rules.MovePlayer(1, 2))
    version = stored.final.game.game.version + 1
    assert (await final.post("Bo", "undo", version=version)).status == 403


async def test_calling_time_on_one_table_does_not_cut_short_anothers_crowning(room, clock):
    await (await room.started(8)).to_the_next_round()
    crowned = next_round.shown_until(await room.finish(1))
    clock.now += 1
    await room.post("Anna", "host", do="call-time", game=(await room.table(2)).id)
    assert not (await room.stored()).unfinished
    assert next_round.shown_until(await room.stored()) == crowned > clock.now
