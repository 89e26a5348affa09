"""A tournament on the TV: its screens, and what its script shows when."""

from pathlib import Path

from tests.browser.stills import played, still
from tests.browser.test_party import scan
from tests.browser.test_party_screens import TV
from tests.browser.test_tv import LAPTOP, POST
from tests.tournament import NAMES
from turtleking.rules.tournament.length import CUT_SECONDS
from turtleking.screens.tournament.tv.heat.tables import revealed_at
from turtleking.tournaments.next_round import shown_until


async def tv(room, later=0):
    return await still(room.db, "TV", f"/t/{room.id}/tv", later=later)


def visible(stills, selector):
    return [
        " ".join(x.split()) for x in stills.page.locator(f"{selector}:visible").all_inner_texts()
    ]


def at(stills, moment):
    stills.page.evaluate("(to) => { moment = to; dispatchEvent(new Event('clock-set')); }", moment)


def test_every_screen(stills, room):
    async def play():
        async def look(later=0):
            for phone, view in (("TV", "tv"), ("Anna", "stage")):
                screens.append(await still(room.db, phone, f"/t/{room.id}/{view}", later=later))

        screens = []
        await room.started(9, heats=1)
        await look()
        await room.to_the_next_round()
        await room.finish(1)
        await (await room.table(2)).to_the_pour(0.5)
        await look()
        stored = await room.finish()
        for later in (CUT_SECONDS - 1, CUT_SECONDS + 1):
            await look(shown_until(stored) - room.clock.now + later)
        await room.to_the_next_round()
        await look()
        await room.finish()
        await look()
        return screens

    for screen in played(play()):
        stills.show(screen, TV).check_screen()
    with stills.page.expect_download() as download:
        stills.phone.press("Share the picture")
    assert Path(download.value.path()).read_bytes().startswith(b"\x89PNG")


def test_the_last_showdown_is_told_when_its_table_has_seen_it_and_then_comes_the_break(
    stills, room
):
    async def play():
        await room.started(6, tournament_limit=1)
        await room.to_the_next_round()
        await room.finish(1)
        table = await room.table(2)
        await table.record(1)
        await table.to_the_pour()
        await table.to_the_brim()
        return await room.advance(), await tv(room)

    stored, screen = played(play())
    game = stored.latest_tables[1].game
    stills.show(screen, TV)
    at(stills, revealed_at(game) - 0.1)
    assert visible(stills, "#table-1-2 h2") == ["Table 2 Showdown!"]
    assert visible(stills, "#playing p") == ["1 table is playing"]
    assert game.sheet.king.name not in str(visible(stills, ".on-the-way"))
    at(stills, revealed_at(game) + 0.1)
    assert visible(stills, "#table-1-2 h2") == [f"Table 2 {game.sheet.king.name} won"]
    assert game.sheet.king.name in str(visible(stills, ".on-the-way"))
    assert visible(stills, "h1") == ["Heat 1 of 2"]
    at(stills, shown_until(stored) + 0.1)
    assert [text[:16] for text in visible(stills, "h1")] == ["Heat 2 begins in"]


def test_a_large_room_takes_turns_and_tables_that_have_finished_make_way(stills, room):
    async def play():
        await room.started(48)
        seated = await tv(room)
        await room.to_the_next_round()
        await room.finish(2, 3)
        many = await tv(room, later=20)
        await room.finish(*range(4, 12))
        return seated, many, await tv(room, later=20)

    def in_turns(screen, selector):
        stills.show(screen, TV)
        for turn in range(3):
            at(stills, screen.moment + 8.1 * turn)
            yield [text.split()[-1] for text in visible(stills, selector)]

    seated, many, few = played(play())
    first, second, again = in_turns(seated, ".page-of-names li > b")
    assert (sorted(map(int, first + second)), again) == (sorted([*range(1, 13)] * 4), first)
    turns = [" ".join(turn) for turn in in_turns(many, ".small-table h2 b")]
    assert turns == ["1 4 5 6 7", "8 9 10 11 12", "1 4 5 6 7"]
    assert list(in_turns(few, ".small-table h2 b")) == [["1", "12"]] * 3


def test_a_paired_tv_follows_to_the_final_and_on_to_the_next_party(phones, server):
    def stop_tables():
        """With everyone level, the cut picks the finalists."""
        found = host.page.evaluate(
            "(path) => fetch(path).then((x) => x.json())", f"/api/tournaments/{id}"
        )
        for table in found["rounds"][-1]["tables"]:
            send(f"/g/{table['game']}/menu", type="end_game", version=1, id="stop")

    def send(path, **fields):
        assert host.page.evaluate(POST, [path, fields]) == 200

    host, screen = phones(server.phone_url), phones(server.phone_url, **LAPTOP).open("/tv")
    scan(host, screen).press("Host a party")
    id = host.game_path.removeprefix("/g/")
    send(f"/g/{id}/lobby", heats=1, app_deals="False", app_pours="False")
    for name in NAMES[:6]:
        send(f"/g/{id}/join", other=1, name=name, colour="red", shell="dots", hat="bow")
    screen.sees("Freja")
    host.open()
    send(f"/g/{id}/start", tables="small")
    screen.sees("Heat 1 begins in")
    send(f"/t/{id}/host", do="start", round=1)
    screen.sees("2 tables are playing")
    stop_tables()
    screen.sees("6 are level for 4 seats")
    send(f"/t/{id}/host", do="start", round=2)
    screen.sees("Deal 1")
    screen.open(f"/t/{id}/tv").sees("Deal 1")
    host.press("Host a party", "Show it on a TV")
    host.click(host.page.locator("[name=instead_of]"))
    screen.sees("Scan to join")
    assert screen.game_path == host.game_path
