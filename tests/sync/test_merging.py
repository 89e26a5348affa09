"""Two keepers have both played on. The host's phone reaches the server first."""

import pytest

from tests.family import game_in
from tests.stored_games import change, get
from tests.stories import told
from turtleking import rules
from turtleking.games import taps
from turtleking.games.merge.sides import side_of
from turtleking.games.merge.waiting_taps import Tap
from turtleking.rules.audit import audit
from turtleking.rules.dealing.cards import DECK
from turtleking.rules.dealing.showdown import Showdown, Turned
from turtleking.rules.events import DealRecorded
from turtleking.store.errors import Unavailable
from turtleking.sync.messages import KEY
from turtleking.sync.status import Saved

TURTLE, SHOWDOWN = rules.Outcome


async def both_play(host, guest, game, hosts, guests, shared=""):
    await host.play(game, shared)
    await host.sync()
    await guest.sync()
    for phone, story in ((host, hosts), (guest, guests)):
        await phone.play(game, *([story] if isinstance(story, str) else story))
        await phone.sync()


async def the_one_game(on_server, host, guest, game):
    await guest.sync()
    await host.sync()
    stored = await get(on_server, game)
    for phone in (host, guest):
        assert (await phone.get(game)).log == stored.log
        assert await phone.saved(game) is Saved.EVERYWHERE
    return stored.game


@pytest.mark.parametrize(
    ("shared", "hosts", "guests", "sheet"),
    [
        ("", "", "Bo:turtle Bo:turtle undo redo", "Bo:turtle Bo:turtle"),
        ("", "Bo:turtle Anna:turtle", "Bo:turtle Anna:turtle", "Bo:turtle Anna:turtle"),
        ("", "Bo:turtle", "Bo:turtle Bo:turtle", "Bo:turtle Bo:turtle"),
        ("", "Bo:turtle Anna:turtle", "Bo:turtle", "Bo:turtle Anna:turtle"),
        # A slip that one of them took back is no reason to drop the other's real deal.
        ("", "Bo:turtle Bo:turtle", "Bo:turtle Bo:turtle undo", "Bo:turtle Bo:turtle"),
        ("", "Carl:turtle undo Bo:turtle", "Anna:turtle undo Bo:turtle", "Bo:turtle"),
        ("Anna:turtle", "undo Bo:turtle", "undo Bo:turtle Carl:turtle", "Bo:turtle Carl:turtle"),
        ("Anna:turtle undo", "redo", "redo Bo:turtle", "Anna:turtle Bo:turtle"),
        ("", "Bo:turtle", ["Anna:turtle", rules.CorrectDeal(1, "Bo", TURTLE)], "Bo:turtle"),
        ("", "Bo:turtle", ["Bo:turtle", rules.CorrectDeal(1, "Anna", TURTLE)], "Anna:turtle"),
        ("", ["Anna:turtle", rules.CorrectDeal(1, "Bo", TURTLE)], "Bo:turtle", "Bo:turtle"),
        ("Anna:turtle Bo:turtle", [rules.DeleteDeal(1)], [rules.DeleteDeal(1)], "Bo:turtle"),
        ("", [rules.AddPlayer("Dea")], [rules.AddPlayer("Dea"), "Dea:turtle"], "Dea:turtle"),
        ("", "Bo:turtle Anna:turtle undo", "Bo:turtle Anna:turtle", "Bo:turtle Anna:turtle"),
        ("Anna:turtle", "Bo:turtle", "undo", "Bo:turtle"),
        ("Anna:turtle", "Bo:turtle", [rules.CorrectDeal(1, 3, TURTLE)], "Carl:turtle Bo:turtle"),
        ("", [rules.AddPlayer("Dea")], "Bo:turtle", "Bo:turtle"),
        ("Anna:turtle", [rules.InsertDeal(1, 3, TURTLE)], [rules.DeleteDeal(1)], "Carl:turtle"),
        # A forgotten deal, and a later one like it.
        (
            "Bo:turtle Carl:showdown",
            [rules.InsertDeal(2, "Anna", SHOWDOWN)],
            "Anna:showdown",
            "Bo:turtle Anna:showdown Carl:showdown Anna:showdown",
        ),
        # The order in which they were typed says nothing.
        (
            "",
            "Anna:turtle Bo:turtle Carl:showdown Bo:showdown",
            ["Anna:turtle Carl:showdown", rules.InsertDeal(2, "Bo", TURTLE)],
            "Anna:turtle Bo:turtle Carl:showdown Bo:showdown",
        ),
        (
            "Bo:turtle",
            [rules.InsertDeal(1, "Anna", TURTLE)],
            [rules.InsertDeal(1, "Anna", TURTLE), "Carl:turtle"],
            "Anna:turtle Bo:turtle Carl:turtle",
        ),
        ("Bo:turtle", [rules.CorrectDeal(1, 1, TURTLE)], "undo Anna:turtle", "Anna:turtle"),
    ],
)
@pytest.mark.parametrize("order", [1, -1])
async def test_what_both_recorded_counts_once_with_nobody_asked(
    on_server, host, guest, game, shared, hosts, guests, sheet, order
):
    await both_play(host, guest, game, *(hosts, guests)[::order], shared)
    assert told(await the_one_game(on_server, host, guest, game)) == sheet


