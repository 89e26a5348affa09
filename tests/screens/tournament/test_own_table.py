"""A tournament's game pages. A guest acts only at their own table, and within the host's rules."""

import re

import pytest

from tests.party import REAL_CARDS
from tests.screens.tournament.guests import dealt, drinks, finish, guests_at, tables_of
from tests.stored_games import words
from tests.tournament import NAMES
from turtleking.screens.routes import ROUTES
from turtleking.store.keys import key_of
from turtleking.tables.dealing.scenes import scenes_of

REAL_JUG = {"app_deals": True, "app_pours": False}
DEEDS = "sit stand deal pause resume skip shout hold peek pass pour full interrupt call-off"
AT_DOOR = "leave return remove lock bot take-over take-back invite"


async def in_first_heat(room, *details, **agreed):
    await (await room.started(*details, **agreed)).to_the_next_round()
    return await tables_of(room)


def data(page, name):
    found = re.search(rf'data-{name}="(.*?)"', page.body)
    return found and found[1]


@pytest.mark.parametrize("agreed", [{}, REAL_CARDS])
async def test_a_games_pages_say_where_it_is_and_offer_no_seat_and_no_rematch(room, agreed):
    table, _ = await in_first_heat(room, without_phone=2, **agreed)
    where = f"Table {(await table.stored()).row.tournament.table} · Heat 1"
    for phone in ("Anna", min(await guests_at(table), key=NAMES.index), "Stranger"):
        for view in ("", "/menu"):
            seen = await table.sees(phone, view)
            assert where in seen
            assert not re.search("Which one are you|Change seat|That’s me|Join in|Free the", seen)
    assert "New player" not in await table.sees("Anna", "/players")
    await table.sees("Anna", "/share")
    assert (await table.stored()).table.code is None
    await finish(table)
    assert (await table.sees("Anna")).endswith("Back to the tournament") == bool(agreed)
    assert "Rematch" not in await table.sees("Anna")
    form = {"rematch": table.id, "name": ["Bo", "Carl"], "secret": "a secret of some length"}
    assert "has no rematch" in words(await table.phone("Anna").post("/new", **form))


async def test_the_way_back_opens_after_the_scenes_and_leaves_time_to_undo(room):
    table, _ = await in_first_heat(room, **REAL_CARDS)
    keeper = table.phone((await guests_at(table))[0])
    page = await keeper.get(f"/g/{table.id}")
    assert (data(page, "way-back"), data(page, "back-at")) == (f"/t/{room.id}", None)
    await finish(table)
    stored, tv = await table.stored(), await table.phone("TV").get(f"/g/{table.id}/tv")
    assert float(data(await keeper.get(f"/g/{table.id}"), "back-at")) >= stored.touched + 10
    assert float(data(tv, "back-at")) == stored.touched + scenes_of(stored).ends
    assert data(tv, "way-back") == f"/t/{room.id}/tv"


async def test_the_menu_leads_out_of_the_tournament_and_the_host_to_their_screen(room):
    table, _ = await in_first_heat(room, **REAL_CARDS)
    guest = (await guests_at(table))[0]
    own, hosts = [await table.phone(x).get(f"/g/{table.id}/menu") for x in (guest, "Anna")]
    assert f'action="/g/{room.id}/door?do=leave"' in own.body
    assert not re.search("host’s screen|House rules|Cards and jug|Stop early", words(own))
    assert f'href="/t/{room.id}/host"' in hosts.body
    assert (data(own, "presence"), data(hosts, "presence")) == (None, f"/g/{room.id}/here")


@pytest.mark.parametrize("agreed", [{}, REAL_JUG, REAL_CARDS])
async def test_no_post_at_another_table_changes_it_or_shows_a_card(room, agreed):
    own, other = await in_first_heat(room, **agreed)
    guest = (await guests_at(own))[0]
    await drinks(other, "Anna", "turtle")
    if agreed != REAL_CARDS:
        await dealt(other)
        await other.do("Anna", "peek", player=(await other.stored()).game.player("Anna").id, card=0)
    before = await other.stored()
    form = {"player": 1, "card": 0, "outcome": "turtle", "version": before.game.version}
    form |= {"type": "end_game", "leaves": 1, "limit": 9, "name": "Bo", "mood": "calm", "stage": 1}
    paths = [x.path.replace("{number}", "1") for x in ROUTES if x.act and x.path.startswith("/g/")]
    paths = [re.sub(r"\{\w+\}", other.id, path) for path in paths]
    assert f"/g/{other.id}/felt" in paths
    for path in paths:
        for action in f"{DEEDS} {AT_DOOR}".split() if re.search("felt|door|share", path) else [""]:
            deal = 2 if path.endswith("guesses") else before.row.deal and before.row.deal.id
            page = await other.phone(guest).post(path, do=action, deal=deal, **form)
            assert "playing-card" not in str(page.body), (path, action)
            assert await other.stored() == before, (path, action)


