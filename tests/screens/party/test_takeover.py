"""A guest runs the table while the host is away."""

from functools import partial

import pytest

from tests.live_pages import Sockets
from tests.party import REAL_CARDS, game_of
from tests.stored_games import keeps, row_of, words
from turtleking.access import grants
from turtleking.access.rights import EVENING_SECONDS
from turtleking.formats.document import Document
from turtleking.games.erasing import erase_some_that_are_due
from turtleking.games.stored_game import IDLE_SECONDS
from turtleking.store import Database, Grant, Presence
from turtleking.store.keys import key_of
from turtleking.sync import server
from turtleking.sync.messages import Exchange, Wanted
from turtleking.tables import asking, presence


async def host_goes(party, seconds=presence.AWAY_SECONDS):
    """The time passes, and the server looks at the table."""
    party.clock.now += seconds
    table = (await party.stored()).table
    await party.db.run(partial(presence.tell_if_away, table_id=table.id))


async def take_over(party, guest="Bo"):
    await host_goes(party)
    return await party.post(guest, "door", do="take-over")


async def test_the_offer_comes_after_a_minute_and_goes_when_the_host_calls(party):
    await party.started(**REAL_CARDS)
    await host_goes(party, 59)
    assert "Take over" not in await party.sees("Bo")
    assert "already running the table" in words(await party.post("Bo", "door", do="take-over"))
    await host_goes(party, 1)
    assert "The host is away Take over" in await party.sees("Bo")
    assert "Take over" not in await party.sees("Watcher") + await party.sees("Bo", "/tv")
    await party.post("Anna", "here")
    assert "The host is away" not in await party.sees("Bo")


async def test_a_host_who_calls_stays_and_no_phone_hears_of_it(party):
    revision = (await (await party.started(**REAL_CARDS)).stored()).revision
    for _ in range(3):
        await host_goes(party, 50)
        assert (await party.post("Anna", "here")).status == 204
    assert (await party.stored()).revision == revision
    assert (await party.post("Bo", "here")).status == 403


async def test_a_push_from_the_hosts_engine_shows_that_they_are_there(party):
    stored = await (await party.started(**REAL_CARDS)).stored()
    await host_goes(party)
    pushed = Document(games=(server.for_phone(stored, len(stored.log), is_member=True),))
    assert not (
        await server.exchange(party.db, key_of("Anna"), Exchange(wanted=(), pushed=pushed), str)
    ).refused
    assert "The host is away" not in await party.sees("Bo")


async def test_after_a_restart_the_host_has_a_minute_to_call_again(party, store, clock):
    await party.started(**REAL_CARDS)
    clock.now += 600
    party.db = Database(store, clock)
    await host_goes(party, 59)
    assert "Take over" not in await party.sees("Bo")
    await host_goes(party, 1)
    assert "Take over" in await party.sees("Bo")


async def test_all_see_who_has_taken_over_and_the_host_takes_it_back(party):
    await party.started(**REAL_CARDS)
    assert "You run the table" in words(await take_over(party))
    assert (await party.post("Carl", "door", do="take-over")).status == 422
    for phone, view in (("Carl", ""), ("Watcher", "/sheet"), ("tv", "/tv"), ("Anna", "")):
        seen = await party.sees(phone, view)
        assert "Bo runs the table" in seen
        assert ("Take it back" in seen) == (phone == "Anna")
    await party.post("Bo", "deals", player=3, outcome="turtle", version=1)
    assert await party.players() == ["Anna 0 in", "Bo 0 in", "Carl 1 in"]
    assert (await party.post("Bo", "door", do="take-back")).status == 403
    await party.post("Anna", "door", do="take-back")
    assert not await keeps(party.db, party.id, "Bo")
    assert "runs the table" not in await party.sees("Carl")


async def test_the_notice_comes_as_an_update_that_leaves_the_rest_alone(party):
    await party.started(**REAL_CARDS)
    sockets = Sockets(party.db)
    await sockets.news(party.id, "Bo")
    await host_goes(party)
    assert "Take over" in (news := await sockets.news(party.id, "Bo"))
    assert news.startswith('{"from"')
    assert '"replace"' not in news


async def test_one_who_is_out_can_and_when_they_go_too_another_can(party):
    await party.started("Anna Bo Carl Dea", limit=2, **REAL_CARDS)
    await party.record(2, "showdown")
    await party.post("Dea", "door", do="leave")
    assert [(await take_over(party, x)).status for x in ("Watcher", "Dea", "Bo")] == [403, 403, 200]
    await take_over(party, "Carl")
    assert [await keeps(party.db, party.id, x) for x in ("Bo", "Carl")] == [False, True]


async def test_a_guest_starts_the_lobbys_game_and_the_rematch_for_the_host(party):
    await party.open("Anna Bo", limit=2, **REAL_CARDS)
    await take_over(party)
    await party.post("Bo", "start")
    await party.post("Bo", "deals", player=1, outcome="showdown", version=1)
    first = await party.stored()
    party.id = game_of(await party.phone("Bo").post("/new", **await party.rematch_form()))
    second = await party.stored()
    assert (second.table.id, second.seats) == (first.table.id, first.seats)
    assert first.row.added_by == second.row.added_by == key_of("Anna")
    assert await keeps(party.db, party.id, "Bo")


@pytest.mark.parametrize(
    "path", ["share?do=invite", "delete", "label", "order", "holiday", "turtle"]
)
async def test_it_gives_no_right_to_invite_or_to_file(party, path):
    await take_over(await party.started(**REAL_CARDS))
    assert (await party.post("Bo", path)).status == 403


