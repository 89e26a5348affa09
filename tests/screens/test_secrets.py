"""Two games that differ only in unseen cards must send the same bytes to everyone."""

import secrets
from contextlib import closing
from random import Random

import pytest

from tests.dealt_game import ONE_PHONE, OWN_PHONES, DealtGame
from tests.live_pages import Sockets
from tests.stored_games import HOST, Visitor, addresses, change, get
from turtleking.formats.sheet_json import sheet_fields
from turtleking.screens.play.game.live import VIEWS
from turtleking.sql.store import open_store
from turtleking.store import Database
from turtleking.sync.server import listing

PHONES = ("host", "guest", "Anna", "Bo", "watcher")
# Anna sees her 9 and Bo his jack. The bot's card tells it to shout in only one of the games.
# Anna, who shouts, has the lowest hand in neither.
STACKS = ((9, 8, 3, 11, 2, 14), (9, 13, 12, 11, 14, 4))
IDS = Random()
SOCKETS = {}


@pytest.fixture(autouse=True)
def same_ids(monkeypatch):
    """Ids, secrets and codes come from `IDS`, so that a seed makes them alike in two games."""
    monkeypatch.setattr(secrets, "token_urlsafe", lambda size: IDS.randbytes(16).hex())
    monkeypatch.setattr(secrets, "choice", IDS.choice)


async def pages_sent(db, stored, phones):
    """But for a new TV's. The workbooks and the club's picture repeat what other pages hold.

    A socket sends nothing but the differences between its pages, also in regions with no slot.
    """
    sent, sockets = {}, SOCKETS.setdefault(db, Sockets(db))
    for phone in phones:
        for view in VIEWS:
            await sockets.news(stored.id, phone, view)
            page = sockets.pages[phone, view]
            sent[phone, f"socket{view}"] = page.layout, page.regions
        for address in addresses(stored, "GET"):
            if address != "/tv" and not address.endswith((".xlsx", ".png")):
                IDS.seed(phone + address)
                sent[phone, address] = await Visitor(db, phone).get(address)
    return sent


async def all_that_is_sent(dealt):
    stored = await change(dealt.db, dealt.stored.id, lambda x: x.with_table(code="ACDEFH"))
    return await pages_sent(dealt.db, stored, PHONES) | {
        "the API and its socket": sheet_fields(stored.sheet, stored.game.version, stored.id),
        "the host's engine": await dealt.db.run(listing, HOST),
    }


async def play_a_deal(path, clock, mode, stack, card=1):
    clock.now = 1_800_000_000.0
    IDS.seed(0)
    with closing(open_store(f"sqlite:///{path}")) as store:
        dealt, moments = DealtGame(Database(store, clock), clock), []
        anna, bo = ("Anna", "Bo") if mode.own_phones else ("host", "host")
        await dealt.start(mode, "Anna Bo Bip", stack, bots={"Bip": "timid"})
        moments.append(await all_that_is_sent(dealt))
        for deed, details, phone in (
            ("peek", (1, 0), anna),
            ("pass", (1,), "host"),
            ("peek", (2, card), bo),
            ("pour", (), "host"),
            ("shout", (1,), anna),
        ):
            if deed == "shout":
                await dealt.to_the_pour()
            await dealt.do(deed, *details, on=phone)
            moments.append(await all_that_is_sent(dealt))
        await Visitor(dealt.db).post(f"/g/{dealt.stored.id}/undo", version=2)
        assert not (await get(dealt.db, dealt.stored.id)).sheet.deals
        return [*moments, await all_that_is_sent(dealt)]


@pytest.mark.parametrize("mode", [OWN_PHONES, ONE_PHONE])
async def test_unseen_cards_change_no_byte(tmp_path, clock, mode):
    one = await play_a_deal(tmp_path / "one.db", clock, mode, STACKS[0])
    other = await play_a_deal(tmp_path / "other.db", clock, mode, STACKS[1])
    assert one == other


async def test_a_seen_card_changes_its_owners_page_alone_and_only_until_the_shout(tmp_path, clock):
    one = await play_a_deal(tmp_path / "one.db", clock, OWN_PHONES, STACKS[0], card=0)
    other = await play_a_deal(tmp_path / "other.db", clock, OWN_PHONES, STACKS[1], card=0)
    differing = [{key for key in a if a[key] != b[key]} for a, b in zip(one, other, strict=True)]
    # These addresses all lead to the game's own page.
    paths = (
        "socket",
        "socket/guess",
        "/j/ACDEFH",
        *(f"/g/{'g' * 20}{view}" for view in ("", "/join", "/attention", "/guess")),
    )
    his_page = {("Bo", path) for path in paths}
    assert differing == [set()] * 3 + [his_page] * 2 + [set()] * 2


async def pages_that_differ(tmp_path, clock, mode, phones, steps):
    """After each step, the phones that can tell two decks apart in which every card differs."""
    plays = []
    for stack in ((2, 3, 4, 5, 6, 7), (9, 10, 11, 12, 13, 14)):
        IDS.seed(0)
        with closing(open_store(f"sqlite:///{tmp_path}/{stack[0]}.db")) as store:
            dealt, moments = DealtGame(Database(store, clock), clock), []
            await dealt.start(mode, stack=stack, phones=phones)
            for phone, deed in steps:
                address = f"/g/{dealt.stored.id}/felt?deal={dealt.deal_id}&card=0&do={deed}"
                await Visitor(dealt.db, phone).post(address)
                moments.append(await all_that_is_sent(dealt))
            plays.append(moments)
    return [{key[0] for key in a if a[key] != b[key]} for a, b in zip(*plays, strict=True)]


@pytest.mark.parametrize(("mode", "phones"), [(ONE_PHONE, ""), (OWN_PHONES, "host")])
async def test_a_phone_that_goes_round_alone_shows_each_card_and_only_in_its_turn(
    tmp_path, clock, mode, phones
):
    steps = [
        ("guest", "peek&player=1"),
        ("host", "peek&player=1"),
        ("host", "pass&player=1"),
        ("host", "peek&player=2"),
        ("Bo", "sit&player=2"),
        ("host", "pour"),
    ]
    differing = await pages_that_differ(tmp_path, clock, mode, phones, steps)
    once_bo_has_sat_down = set() if mode.own_phones else {"host"}
    assert differing == [set(), {"host"}, set(), {"host"}, once_bo_has_sat_down, set()]


@pytest.mark.parametrize("taker", ["host", "watcher"])
async def test_the_cards_of_a_freed_seat_change_no_byte(tmp_path, clock, taker):
    steps = [
        ("Bo", "peek&player=2"),
        ("host", "stand&player=2"),
        (taker, "sit&player=2"),
        (taker, "peek&player=2"),
        ("host", "call-off"),
    ]
    differing = await pages_that_differ(tmp_path, clock, OWN_PHONES, "Anna Bo Carl", steps)
    assert differing == [{"Bo"}] + [set()] * 4
