"""What the whole room sees of a party, and moving its TV."""

import html
import json
import re

import pytest

from tests.live_pages import Sockets
from tests.party import REAL_CARDS, game_of
from tests.screens.party.test_lobby import waiting_tv
from tests.stored_games import words

FIVE = "Anna Bo Carl Dea Emil"
# Hands of two in seat order: Anna has 5, and the others more.
ANNA_LOWEST = (2, 3, 9, 10, 11, 12, 13, 14, 7, 8)


async def people(party, phone="tv", view="/tv"):
    """The words of each player, and of each in the bottom row."""
    page = (await party.phone(phone).get(f"/g/{party.id}{view}")).body

    def said(kinds):
        items = re.findall(rf'<li id="(?:{kinds})-.*?</li>', page, re.DOTALL)
        items = [re.sub(r'<small id="note.*?</small>|<[^>]*>', " ", each) for each in items]
        return [" ".join(html.unescape(each).split()) for each in items]

    return said("player"), said("out|arrival|watcher")


async def with_emil_out(party, **agreed):
    await party.started(FIVE, ANNA_LOWEST, limit=4, **agreed)
    for player in (5, 5):
        await party.record(player, "showdown")


async def test_those_still_to_peek_have_cards_face_down_and_the_seconds_run(party):
    await (await party.started()).to_the_next_deal()
    await party.do("Bo", "peek", player=2, card=0)
    assert await people(party) == (["Anna ? ?", "Bo", "Carl ? ?"], [])
    assert "The pour starts in" in await party.sees("tv", "/tv")


async def test_a_showdown_lays_each_hand_by_its_player_with_the_cut_that_settled_it(party):
    await (await party.started()).to_the_pour()
    await party.to_the_brim()
    players, _ = await people(party)
    assert [re.sub(r"(Cut) \w+", r"\1", each) for each in players] == [
        "Anna 2 5 7 Cut",
        "Bo 3 4 7 Cut",
        "Carl K A 27",
    ]


async def test_who_goes_out_is_shown_large_until_the_next_deal_and_then_in_the_row(party):
    await with_emil_out(party)
    await party.join("Freja", look="blue-dots-cap")
    assert (await people(party))[0][4] == "Emil"
    await party.to_the_pour()
    await party.join("Gry", look="pink-dots-cap")
    players, row = await people(party)
    assert (players, row) == (
        ["Anna", "Bo", "Carl", "Dea", "Freja"],
        ["Emil Out", "Gry In next deal"],
    )


async def test_the_guesses_show_once_they_close_and_then_who_was_right(party):
    await with_emil_out(party)
    await party.to_the_pour(0.2)
    for phone, name in (("Emil", "Bo"), ("one", "Carl"), ("two", "Carl"), ("three", "Carl")):
        await party.guess(phone, name)
    assert await people(party) == (["Anna", "Bo", "Carl", "Dea"], ["Emil Out"])
    pour = (await party.stored()).row.deal.pour
    await party.wait_until(pour.began + 0.6 * pour.seconds)
    players, row = await people(party)
    assert (players[1:3], row[1:]) == (["Bo 25% guess", "Carl 75% guess"], ["A watcher"] * 3)
    await party.do("Bo", "shout", player=2)
    players, row = await people(party)
    assert (players[1], row[:2]) == ("Bo 25% guessed", ["Emil Out +3", "A watcher"])
    assert "Emil guessed right" in await party.sees("tv", "/tv")


async def test_with_real_cards_the_guesses_are_shown_as_the_last_deals(party):
    await with_emil_out(party, **REAL_CARDS)
    await party.guess("Emil", "Bo")
    await party.record(3)
    await party.guess("Emil", "Anna")
    assert (await people(party))[0] == ["Anna", "Bo 100% in deal 3", "Carl", "Dea"]
    assert "Nobody guessed right" in await party.sees("tv", "/tv")


async def test_a_reaction_sends_the_tv_only_itself(party, db):
    await with_emil_out(party)
    await (sockets := Sockets(db)).news(party.id, "tv", "/tv")
    await party.post("Emil", "reactions", mood="worried")
    ((action, place, sent),) = json.loads(await sockets.news(party.id, "tv", "/tv"))["steps"]
    assert (action, place) == ("append", "reactions")
    assert "#face-worried" in sent
    assert ">Emil<" in sent


async def test_a_shout_sends_the_tv_no_more_at_a_large_table(party, db):
    await party.started(" ".join(["Anna", *(f"Bo{number}" for number in range(25))]))
    await party.to_the_pour()
    await (sockets := Sockets(db)).news(party.id, "tv", "/tv")
    await party.do("Bo3", "shout", player=5)
    assert len((await sockets.news(party.id, "tv", "/tv")).encode()) < 4000


@pytest.mark.parametrize("players", [3, 12])
async def test_the_crowning_has_the_awards_and_everyone_once_after_a_showdown(party, players):
    names = ["Anna", *(f"Bo{number:02}" for number in range(players - 1))]
    await party.started(" ".join(names), (2, 3, 13, 14), limit=2)
    await party.guess("watcher", names[-1])
    for player in range(players, 2, -1):
        await party.record(player, "showdown")
    await party.to_the_pour()
    await party.to_the_brim()
    page = (await party.phone("tv").get(f"/g/{party.id}/tv")).body.partition("last-scenes")[0]
    assert sorted(re.findall(r'class="name" dir="auto">(?:<[^>]*>)*(\w+)', page)) == names
    assert "The oracle" in page


async def test_the_lobby_teaches_the_game_while_guests_gather(party):
    await party.open(limit=5)
    assert re.search("Carl .* Peek at one card .* 5 sips, and", await party.sees("tv", "/tv"))


async def shown_by(party, tv):
    return game_of(await party.phone("tv").get(f"/g/{tv}/tv"))


async def test_only_a_keeper_of_both_tables_moves_a_tv_from_one_to_the_other(party):
    await party.started()
    tv, _ = await waiting_tv(party)
    await party.phone("Anna").post(f"/g/{tv}/pair", table=party.id)
    await party.post("Anna", "menu", type="end_game", version=1, id="stop")
    await party.rematch()
    hers, his = [game_of(await party.phone(x).post("/party")) for x in ("Anna", "Bo")]
    assert "Move the TV" not in words(await party.phone("Bo").get(f"/g/{his}/pair"))
    for phone in ("Bo", "Anna"):
        assert (await party.phone(phone).post(f"/g/{his}/pair", instead_of=party.id)).status == 403
    await party.phone("Bo").post(f"/g/{tv}/pair")
    assert await shown_by(party, tv) == party.id
    page = await party.phone("Anna").get(f"/g/{hers}/pair")
    assert re.findall(r'name="instead_of" value="(\w+)"', page.body) == [party.id]
    await party.phone("Anna").post(f"/g/{hers}/pair", instead_of=party.id)
    assert await shown_by(party, tv) == hers


async def test_two_games_of_the_same_people_differ_in_the_list_of_a_tv(party, clock):
    for _ in range(2):
        await party.started(**REAL_CARDS)
        clock.now += 60
    _, code = await waiting_tv(party)
    page = (await party.phone("Anna").get(f"/j/{code}")).body
    first, second = re.findall(r'name="table" value="\w+">(.*?)</button>', page, re.DOTALL)
    assert first != second