@pytest.mark.parametrize(
    ("shared", "hosts", "guests", "sheet"),
    [
        ("", "Bo:turtle Anna:turtle", "Bo:turtle Carl:turtle", "Bo:turtle Anna:turtle Carl:turtle"),
        # The guest's mending holds.
        (
            "",
            "Anna:turtle Bo:turtle",
            ["Bo:turtle Anna:showdown", rules.CorrectDeal(2, "Carl", SHOWDOWN)],
            "Anna:turtle Bo:turtle Carl:showdown",
        ),
        (
            "",
            "Anna:turtle Bo:turtle",
            ["Bo:turtle Anna:showdown", rules.DeleteDeal(2)],
            "Anna:turtle Bo:turtle",
        ),
        # Different changes to one deal.
        (
            "Anna:turtle",
            [rules.CorrectDeal(1, "Bo", TURTLE)],
            [rules.CorrectDeal(1, "Carl", TURTLE)],
            "Carl:turtle",
        ),
        ("Anna:turtle", [rules.CorrectDeal(1, "Bo", TURTLE)], "undo", "Bo:turtle"),
        # One doubled deal, of which each has removed another copy.
        ("Bo:turtle Bo:turtle", [rules.DeleteDeal(1)], "undo", "Bo:turtle"),
        ("Bo:turtle " * 3, "undo", [rules.DeleteDeal(1)], "Bo:turtle Bo:turtle"),
        # One forgotten deal, put in on either side of its like.
        ("Bo:turtle", [rules.InsertDeal(1, "Bo", TURTLE)], "Bo:turtle", "Bo:turtle Bo:turtle"),
        # The same, by undoing and typing again.
        (
            "Bo:turtle",
            [rules.InsertDeal(1, "Anna", TURTLE)],
            "undo Anna:turtle Bo:turtle",
            "Anna:turtle Bo:turtle",
        ),
        (
            "",
            [rules.AddPlayer("Dea"), "Dea:turtle"],
            [rules.AddPlayer("Emil"), "Emil:showdown"],
            "Dea:turtle Emil:showdown",
        ),
    ],
)
async def test_where_both_have_more_the_tail_waits_for_a_person(
    on_server, host, guest, game, shared, hosts, guests, sheet
):
    await both_play(host, guest, game, hosts, guests, shared)
    assert await guest.saved(game) is Saved.NEEDS_ATTENTION
    assert (await get(on_server, game)).log == (await host.get(game)).log
    await guest.agree(game)
    assert told(await the_one_game(on_server, host, guest, game)) == sheet


@pytest.mark.parametrize(
    ("ticked", "sheet"),
    [
        ((), ""),
        ((0, 1, 4), "Anna:turtle Bo:turtle Carl:turtle"),
        ((1, 2, 3), "Bo:turtle Bo:turtle Bo:showdown"),
    ],
)
async def test_any_row_can_be_ticked_in_or_out(on_server, host, guest, game, ticked, sheet):
    await both_play(
        host, guest, game, "Bo:turtle Bo:showdown", "Bo:turtle Carl:turtle", "Anna:turtle"
    )
    sources = [row.source for row in (await guest.question(game)).rows]
    assert sources == ["common", "both", "again", "theirs", "mine"]
    await guest.agree(game, ticked)
    assert told(await the_one_game(on_server, host, guest, game)) == sheet


async def test_the_other_keepers_correction_can_be_ticked_in(on_server, host, guest, game):
    corrections = ([rules.CorrectDeal(1, name, TURTLE)] for name in ("Bo", "Carl"))
    await both_play(host, guest, game, *corrections, shared="Anna:turtle")
    await guest.agree(game, ticked={1})
    assert told(await the_one_game(on_server, host, guest, game)) == "Bo:turtle"


