"""What the whole room sees of a tournament."""

import html
import json
import re
from xml.etree import ElementTree

import pytest

from tests.party import REAL_CARDS, game_of
from tests.screens.party.test_lobby import waiting_tv
from tests.stored_games import words
from tests.tournament import NAMES
from turtleking import rules
from turtleking.rules.tournament.length import CUT_SECONDS, break_seconds
from turtleking.screens.render_cache import RenderCache
from turtleking.screens.request import Request
from turtleking.screens.tournament import live
from turtleking.screens.tournament.tv.heat.tables import revealed_at
from turtleking.tournaments.next_round import shown_until


async def page(room, phone="TV", view="tv"):
    return await room.phone(phone).get(f"/t/{room.id}/{view}")


async def regions(room, cache=None):
    stored, cache = await room.stored(), cache or RenderCache()
    return live.without_frame(Request(room.db, "GET", "", "TV", cache_of=cache.at), stored, "/tv")


def said(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


async def shown(room, region):
    return said((await regions(room)).regions.elements[region])


async def call_time(room, number):
    await (await room.table(number)).post("Anna", "menu", type="end_game", version=1, id="stop")


async def test_the_lobby_counts_a_large_room_and_names_the_newest(room):
    await room.open(40)
    seen = await room.lobby.sees("TV", "/tv")
    assert f"40 are here {' '.join(NAMES[10:40])} 10 small tables · 2 heats and a final" in seen


async def test_the_stage_can_start_either_way(room):
    await room.open(9)
    stage = (await room.phone("Anna").get(f"/g/{room.id}/stage")).body
    assert re.findall(r"/start\?tables=(\w+)", stage) == ["one", "small"]


async def test_a_break_has_each_table_the_countdown_and_the_code_until_the_door_is_locked(room):
    stored = await (await room.started(9)).stored()
    for number, table in enumerate(stored.next_round.seating, 1):
        names = " ".join(stored.entrants[id].name for id in table)
        assert await shown(room, f"seats-{number}") == f"Table {number} {names}"
    assert f'data-countdown="{stored.next_round.begins}"' in (await page(room)).body
    assert stored.table.code in await room.sees("TV", "/tv")
    await room.lobby.post("Anna", "door", do="lock")
    assert stored.table.code not in await room.sees("TV", "/tv")


async def test_a_hall_is_listed_by_name_on_pages_that_all_come_round_in_the_break(room):
    stored = await (await room.started(200)).stored()
    drawn = (await regions(room)).regions
    pages = [drawn.elements[id] for id in drawn.lists["seating"] if id.startswith("names-")]
    listed = [said(row) for each in pages for row in re.findall("(?s)<li.*?</li>", each)]
    seats = enumerate(stored.next_round.seating, 1)
    assert set(listed) == {f"{stored.entrants[id].name} {at}" for at, ids in seats for id in ids}
    first_names = list(dict.fromkeys(row.split()[0] for row in listed))
    assert (first_names[:3], first_names[-2:]) == (["Alma", "Anna", "Bo"], ["Yasmin", "Åse"])
    seconds = drawn.attributes["seating"]["data-turn-seconds"]
    assert seconds * len(pages) <= break_seconds(200, stored.row.mode)


async def test_a_heat_tells_who_drinks_who_won_and_where_time_was_called(room):
    await room.started(12)
    first, second, _ = (await room.to_the_next_round()).latest_tables
    drinker, king = first.game.names[2], second.game.names[1]
    await (await room.table(1)).shout(drinker)
    await room.finish(2, kings=[king])
    await call_time(room, 3)
    assert (await shown(room, "table-1-1")).startswith(f"Table 1 {drinker} drinks")
    assert (await shown(room, "table-1-2")).startswith(f"Table 2 {king} won")
    assert (await shown(room, "table-1-3")).startswith("Table 3 Time was called")
    assert await shown(room, "playing-now") == "1 table is playing"


async def test_a_game_that_a_correction_opens_again_is_shown_with_its_heat(room):
    await room.started(8, **REAL_CARDS)
    await room.to_the_next_round()
    earlier = await room.table(2)
    await room.finish()
    await room.to_the_next_round()
    await earlier.command(rules.Undo())
    assert (await shown(room, "table-1-2")).startswith("Heat 1 · Table 2")
    assert await shown(room, "playing-now") == "3 tables are playing"


@pytest.mark.parametrize(("people", "is_named"), [(20, True), (48, False)])
async def test_kings_who_are_level_are_said_to_be(room, people, is_named):
    await room.started(people)
    await room.to_the_next_round()
    stored = await room.finish()
    kings = {table.game.sheet.king.name for table in stored.latest_tables}
    heading, _, names = (await shown(room, "leaders")).partition(" seats")
    assert heading == f"On the way to the final {len(kings)} are level for 4"
    assert set(names.split()) == (kings if is_named else set())


async def test_until_a_showdown_is_revealed_its_table_looks_as_it_did_and_no_card_is_sent(room):
    await room.started(8, tournament_limit=2)
    await room.to_the_next_round()
    table = await room.table(1)
    await table.to_the_next_deal()
    await table.do((await table.stored()).names[1], "peek", player=1, card=0)
    pages = [await page(room), await page(room, "Anna", "stage")]
    await table.to_the_pour()
    await table.to_the_brim()
    pages += [await page(room), await page(room, "Anna", "stage")]
    for each in pages:
        shown_part = each.body.partition('<div id="page"')[2]
        assert not re.search("playing-card|spades|hearts|diamonds|clubs", shown_part)
    game, drawn = await table.stored(), (await regions(room)).regions.elements["table-1-1"]
    before, after = drawn.split(f'<div data-from="{revealed_at(game)}">')
    assert f'data-until="{revealed_at(game)}"' in before
    assert revealed_at(game) > room.clock.now + 5
    assert re.findall(r'<li class="(.*?)"', before) == ["in"] * 4
    assert (before.count("face-worried"), before.count("drunk")) == (4, 0)
    assert f"{game.names[game.sheet.deals[0].player]} drinks" in said(after)


async def test_a_peek_sends_nothing_and_a_shout_only_its_table(room):
    await room.started(28)
    await room.to_the_next_round()
    table, cache = await room.table(3), RenderCache()
    await table.to_the_next_deal()
    name, dealt = (await table.stored()).names[1], await regions(room, cache)
    await table.do(name, "peek", player=1, card=0)
    assert 1 not in (await table.stored()).row.deal.waiting
    assert (await regions(room, cache)).tag == dealt.tag
    await table.to_the_pour()
    pouring = await regions(room, cache)
    assert "data-brim" in pouring.regions.elements["table-1-3"]
    await table.do(name, "shout", player=1)
    steps = json.loads((await regions(room, cache)).update_from(pouring))["steps"]
    assert [step[:2] for step in steps] == [["replace", "table-1-3"]]


async def test_the_cut_has_everyones_cards_and_the_finalists_come_after_it(room):
    await room.started(80, heats=1)
    await room.to_the_next_round()
    stored = await room.finish()
    coming, drawn = stored.next_round, (await regions(room)).regions.elements
    assert said(drawn["cut"]).startswith("20 are level for 4 seats")
    rows = re.findall("<li>.*?</li>", drawn["cut"], re.DOTALL)
    cards = [len(hand.cards) for hand in sorted(coming.cut, key=lambda hand: hand.player)]
    assert [row.count("playing-card") for row in rows] == cards
    names = [stored.entrants[id].name for id in sorted(coming.seating[0])]
    winners = [said(row) for row in rows if "Won the cut" in row]
    assert all(row.endswith(name) for row, name in zip(winners, names, strict=True))
    assert f'data-from="{shown_until(stored) + CUT_SECONDS}"' in drawn["finalists"]


async def test_the_final_is_the_games_tv_with_the_whole_room_and_no_way_in(room):
    await room.started(40, heats=1)
    final = (await room.to_the_final()).final.game
    for phone, view in (("TV", "tv"), ("Anna", "stage")):
        answer = await page(room, phone, view)
        assert f'data-path="/g/{final.id}/{view}"' in answer.body
        assert words(answer).startswith("The final To 3 sips")
        assert f"{'A watcher ' * 19}and 17 more" in words(answer)
        assert not re.search("Join at|No phone yet", words(answer))
    assert (await room.stored()).final.game.table.code is None


async def test_the_end_has_the_podium_the_best_guesser_and_the_poster(room):
    await room.started(9, heats=1, **REAL_CARDS)
    names = list((await room.to_the_final()).final.game.names.values())
    guesser, table = next(x for x in NAMES if x not in names), await room.table(1)
    await table.guess(guesser, names[0])
    await table.record(1)
    stored = await room.finish(kings=names[::-1])
    first, second, third, fourth = names[::-1]
    oracle = f"The oracle {guesser} guessed best, with 3 points"
    answer = await page(room)
    podium = f"{first} is the champion {first} 1 {second} 2 {third} 3 {fourth} 4 {oracle}"
    assert words(answer).startswith(podium)
    poster = re.search(r'<svg id="poster".*</text>\s*</g>\s*</svg>', answer.body, re.DOTALL)[0]
    assert ElementTree.fromstring(poster).get("aria-label").endswith(f"{first} is the champion")
    assert said(poster).startswith(f"{stored.row.name} {first} is the champion 9 players")
    assert said(poster).endswith(f"2 {second} 3 {third} 4 {fourth} {oracle}")


async def test_a_final_that_is_stopped_has_a_podium_and_no_champion(room):
    await room.started(6, heats=1)
    await room.to_the_final()
    await call_time(room, 1)
    answer = await page(room)
    assert words(answer).startswith("The final has no king, so there is no champion.")
    assert re.findall(r'<div class="(step-.*?)"', answer.body) == ["step-1"] * 4


async def test_a_room_that_empties_before_it_has_played_has_no_podium(room):
    await room.started(6)
    for name in NAMES[1:6]:
        await room.lobby.post(name, "door", do="leave")
    answer = await page(room)
    assert words(answer).startswith("Too few are left for a final")
    assert "step-" not in answer.body.partition("<main")[2]


async def test_a_name_stays_text_on_every_screen(room):
    await room.open(5, heats=1, **REAL_CARDS)
    await room.lobby.join("Eve", name := "<script>&amp;")
    await room.lobby.post("Anna", "start", tables="small")
    pages = [await page(room)]
    for _ in range(2):
        await room.to_the_next_round()
        pages.append(await page(room))
        await room.finish(kings=[name])
        pages.append(await page(room))
    for each in pages:
        assert "<script>" not in each.body
        assert name in words(each)


async def test_only_a_keeper_gets_the_stage_and_its_buttons_lead_back_to_it(room):
    await room.started(9)
    assert 'data-live="/tv"' in (await page(room, "Bo", "stage")).body
    assert "Pause" not in await room.sees("Anna", "/tv")
    assert (await room.sees("Anna", "/stage")).endswith("Pause Start now")
    answer = await room.post("Anna", "host", do="pause", round=1, view="/stage")
    assert words(answer).endswith("Go on Start now")


async def test_the_stage_finds_its_way_from_the_tournament_and_from_the_final(room):
    await room.open(9, heats=1)
    await room.lobby.post("Anna", "stage", stage=1)
    await room.lobby.post("Anna", "start", tables="small")
    assert 'data-live="/stage"' in (await room.phone("Anna").get(f"/t/{room.id}")).body
    final = (await room.to_the_final()).final.game
    assert 'data-live="/stage"' in (await room.phone("Anna").get(f"/g/{final.id}")).body


async def test_a_tv_is_paired_with_the_whole_tournament_and_moved_on_during_its_final(room):
    async def shows():
        return game_of(await room.phone("tv").get(f"/g/{tv}/tv"))

    await room.started(9, heats=1)
    await room.to_the_next_round()
    tv, code = await waiting_tv(room)
    for phone, offered in (("Bo", []), ("Anna", [room.id])):
        choices = (await room.phone(phone).get(f"/j/{code}")).body
        assert re.findall(r'name="table" value="(\w+)"', choices) == offered
    await room.phone("Anna").post(f"/g/{tv}/pair", table=room.id)
    assert await shows() == room.id
    await room.finish()
    final = (await room.to_the_next_round()).final.game
    assert await shows() == final.id
    party = game_of(await room.phone("Anna").post("/party"))
    choices = (await room.phone("Anna").get(f"/g/{party}/pair")).body
    assert re.findall(r'name="instead_of" value="(\w+)"', choices) == [room.id]
    await room.phone("Anna").post(f"/g/{party}/pair", instead_of=room.id)
    assert await shows() == party
    assert (await room.stored()).final.game.table.revision > final.table.revision


async def test_a_chat_is_told_that_the_link_is_a_tournament(room):
    stored = await (await room.started(9)).stored()
    head = (await room.phone("chat").get(f"/t/{room.id}")).body
    assert f'og:title" content="{stored.row.name}"' in head
    assert 'og:description" content="A Turtle King tournament for 9 players.' in head
