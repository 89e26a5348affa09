"""Two keepers and one sheet. Each phone's taps are told as a story, from the version it saw."""

import uuid

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.stored_games import GUEST, HOST, change, get, run, seated
from tests.stories import play, told
from turtleking import rules
from turtleking.games import errors, storage, taps
from turtleking.games.commands import save_form
from turtleking.games.log import log_of
from turtleking.games.merge.proposal import propose
from turtleking.games.merge.waiting_taps import Tap, phones_sheet
from turtleking.games.stored_game import StoredGame, local_day
from turtleking.people.roster import Roster
from turtleking.store import Club, GameRow

MOVES = {"undo": rules.Undo(), "redo": rules.Redo()}
PLAYERS = {"Anna": 1, "Bo": 2, "Carl": 3}
LATER = float("inf")


def commands(story):
    words = [word.split(":") for word in story.split()]
    return [
        MOVES.get(word[0]) or rules.RecordDeal(PLAYERS[word[0]], rules.Outcome(word[1]))
        for word in words
    ]


def tapped(story, seen, shown=None, at=LATER):
    return [Tap(uuid.uuid4().hex, each, shown or seen, seen, at) for each in commands(story)]


async def after(db, shared, theirs, **house_rules):
    """The table after what both have seen and what the other phone did, and the version between."""
    stored = await run(db, await seated(db, **house_rules), *commands(shared))
    moved_on = await run(db, stored, *commands(theirs))
    db.now.now += 1
    return moved_on, stored.game.version


async def record(db, game_id, key, sent, **answers):
    return await change(db, game_id, lambda x: taps.record(x, key, sent, db.now(), **answers), key)


async def count_twice(db, game_id, version):
    return await change(db, game_id, lambda stored: taps.count_twice(stored, version, db.now()))


async def agree(db, stored, mine, apart=False):
    with pytest.raises(taps.NeedsAgreement):
        await record(db, stored.id, HOST, mine)
    assert await get(db, stored.id) == stored
    agreement = taps.Agreement(stored.game.version)
    return await record(db, stored.id, HOST, mine, agreement=agreement, apart=apart)


@pytest.mark.parametrize(
    ("shared", "theirs", "mine", "sheet", "once"),
    [
        ("", "", "Bo:turtle Bo:turtle", "Bo:turtle Bo:turtle", 0),
        ("Bo:turtle", "", "Bo:turtle", "Bo:turtle Bo:turtle", 0),
        ("", "Bo:turtle", "Bo:turtle", "Bo:turtle", 1),
        ("", "Bo:turtle", "Bo:turtle Bo:turtle", "Bo:turtle Bo:turtle", 1),
        ("", "Bo:turtle Bo:turtle", "Bo:turtle", "Bo:turtle Bo:turtle", 1),
        ("", "Bo:turtle Anna:turtle", "Bo:turtle Anna:turtle", "Bo:turtle Anna:turtle", 2),
        ("", "Carl:turtle undo Bo:turtle", "Bo:turtle", "Bo:turtle", 1),
        ("Anna:turtle Bo:turtle", "undo", "undo", "Anna:turtle", 1),
        ("Anna:turtle Bo:turtle", "undo", "undo undo", "", 1),
        ("Bo:turtle", "undo Bo:showdown", "undo Bo:showdown", "Bo:showdown", 2),
        ("Anna:turtle Bo:turtle undo undo", "redo", "redo", "Anna:turtle", 1),
        ("", "Bo:turtle undo", "Bo:turtle", "Bo:turtle", 0),
        # An undo takes the deal that its maker saw, and never the other keeper's.
        ("Anna:turtle Bo:turtle", "Carl:turtle", "undo", "Anna:turtle Carl:turtle", 0),
        ("Anna:turtle Bo:turtle", "Carl:turtle", "undo undo", "Carl:turtle", 0),
    ],
)
async def test_what_both_recorded_counts_once_and_the_rest_follows(
    db, shared, theirs, mine, sheet, once
):
    stored, seen = await after(db, shared, theirs)
    sent = tapped(mine, seen)
    for _ in ("sent", "sent again"):
        stored = await record(db, stored.id, HOST, sent)
        assert (told(stored.game), len(taps.counted_once(stored))) == (sheet, once)