async def test_it_changes_no_turtle_by_the_rematch_form(party):
    await party.started("Anna Bo", limit=2, **REAL_CARDS)
    await party.record(1, "showdown")
    before, form = (await party.stored()).turtles, await party.rematch_form()
    await take_over(party)
    assert "data-pick=" not in (await party.phone("Bo").get(f"/new?rematch={party.id}")).body
    form["turtles"] = '{"Anna": "grey-star-pirate"}'
    party.id = game_of(await party.phone("Bo").post("/new", **form))
    assert (await party.stored()).turtles == before


@pytest.mark.parametrize("has_started", [False, True])
async def test_the_guest_can_give_the_table_to_a_tv_and_no_other_guest_can(party, has_started):
    await (party.started() if has_started else party.open())
    await take_over(party)
    pair = f"/g/{game_of(await party.phone('tv').get('/tv'))}/pair"
    offered = [
        f'value="{party.id}"' in (await party.phone(x).get(pair)).body for x in ("Bo", "Carl")
    ]
    assert offered == [True, False]


async def test_a_removed_guest_cannot_let_themselves_into_the_hosts_seat(party):
    await party.open("Anna Bo", **REAL_CARDS)
    await party.join("Anna", "Mormor", other=1)
    await party.post("Anna", "door", do="remove", name="Bo")
    await party.post("Anna", "start")
    await host_goes(party)
    assert "Waiting for a yes" in words(await party.join("Bo", "Anna", claim=1))
    (asked,) = (await party.stored()).party.asking
    assert (await party.post("Bo", "door", do="yes", asking=asking.id_of(asked))).status == 403


async def test_it_gives_no_club_no_copy_and_no_other_game(party):
    await party.started("Anna Bo", limit=2, **REAL_CARDS)
    await party.record(1, "showdown")
    earlier = party.id
    await party.rematch()
    other = game_of(await party.phone("Anna").post("/new", name=["Ib", "Ea"]))
    page = await take_over(party)
    assert "data-snapshot" not in page.body
    assert [await keeps(party.db, x, "Bo") for x in (earlier, other)] == [False, False]
    assert (await party.phone("Bo").get(f"/c/{(await party.stored()).club.id}")).status == 404
    asked = Exchange(wanted=(Wanted(party.id),))
    assert party.id in (await server.exchange(party.db, key_of("Bo"), asked, str)).refused


async def test_it_ends_with_the_hosts_evening_however_the_guests_play_on(party, clock):
    await take_over(await party.started(**REAL_CARDS))
    for player in (1, 2, 3, 1, 2):
        clock.now += EVENING_SECONDS / 6
        version = (await party.stored()).game.version
        await party.post("Bo", "deals", player=player, outcome="turtle", version=version)
    assert len((await party.stored()).sheet.deals) == 5
    clock.now += EVENING_SECONDS / 6
    assert not await keeps(party.db, party.id, "Bo")
    assert "That party is over" in words(await take_over(party, "Carl"))
    clock.now += EVENING_SECONDS
    assert "door-notice" not in (await party.phone("Bo").get(f"/g/{party.id}")).body


@pytest.mark.parametrize(
    ("phone", "path"),
    [
        ("Bo", "door?do=leave"),
        ("Anna", "players?remove=2&version=1"),
        ("Anna", "share?do=take-back"),
    ],
)
async def test_it_ends_when_the_guest_goes_or_all_keepers_are_ended(party, phone, path):
    await take_over(await party.started(**REAL_CARDS))
    await party.post(phone, path)
    assert not await keeps(party.db, party.id, "Bo")


async def test_it_is_no_way_back_for_a_host_who_is_shut_out_of_the_club(party):
    await take_over(await party.started(**REAL_CARDS))
    club = (await party.stored()).club

    async def shut_out(tx):
        await grants.end(tx, club, await tx.find(Grant, club=club.id))

    await party.db.run(shut_out)
    assert not await keeps(party.db, party.id, "Bo")
    assert (await take_over(party, "Anna")).status == 403


async def test_the_deal_goes_on_and_no_card_that_the_dead_phone_showed_comes_along(party):
    await party.open("Anna Bo")
    for name in ("Mormor", "Ib"):
        await party.join("Anna", name, other=1)
    await party.post("Anna", "start")
    await party.do("Anna", "deal")
    await party.do("Anna", "peek", player=1, card=0)
    await party.do("Anna", "pass", player=1)
    await party.do("Anna", "peek", player=3, card=0)
    await party.do("Bo", "peek", player=2, card=0)
    assert "Pass the phone to Ib" in words(await take_over(party))
    assert (await party.do("Bo", "peek", player=3, card=0)).status == 403
    await party.do("Bo", "pour")
    assert (await row_of(party.db, party.id)).deal.pouring


@pytest.mark.parametrize("view", ["", "/menu", "/players", "/share", "/stage"])
async def test_each_of_the_hosts_pages_calls_in_and_no_guests_does(party, view):
    await party.started()
    pages = [await party.phone(name).get(f"/g/{party.id}{view}") for name in ("Anna", "Bo")]
    assert [f'data-presence="/g/{party.id}/here"' in page.body for page in pages] == [True, False]


async def test_when_the_host_was_seen_is_erased_with_the_table(party, db, clock):
    await party.open()
    assert await db.run(lambda tx: tx.find(Presence))
    clock.now += IDLE_SECONDS
    await db.run(erase_some_that_are_due)
    assert not await db.run(lambda tx: tx.find(Presence))
