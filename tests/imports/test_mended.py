"""A file that comes again: mended, into another club, or with answers from last time."""

from datetime import date

import pytest

from tests.stored_games import HOST, history_of
from turtleking.clubs import clubs
from turtleking.formats.sheets import Answers, read_grids
from turtleking.formats.sheets.answers import Dates, Numbers, Role, Rows
from turtleking.games import filing
from turtleking.games.stored_game import local_day
from turtleking.imports import undoing
from turtleking.imports.apply import apply
from turtleking.imports.duplicates import fingerprints
from turtleking.imports.facts import Typed
from turtleking.imports.plan import Choices, plan, spot
from turtleking.rules.game_result import GameResult

ORDER = "Date,1,2,3\n2026-10-17,Anna,Bo,Carl\n2026-10-24,Bo,Anna,Carl\n"
NIGHT = "Date,Anna,Bo,Carl\n2026-10-17,1,0,0\n2026-10-17,0,1,0\n2026-10-17,0,0,1\n"
TOTALS = "Dato,Anna,Bo\n1/10-2026,3,6\n2/10-2026,7,4\n3/10-2026,2,6\n"
UNDATED = "Anna,Bo,Carl\n3,6,7\n6,4,6\n7,6,5\n"
SHEET = "2026-10-17\nAnna,Bo\n2,\n,1\n2,\n"
DATED = "Dato,Anna,Bo,Carl\n2026-10-01,3,6,7\n2026-10-08,6,4,6\n2026-10-15,7,6,5\n"

WINS = "Dato,Anna,Bo,Carl\n2026-10-01,1,0,0\n2026-10-08,0,1,0\n2026-10-15,0,0,1\n"
PLACES = "Dato,Anna,Bo,Carl\n2026-10-01,1,2,3\n2026-10-08,2,1,3\n2026-10-15,3,2,1\n"
UNDATED_PLACES = "1,2,3\nAnna,Bo,Carl\nBo,Anna,Carl\nCarl,Bo,Anna\n"
MONTH_FIRST = "Date,Anna,Bo\n1/3/2026,1,0\n1/10/2026,0,1\n"
OTHER_TABLE = "Dato,Ib,Li,Eva\n2026-10-08,2,6,7\n"

MENDS = {
    "the order": (ORDER, ORDER.replace("Anna,Bo,Carl", "Anna,Carl,Bo")),
    "the king": (ORDER, ORDER.replace("Anna,Bo,Carl", "Bo,Anna,Carl")),
    "a player": (ORDER, ORDER.replace("Anna,Bo,Carl", "Anna,Bo,Dea")),
    "one of a night's games": (NIGHT, NIGHT.replace("1,0,0", "0,0,1")),
    "one of two names": (TOTALS, TOTALS.replace("Bo", "Bodil")),
    "a name on a sheet": (SHEET, SHEET.replace("Bo", "Bodil")),
    "a date": (TOTALS, TOTALS.replace("2/10", "2/9")),
    "every date": (TOTALS, TOTALS.replace("2026", "2025")),
    "a row too many": (DATED, DATED.replace("2026-10-08,6,4,6\n", "")),
    "the limit": (SHEET, f"Limit 5\n{SHEET}"),
    "an undated total": (UNDATED, UNDATED.replace("3,6,7", "6,3,7")),
    "an undated row more": (UNDATED, f"{UNDATED}1,6,6\n"),
    "an undated row less": (UNDATED, UNDATED.replace("6,4,6\n", "")),
    "the dates that were missing": (UNDATED, DATED),
}


@pytest.fixture
def take_in(db, clock):
    async def run(text, replace=False, move=False, user=HOST, **choices):
        async def work(tx):
            grids = read_grids(text.encode())
            planned = await plan(tx, grids, Choices(local_day(tx.now), **choices))
            assert not planned.faulty
            await apply(tx, planned, replace=replace, delete=replace, move=move)
            return planned

        clock.now += 1
        return await db.run(work, user)

    return run


async def stored(db, user=HOST, *club):
    return [
        (x.row.date, [(player.name, player.score.place) for player in x.players], x.deals)
        for x in (await history_of(db, user, *club)).played
    ]


async def new_club(db):
    return await db.run(lambda tx: clubs.found(tx, "Klubben"), HOST)