@pytest.mark.parametrize(
    ("shared", "theirs", "mine", "sheet"),
    [
        ("", "Bo:turtle", "Bo:showdown", "Bo:turtle Bo:showdown"),
        ("", "Bo:turtle Anna:turtle", "Bo:turtle Carl:turtle", "Bo:turtle Anna:turtle Carl:turtle"),
        ("", "Anna:turtle Bo:turtle", "Bo:turtle", "Anna:turtle Bo:turtle"),
        ("", "Bo:turtle", "Anna:turtle Bo:turtle", "Anna:turtle Bo:turtle"),
        ("Anna:turtle undo", "Carl:turtle", "redo", "Anna:turtle Carl:turtle"),
        ("", "Carl:turtle", "undo", "Carl:turtle"),
    ],
)
async def test_where_both_have_more_the_keeper_is_asked_and_nothing_is_lost(
    db, shared, theirs, mine, sheet
):
    stored, seen = await after(db, shared, theirs)
    sent = tapped(mine, seen)
    merged = await agree(db, stored, sent)
    assert told(merged.game) == sheet
    assert await record(db, stored.id, HOST, sent) == merged


async def test_a_deal_that_cannot_follow_the_crowning_goes_in_before_it(db):
    stored, seen = await after(db, "", "Bo:showdown Carl:showdown", limit=2)
    stored = await agree(db, stored, tapped("Anna:turtle", seen))
    assert told(stored.game) == "Anna:turtle Bo:showdown Carl:showdown"


async def test_a_deal_against_the_rules_is_left_out_only_when_the_keeper_says_so(db):
    stored = await seated(db, limit=2)
    stored = await agree(db, stored, tapped("Bo:showdown Bo:turtle Anna:turtle", 1))
    assert told(stored.game) == "Bo:showdown Anna:turtle"


async def test_the_keeper_can_say_that_all_were_different_deals(db):
    stored, seen = await after(db, "", "Anna:turtle Bo:turtle")
    stored = await agree(db, stored, tapped("Bo:turtle", seen), apart=True)
    assert told(stored.game) == "Anna:turtle Bo:turtle Bo:turtle"


async def test_a_yes_to_an_older_sheet_is_asked_again(db):
    stored, seen = await after(db, "", "Anna:turtle Carl:turtle")
    mine, old_yes = tapped("Bo:turtle", seen), taps.Agreement(2)
    with pytest.raises(taps.NeedsAgreement):
        await record(db, stored.id, HOST, mine, agreement=old_yes)


async def test_an_undo_just_after_another_phones_deal_appeared_undoes_nothing(db):
    stored, seen = await after(db, "Anna:turtle", "Bo:turtle")
    stored = await agree(db, stored, tapped("undo", seen, shown=stored.game.version))
    assert told(stored.game) == "Anna:turtle Bo:turtle"


@pytest.mark.parametrize(
    ("correction", "sheet"),
    [
        (rules.InsertDeal(1, 3, "turtle"), "Carl:turtle Anna:turtle"),
        (rules.DeleteDeal(1), ""),
        (rules.DeleteDeal(2), "Anna:turtle"),
    ],
)
async def test_an_undo_finds_its_deal_among_corrections(db, correction, sheet):
    stored, seen = await after(db, "Anna:turtle Bo:turtle", "")
    await run(db, stored, correction)
    assert told((await record(db, stored.id, HOST, tapped("undo", seen))).game) == sheet


async def test_an_undo_of_a_deal_that_another_has_corrected_is_a_question(db):
    stored, seen = await after(db, "Anna:turtle Bo:turtle", "")
    stored = await run(db, stored, rules.CorrectDeal(2, 3, "turtle"))
    stored = await agree(db, stored, tapped("undo", seen))
    assert told(stored.game) == "Anna:turtle Carl:turtle"