async def test_ticks_that_break_the_rules_are_not_stored(host, guest, game):
    await both_play(host, guest, game, "Bo:showdown", "Bo:turtle " * 2, "Bo:showdown " * 2)
    *_, last = (await guest.question(game)).rows
    assert (last.ticked, str(last.refusal)) == (False, "Bo went out in deal 4.")
    assert not await guest.agree(game, ticked=range(5))
    assert await guest.saved(game) is Saved.NEEDS_ATTENTION


async def test_the_keeper_can_say_that_all_were_different_deals(on_server, host, guest, game):
    await both_play(host, guest, game, "Bo:turtle Anna:turtle", "Bo:turtle Carl:turtle")
    await guest.agree(game, apart=True)
    merged = await the_one_game(on_server, host, guest, game)
    assert told(merged) == "Bo:turtle Anna:turtle Bo:turtle Carl:turtle"


async def deal_with_cards(phone, game):
    cards = Showdown(tuple(Turned(who, DECK[2 * who : 2 * who + 2]) for who in (1, 2, 3)))
    deal = DealRecorded(len((await phone.get(game)).game.sheet.deals) + 1, 1, SHOWDOWN, cards)
    await change(phone.db, game, lambda stored: stored.append(deal, "dealt", phone.db.now()), KEY)
    return cards


@pytest.mark.parametrize(
    ("hosts", "kept"),
    [("Bo:turtle", [1, 0]), ("Anna:showdown", [1]), ("Anna:showdown Bo:turtle", [1, 0])],
)
async def test_a_merged_deal_keeps_its_turned_cards(on_server, host, guest, game, hosts, kept):
    cards = await deal_with_cards(guest, game)
    await host.play(game, hosts)
    await host.sync()
    await guest.sync()
    if await guest.question(game):
        await guest.agree(game)
    merged = await the_one_game(on_server, host, guest, game)
    lines = side_of(await get(on_server, game)).lines
    assert [line.turned for line in lines] == [cards if each else None for each in kept]
    assert audit(merged.start, merged.events) == merged


@pytest.mark.parametrize("first_back", [0, 1])
async def test_comings_and_goings_keep_their_place_among_the_deals(
    on_server, host, guest, game, first_back
):
    await guest.play(game, rules.AddPlayer("Dea"), "Dea:turtle")
    await host.play(game, "Bo:turtle", rules.WithdrawPlayer("Carl"))
    await guest.play(game, "Carl:turtle")
    first, second = (host, guest, host)[first_back : first_back + 2]
    await first.sync()
    await second.sync()
    await second.agree(game)
    await second.sync()
    merged = await the_one_game(on_server, host, guest, game)
    assert told(merged) == "Dea:turtle Bo:turtle Carl:turtle"
    assert [(x.kind, x.after_deal) for x in merged.sheet.moves] == [("join", 0), ("leave", 3)]


async def let_in_dea_before(host, guest, game, deals):
    """The guest's merge undoes the host's deals, and records them again after Dea's."""
    await guest.play(game, rules.AddPlayer("Dea"), "Dea:turtle")
    await host.play(game, deals)
    await host.sync()
    await guest.sync()
    await guest.agree(game)
    await guest.sync()


@pytest.mark.parametrize(
    ("mending", "sheet"),
    [
        (rules.Undo(), "Dea:turtle Anna:turtle"),
        (rules.DeleteDeal(1), "Dea:turtle Bo:turtle"),
        (rules.CorrectDeal(1, "Carl", TURTLE), "Dea:turtle Carl:turtle Bo:turtle"),
    ],
)
async def test_a_deal_that_was_recorded_again_to_let_in_a_latecomer_is_still_the_same_deal(
    on_server, host, guest, game, mending, sheet
):
    await let_in_dea_before(host, guest, game, "Anna:turtle Bo:turtle")
    await host.play(game, mending)
    await host.sync()
    assert told(await the_one_game(on_server, host, guest, game)) == sheet


async def test_a_waiting_undo_takes_back_a_deal_that_was_recorded_again(
    on_server, host, guest, game
):
    await let_in_dea_before(host, guest, game, "Anna:turtle")
    undo = Tap("undo", rules.Undo(), shown=2, seen=2, at=on_server.now())
    stored = taps.record(await get(on_server, game), host.key, [undo], on_server.now())
    assert (told(stored.game), taps.counted_once(stored)) == ("Dea:turtle", {})