@pytest.mark.parametrize("is_stored_first", [False, True])
@pytest.mark.parametrize("mend", MENDS)
async def test_replacing_leaves_what_the_mended_file_alone_would(
    db, take_in, mend, is_stored_first
):
    old, new = MENDS[mend]
    await take_in(new, user="another")
    await take_in(old)
    if is_stored_first:
        assert (await take_in(new)).mended
    before = await stored(db)
    assert (await take_in(new, replace=True)).mended
    found, wanted = await stored(db), await stored(db, "another")
    assert (sorted(found) == sorted(wanted)) if is_stored_first else (found == wanted)
    await db.run(undoing.undo, HOST)
    assert await stored(db) == before


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (TOTALS, f"{TOTALS}4/10-2026,3,6\n"),
        (TOTALS, "Dato,Anna,Bo\n1/11-2026,3,6\n2/11-2026,6,4\n3/11-2026,2,7\n"),
        (TOTALS, TOTALS.replace("Anna,Bo", "Ib,Li")),
        (TOTALS, TOTALS.replace("1/10-2026,3,6\n", "")),
        (TOTALS, TOTALS.replace("1/10-2026,3,6\n", "") + "4/10-2026,3,6\n"),
        (WINS, WINS.replace("2026-10-01,1,0,0\n", "") + "2026-10-22,1,0,0\n"),
        (WINS, WINS.replace("Anna,Bo", "Ib,Li")),
        (f"{DATED}\n{OTHER_TABLE}", f"{DATED}2026-10-22,1,6,6\n"),
        (UNDATED, "Anna,Bo,Carl\n6,1,7\n2,6,6\n"),
        (ORDER, "Dato,Konge,Spillere\n2026-10-17,Anna,Anna; Bo; Carl\n"),
    ],
)
async def test_other_games_and_fewer_details_mend_nothing(take_in, old, new):
    await take_in(old)
    assert (await take_in(new)).mended == []


@pytest.mark.parametrize(
    ("old", "new", "count"),
    [
        (WINS, PLACES, 3),
        (WINS, DATED, 3),
        (PLACES.replace("2026-10-01", "2025-10-01"), PLACES, 3),
        (
            DATED.replace("3,6,7", "3,7,6").replace("7,6,5", "6,7,5"),
            PLACES.replace("2,1,3", "3,1,2"),
            3,
        ),
        (WINS, WINS.replace("1,0,0", "1,0,").replace("0,0,1", ",0,1"), 3),
        (WINS, WINS.replace("\n", ",0\n").replace("Carl,0", "Carl,Dea"), 3),
        ("Dato,Anna,Bo\n2026-10-17,6,1\n", f"{SHEET}2,\n", 1),
        (MONTH_FIRST, f"{MONTH_FIRST}1/17/2026,0,1\n", 3),
        (UNDATED_PLACES, f"{UNDATED_PLACES}Anna,Carl,Bo\n", 4),
    ],
)
async def test_the_same_evenings_told_anew_are_surely_mended(db, take_in, clock, old, new, count):
    await take_in(old)
    clock.now += 7 * 24 * 3600
    planned = await take_in(new, replace=True)
    assert planned.changed
    assert (planned.is_surely_mended, len(await stored(db))) == (True, count)


async def test_results_that_have_only_got_their_places_do_not_count_twice(db, take_in):
    await take_in(WINS)
    before = await stored(db)
    assert len((await take_in(PLACES)).changed) == 3
    assert await stored(db) == before


async def test_undated_places_that_were_read_as_totals_are_surely_mended(db, take_in, clock):
    file = "Anna,Bo,Carl\n1,2,3\n3,1,2\n2,1,3\n"
    await take_in(file, answers=Answers(rows=Rows.GAME, numbers=Numbers.FINAL))
    clock.now += 7 * 24 * 3600
    planned = await take_in(file, replace=True, answers=Answers())
    assert (planned.is_surely_mended, len(await stored(db))) == (True, 3)


async def test_two_players_may_well_play_much_the_same_game_again(take_in, clock):
    await take_in("Anna,Bo\n2,\n2,\n,1\n2,")
    clock.now += 7 * 24 * 3600
    assert not (await take_in("Anna,Bo\n2,\n2,\n,2\n2,")).is_surely_mended


async def test_a_mended_game_keeps_the_note_that_was_written_in_the_app(db, take_in):
    await take_in(SHEET)
    (game,) = (await history_of(db)).played
    await db.run(lambda tx: filing.edit(tx, game.row, note="At Bo's"), HOST)
    await take_in(MENDS["a name on a sheet"][1], replace=True)
    (new,) = (await history_of(db)).played
    assert (new.id != game.id, new.row.note) == (True, "At Bo's")