async def test_a_deal_inserted_earlier_and_its_like_tapped_now_both_stand(db):
    stored, seen = await after(db, "Bo:turtle Carl:showdown", "")
    await run(db, stored, rules.InsertDeal(2, "Anna", "showdown"))
    stored = await record(db, stored.id, HOST, tapped("Anna:showdown", seen))
    assert told(stored.game) == "Bo:turtle Anna:showdown Carl:showdown Anna:showdown"


@pytest.mark.parametrize(("at", "joined_after"), [(0, 2), (LATER, 1)])
async def test_an_arrival_is_no_conflict_with_a_deal(db, at, joined_after):
    stored, seen = await after(db, "Anna:turtle", "")
    await run(db, stored, rules.AddPlayer("Dea"))
    game = (await record(db, stored.id, HOST, tapped("Bo:turtle", seen, at=at))).game
    assert told(game) == "Anna:turtle Bo:turtle"
    assert game.player("Dea").joined_after_deal == joined_after


async def test_a_tap_for_a_guest_who_has_only_just_arrived_counts(db):
    stored = await run(db, await seated(db), rules.AddPlayer("Dea"))
    tap = Tap("tap", rules.RecordDeal(4, rules.Outcome.TURTLE), 2, 1, LATER)
    assert told((await record(db, stored.id, HOST, [tap])).game) == "Dea:turtle"


@pytest.mark.parametrize(
    ("first", "seconds", "key", "second", "sheet"),
    [
        ("Bo:turtle", 5, GUEST, "Bo:turtle", "Bo:turtle"),
        ("Bo:turtle", 15, GUEST, "Bo:turtle", "Bo:turtle"),
        ("Bo:turtle", 16, GUEST, "Bo:turtle", "Bo:turtle Bo:turtle"),
        ("Bo:turtle", 5, HOST, "Bo:turtle", "Bo:turtle Bo:turtle"),
        ("Bo:turtle", 5, GUEST, "Bo:showdown", "Bo:turtle Bo:showdown"),
        ("Bo:turtle", 5, GUEST, "Bo:turtle Bo:turtle", "Bo:turtle Bo:turtle"),
        ("Bo:turtle", 5, GUEST, "undo", ""),
        ("Anna:turtle Bo:turtle", 5, GUEST, "Anna:turtle Bo:turtle", "Anna:turtle Bo:turtle"),
    ],
)
async def test_the_same_deal_from_another_phone_within_15_seconds_counts_once(
    db, clock, first, seconds, key, second, sheet
):
    stored, last = await seated(db), None
    stored = await record(db, stored.id, HOST, tapped(first, 1))
    clock.now += seconds
    for story in second.split():
        sent = tapped(story, stored.game.version)
        stored, last = await record(db, stored.id, key, sent, after=last), sent[0].id
    assert told(stored.game) == sheet


@pytest.mark.parametrize(("key", "sheet"), [(GUEST, "Bo:turtle"), (HOST, "Bo:turtle Bo:turtle")])
async def test_a_change_that_is_no_deal_does_not_hide_who_recorded_the_last(db, key, sheet):
    stored = await seated(db)
    stored = await record(db, stored.id, HOST, tapped("Bo:turtle", 1))
    await db.run(lambda tx: save_form(tx, stored, [rules.RenamePlayer(1, "Anne")], 2), GUEST)
    assert told((await record(db, stored.id, key, tapped("Bo:turtle", 3))).game) == sheet


async def test_a_deal_that_counted_once_after_it_was_seen_can_be_another(db, clock):
    stored = await seated(db)
    await record(db, stored.id, HOST, tapped("Bo:turtle", 1))
    clock.now += 10
    await record(db, stored.id, GUEST, tapped("Bo:turtle", 2))
    assert told((await count_twice(db, stored.id, 2)).game) == "Bo:turtle Bo:turtle"