async def test_two_at_a_table_keep_its_sheet_and_one_deal_counts_once(room):
    table, _ = await in_first_heat(room, **REAL_CARDS)
    first, second, *_ = await guests_at(table)
    for keeper in (first, second):
        await table.post(keeper, "deals", player=1, outcome="turtle", version=1)
    await table.post(second, "deals", player=2, outcome="showdown", version=2)
    assert (await table.players())[:2] == [f"{first} 1 in", f"{second} 2 in"]


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("house-rules", {"type": "change_rules", "limit": 9}),
        ("menu", {"type": "change_rules", "limit": 9}),
        ("menu", {"type": "end_game"}),
        ("way", {"app_deals": True, "app_pours": True}),
        ("players", {"remove": 2}),
        ("players", {"name-2": "Loser", "was-2": "x"}),
    ],
)
async def test_only_the_host_changes_what_was_agreed_and_a_guest_cannot_undo_it(room, path, form):
    table, _ = await in_first_heat(room, **REAL_CARDS)
    guest, before = (await guests_at(table))[0], await table.stored()
    if "was-2" in form:
        form = form | {"was-2": before.names[2]}
    assert "only the host" in words(await table.post(guest, path, version=1, **form))
    assert await table.stored() == before
    await table.post("Anna", path, version=1, **form)
    changed = await table.stored()
    await table.post(guest, "undo", version=changed.game.version)
    assert await table.stored() == changed != before


async def test_a_seated_keeper_gets_no_seat_and_no_cards_but_their_own(room):
    table, _ = await in_first_heat(room, **REAL_JUG)
    first, second, *_ = await guests_at(table)
    await table.do(second, "deal")
    before = await table.stored()
    assert before.dealer == key_of(first)
    for action, player in (("peek", 1), ("sit", 1), ("stand", 1), ("stand", 2), ("pass", 2)):
        assert (await table.do(second, action, player=player, card=0)).status >= 400
    assert await table.stored() == before


async def shared_table(room):
    """With the owner of the phone that is shared, another phone's, and a guest with none."""
    for table in await in_first_heat(room, 12, without_phone=4):
        stored = await dealt(table)
        phones = [stored.names[seat] for seat in stored.seats.values()]
        if len(phones) in (2, 3) and "Anna" not in phones:
            return table, *phones[:2], next(x for x in stored.people if x.name not in phones)
    raise AssertionError


async def peeks_in_turn(table, phone):
    """All that is done is what the shared phone offers. Gives those who have peeked on it."""
    peeked = []
    while (await table.stored()).row.deal.pour is None:
        page = await table.phone(phone).get(f"/g/{table.id}")
        offered = re.search(r'id="(?:card-0|go-on)"[^>]* formaction="(.*?)"', page.body)
        if offered is None:
            stored = await table.stored()
            own = stored.row.deal.waiting[0]
            await table.do(stored.names[own], "peek", player=own, card=0)
            continue
        peeked += re.findall(r"player=(\d).*do=peek", offered[1])
        assert (await table.phone(phone).post(offered[1].replace("&amp;", "&"))).status == 200
    return list(map(int, peeked))


async def test_a_guest_with_no_phone_plays_on_one_whose_owner_is_in_or_out(room):
    table, owner, other, guest = await shared_table(room)
    for _ in range(2):
        assert "Who drinks?" not in await table.sees(owner)
        assert guest.id in await peeks_in_turn(table, owner)
        await table.wait_until((await table.stored()).row.deal.pour.began)
        for phone, action in ((other, "shout"), (owner, "call-off")):
            assert (await table.do(phone, action, player=guest.id)).status == 403
        others_id = (await table.stored()).game.player(other).id
        assert (await table.do(owner, "shout", player=others_id)).status == 403
        await table.do(owner, "shout", player=guest.id)
        while (await table.stored()).game.player(owner).status == "in":
            await drinks(table, owner)
        await dealt(table)
    assert f"{guest.name} 2 in" in await table.players()


async def test_another_phone_is_shared_when_its_owner_leaves(room):
    table, owner, other, guest = await shared_table(room)
    await room.lobby.post(owner, "door", do="leave")
    await dealt(table)
    assert guest.id in await peeks_in_turn(table, other)
    assert "Undo" not in await table.sees(other)