async def test_a_game_that_is_left_out_is_not_taken_for_struck(take_in):
    middle = (await take_in(DATED)).readings[1]
    assert (await take_in(DATED, left_out={spot(middle)})).mended == []


async def test_an_early_evening_is_mended_in_a_file_that_was_imported_after_each(db, take_in):
    file = "Dato,Anna,Bo\n"
    for day in range(1, 26):
        await take_in(file := f"{file}2026-10-{day:02},3,6\n")
    (mended,) = (await take_in(file.replace("02,3,6", "02,6,3"), replace=True)).mended
    assert (mended.game.row.date, mended.is_sure) == (date(2026, 10, 2), True)


async def test_an_undated_game_keeps_the_date_and_group_of_the_one_it_replaces(db, take_in, clock):
    await take_in(UNDATED, group="Easter")
    filed = [(x.row.date, x.row.group) for x in (await history_of(db)).played]
    clock.now += 90 * 24 * 3600
    await take_in(UNDATED.replace("3,6,7", "2,6,7"), replace=True)
    assert [(x.row.date, x.row.group) for x in (await history_of(db)).played] == filed


async def test_a_game_that_was_moved_to_a_club_is_replaced_there(db, take_in):
    await take_in(ORDER)
    club = await new_club(db)
    for game in (await history_of(db)).played:
        await db.run(lambda tx, row=game.row: filing.edit(tx, row, club=club.id), HOST)
    await take_in(new := MENDS["the king"][1], replace=True)
    await take_in(new, user="another")
    assert (await stored(db), await stored(db, HOST, club.id)) == ([], await stored(db, "another"))


async def test_a_mended_game_that_went_to_another_club_takes_the_old_ones_place(db, take_in):
    own, club = await db.run(clubs.own_or_new, HOST), await new_club(db)
    await take_in(ORDER, club=club)
    await take_in(new := MENDS["the king"][1], club=own)
    await take_in(new, replace=True)
    await take_in(new, user="another")
    assert (await stored(db), await stored(db, HOST, club.id)) == ([], await stored(db, "another"))


async def test_replacing_takes_no_game_from_a_second_club_that_has_the_file(db, take_in):
    own, club = await db.run(clubs.own_or_new, HOST), await new_club(db)
    first = await take_in(ORDER, club=own)
    await take_in(ORDER, club=club, anyway=set(map(spot, first.readings)))
    for _ in range(2):
        await take_in(MENDS["the king"][1], replace=True)
        assert (len(await stored(db)), len(await stored(db, HOST, club.id))) == (2, 2)


def test_a_result_with_no_order_has_the_fingerprint_that_it_always_had():
    games = [Typed(GameResult(("Anna", "Bo"), "Bo"), day, None) for day in (None, date(2026, 1, 2))]
    assert fingerprints(games) == ["DjGyo_GgB54EFWdeDj1B", "vdoAZtGwd1LaG7xpLJ7A"]


@pytest.mark.parametrize(
    ("first", "answers", "later", "is_doubt"),
    [
        ("Anna,Bo,Ib\n2,,", Answers(columns={"Ib": Role.IGNORE}), "Anna,Bo,Ib\n2,,\n,1,", True),
        ("Anna,Bo\nx,\n,x", Answers(rows=Rows.DEAL), "Anna,Bo\nx,\nx,\n,x", True),
        (TOTALS, Answers(dates=Dates.MONTH_FIRST), TOTALS.replace("/10", "/11"), True),
        (TOTALS, Answers(dates=Dates.DAY_FIRST), TOTALS.replace("/10", "/11"), False),
    ],
)
async def test_an_answer_from_last_time_is_a_doubt_where_it_decides(
    take_in, first, answers, later, is_doubt
):
    await take_in(first, answers=answers)
    planned = await take_in(later)
    assert (planned.answers, planned.answers_in_doubt) == (answers, is_doubt)


async def test_an_answer_from_last_time_that_spoils_the_file_is_not_used(take_in):
    await take_in("#,Anna,Bo,Ib\n1,2,,\n2,,1,", answers=Answers(columns={"Ib": Role.IGNORE}))
    assert (await take_in("#,Anna,Bo,Ib\n1,2,,\n2,,,1\n3,,1,")).players == ["Anna", "Bo", "Ib"]
