"""Two games that differ only in unseen cards must send the same bytes to everyone."""

from contextlib import closing

import pytest

from tests.felt import ONE_PHONE, OWN_PHONES, Felt
from tests.tables import HOST, Visitor, addresses
from turtleking.formats.sheet_json import dump_sheet
from turtleking.games import dealing, keeping
from turtleking.games.games import Games
from turtleking.rules import Undo
from turtleking.sql.store import open_store

PHONES = ("host", "Anna", "Bo", "watcher")
# Anna sees her 9 and Bo his jack. The bot's card tells it to shout in only one of the games.
STACKS = ((9, 2, 3, 11, 2, 14), (9, 13, 12, 11, 14, 4))
# These draw a new secret or code each time, and none reads the deal.
DRAWN_ANEW = ("/new", "/share")


async def all_that_is_sent(felt):
    table = await felt.games.change(felt.table.id, lambda table: table.with_state(code="ACDEFH"))
    sent = {"the API and its socket": dump_sheet(table.game, table.id)}
    for phone in PHONES:
        for address in addresses(table, "GET"):
            if not address.endswith(DRAWN_ANEW):
                sent[phone, address] = await Visitor(felt.games, phone).get(address)
    return sent


async def play_a_deal(path, clock, way, stack, card=1):
    clock.now = 1_800_000_000.0
    with closing(open_store(f"sqlite:///{path}")) as store:
        felt, moments = Felt(Games(store, clock), clock), []
        anna, bo = ("Anna", "Bo") if way.own_phones else ("host", "host")
        await felt.start(way, "Anna Bo Bip", stack, bots={"Bip": "timid"})
        moments.append(await all_that_is_sent(felt))
        for deed, details, phone in (
            (dealing.peek, (1, 0), anna),
            (dealing.pass_on, (1,), "host"),
            (dealing.peek, (2, card), bo),
            (dealing.pour, (), "host"),
            (dealing.shout, (1,), anna),
        ):
            if deed is dealing.shout:
                await felt.to_the_pour()
            await felt.do(deed, *details, on=phone)
            moments.append(await all_that_is_sent(felt))
        await keeping.run(felt.games, felt.table.id, HOST, Undo(), "undo", version=2)
        return [*moments, await all_that_is_sent(felt)]


@pytest.mark.parametrize("way", [OWN_PHONES, ONE_PHONE])
async def test_unseen_cards_change_no_byte(tmp_path, clock, way):
    one = await play_a_deal(tmp_path / "one.db", clock, way, STACKS[0])
    other = await play_a_deal(tmp_path / "other.db", clock, way, STACKS[1])
    assert one == other


async def test_a_seen_card_changes_its_owners_page_alone_and_only_until_the_shout(tmp_path, clock):
    one = await play_a_deal(tmp_path / "one.db", clock, OWN_PHONES, STACKS[0], card=0)
    other = await play_a_deal(tmp_path / "other.db", clock, OWN_PHONES, STACKS[1], card=0)
    differing = [{key for key in a if a[key] != b[key]} for a, b in zip(one, other, strict=True)]
    his_page = {("Bo", "/j/ACDEFH"), ("Bo", f"/g/{'g' * 20}")}
    assert differing == [set()] * 3 + [his_page] * 2 + [set()] * 2