async def test_another_deal_is_the_one_that_the_sheet_has_and_not_its_first_typing(db):
    stored, seen = await after(db, "", "Anna:turtle")
    await run(db, stored, rules.CorrectDeal(1, "Bo", "turtle"))
    await record(db, stored.id, HOST, tapped("Bo:turtle", seen))
    assert told((await count_twice(db, stored.id, 3)).game) == "Bo:turtle Bo:turtle"


async def test_a_phone_has_seen_its_own_last_tap_whether_it_got_a_line_or_not(db):
    for theirs in ("", "Bo:turtle"):
        stored, seen = await after(db, "", theirs)
        first, second = tapped("Bo:turtle Bo:turtle", seen)
        await record(db, stored.id, HOST, [first])
        stored = await record(db, stored.id, HOST, [second], after=first.id)
        assert told(stored.game) == "Bo:turtle Bo:turtle"


@pytest.mark.parametrize("theirs", ["", "Bo:turtle", "Anna:turtle"])
@pytest.mark.parametrize("late", [False, True])
async def test_undoing_a_waiting_tap_leaves_the_other_keepers_deals(db, theirs, late):
    stored, seen = await after(db, "", theirs)
    (deal,) = tapped("Bo:turtle", seen)
    both = [deal, Tap("undo", rules.Undo(), seen, seen, LATER, undoes=deal.id)]
    for sent in [both, [deal]] if late or "Anna" in theirs else [[deal], both]:
        stored = await record(db, stored.id, HOST, sent)
    assert told(stored.game) == theirs


@pytest.mark.parametrize(
    ("shared", "both", "sheet"),
    [("", "Bo:turtle", "Bo:turtle Bo:turtle"), ("Anna:turtle Bo:turtle", "undo", "")],
)
async def test_both_keepers_can_say_that_it_was_two_and_that_counts_once(db, shared, both, sheet):
    stored, seen = await after(db, shared, both)
    version = (await record(db, stored.id, HOST, tapped(both, seen))).game.version
    for _ in ("one keeper", "the other"):
        stored = await count_twice(db, stored.id, version)
    assert (told(stored.game), taps.counted_once(stored)) == (sheet, {})


async def test_it_is_too_late_to_count_twice_once_the_game_has_moved_on(db):
    stored, seen = await after(db, "", "Bo:turtle")
    stored = await record(db, stored.id, HOST, tapped("Bo:turtle", seen))
    await run(db, stored, *commands("Anna:turtle"))
    with pytest.raises(errors.StaleVersion):
        await count_twice(db, stored.id, stored.game.version)


async def test_only_the_last_moments_taps_can_be_the_deal_at_hand(db, clock):
    stored = await run(db, await seated(db), *commands("Anna:turtle"))
    assert taps.before_recent_taps(stored) == 1
    clock.now += 30
    assert taps.before_recent_taps(await run(db, stored, *commands("Bo:turtle Bo:turtle"))) == 2


DEALS = st.lists(st.sampled_from(["Anna:turtle", "Bo:turtle", "Bo:showdown"]), max_size=7)


def is_within(part, whole):
    rest = iter(whole)
    return all(deal in rest for deal in part)


@given(DEALS, DEALS.filter(bool))
def test_a_merge_holds_each_phones_deals_in_their_order(theirs, mine):
    game, club = play("Anna Bo Carl", limit=30), Club(id="club", look="club", origin="")
    row = GameRow(id="game", club=club.id, table="table", date=local_day(0), order=0)
    stored = StoredGame(row, log_of(game, 0), game, storage.blank_table(row), club, Roster())
    for command in commands(" ".join(theirs)):
        stored = stored.run(command, uuid.uuid4().hex, stored.game.version, 0)
    phone = phones_sheet(stored, tapped(" ".join(mine), 1, at=0))
    sheet = told(propose(phone.stored, stored, 1, 0).outcome.game).split()
    assert is_within(theirs, sheet)
    assert is_within(mine, sheet)
    if is_within(mine, theirs) or is_within(theirs, mine):
        assert sheet == max(theirs, mine, key=len)