async def test_names_seats_and_removals_from_both_hold(on_server, host, guest, game):
    hosts = [rules.AddPlayer("Dea"), rules.RemovePlayer("Carl"), "Bo:turtle"]
    swap = [rules.RenamePlayer(*each) for each in ((1, "X"), (2, "Anna"), (1, "Bo"))]
    await both_play(host, guest, game, hosts, [*swap, rules.MovePlayer(2, 1)])
    players = (await the_one_game(on_server, host, guest, game)).sheet.players
    assert [(x.name, x.total) for x in players] == [("Anna", 1), ("Bo", 0), ("Dea", 0)]


async def test_two_players_who_would_share_a_name_are_a_question(on_server, host, guest, game):
    await both_play(host, guest, game, [rules.AddPlayer("Dea")], [rules.RenamePlayer(2, "Dea")])
    assert str((await guest.question(game)).outcome) == "Two players cannot both be called Dea."
    assert not await guest.agree(game)
    await guest.agree(game, ticked={0})
    players = (await the_one_game(on_server, host, guest, game)).sheet.players
    assert [each.name for each in players] == ["Anna", "Bo", "Carl", "Dea"]


@pytest.mark.parametrize(
    "changes",
    [
        [rules.ChangeRules({"limit": limit}) for limit in (4, 5)],
        [rules.RenamePlayer(2, name) for name in ("Bob", "Bodil")],
        [rules.AddPlayer("Dea", start) for start in (1, 2)],
    ],
    ids=["rule", "name", "starting total"],
)
async def test_of_two_changes_that_differ_the_later_is_proposed(
    on_server, host, guest, game, changes
):
    await both_play(host, guest, game, changes[:1], changes[1:])
    wanted = (await guest.get(game)).game.sheet
    assert await guest.saved(game) is Saved.NEEDS_ATTENTION
    await guest.agree(game)
    sheet = (await the_one_game(on_server, host, guest, game)).sheet
    assert sheet.rules == wanted.rules
    assert [(x.name, x.total) for x in sheet.players] == [(x.name, x.total) for x in wanted.players]


@pytest.mark.parametrize(
    ("choice", "sheet"),
    [
        ("drop", "Bo:turtle Anna:turtle"),
        ("copy", "Bo:turtle Anna:turtle"),
    ],
)
async def test_the_other_answers(on_server, host, guest, game, choice, sheet):
    await both_play(host, guest, game, "Bo:turtle Anna:turtle", "Bo:turtle Carl:turtle")
    copy = game_in(await guest.decide(game, choice))
    assert told(await the_one_game(on_server, host, guest, game)) == sheet
    if choice == "copy":
        assert told((await get(on_server, copy)).game) == "Bo:turtle Carl:turtle"


async def test_each_keeps_the_house_rule_that_the_other_changed(on_server, host, guest, game):
    changes = [rules.ChangeRules({"limit": 4})], [rules.ChangeRules({"ace": "low"})]
    await both_play(host, guest, game, *changes)
    agreed = (await the_one_game(on_server, host, guest, game)).sheet.rules
    assert (agreed.limit, agreed.ace) == (4, "low")


async def test_a_phone_plays_on_while_undecided_and_an_old_answer_is_not_taken(host, guest, game):
    await both_play(host, guest, game, "Anna:turtle", "Bo:turtle")
    shown = (await guest.get(game)).row.revision
    await guest.play(game, "Carl:turtle")
    await guest.decide(game, "drop", agreed_at=shown)
    await guest.sync()
    assert await guest.sheet(game) == "Bo:turtle Carl:turtle"


async def test_both_are_told_of_what_counted_once_and_can_say_no(on_server, host, guest, game):
    await both_play(host, guest, game, "Bo:turtle", "Bo:turtle")
    await host.sync()
    assert len(taps.counted_once(await host.get(game))) == 1
    twice = taps.count_twice(await get(on_server, game), 2, on_server.now())
    assert told(twice.game) == "Bo:turtle Bo:turtle"


async def test_an_undo_follows_a_deal_whose_answer_was_lost(on_server, host, guest, game):
    guest.loses_answers = True
    await guest.play(game, "Bo:turtle")
    with pytest.raises(Unavailable):
        await guest.replica.sync([game])
    guest.loses_answers = False
    await guest.play(game, "undo Anna:turtle")
    assert told(await the_one_game(on_server, host, guest, game)) == "Anna:turtle"
