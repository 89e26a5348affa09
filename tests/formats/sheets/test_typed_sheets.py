from datetime import date

import pytest

from tests.sheet_files import fault_in, game_in, reading, readings, workbook
from tests.stories import play, totals
from turtleking.formats.codec import dump, load
from turtleking.formats.sheets import Cell, Grid, read_grids

GAME = play("Anna Bo Åse", "Bo:showdown Anna:turtle Bo:turtle")
DEALS = "Anna,Bo,Åse / ,2, / 1,, / ,1,"
CROWNED_AT_2 = "Anna,Bo / 1, / ,2"
CROWNED_AT_6 = "Anna,Bo / 2, / 2, / ,1 / 2,"


@pytest.mark.parametrize(
    "text",
    [
        DEALS,
        "Anna,Bo,Åse / ,2 / 1 / ,1",
        "Anna;Bo;Åse / 0;2,0;0 / +1;-;– / 0,0;1.0;—",
        "Anna\tBo\tÅse / \tII\t / x\t\t / \t|\t",
        "Anna,Bo,Åse / ,X X, / ✓,, / ,/,",
        ' Anna , "Bo" ,\u00a0Åse / , 2 , / "1",, / ,\'1,',
        ",Anna,Bo,Åse / 1,,2, / 2,1,, / 3,,1,",
        "#,Anna,Bo,Åse / 1.,,2, / 2.,1,, / 3.,,1, / 4.,,, / 5.,-,-,-",
        "RUNDE,Anna,Bo,Åse / Giv 1,,2, / giv 2,1,, / Giv 3,,1, / Giv 4,,, / I ALT:,1,3,",
        "Anna,Bo,Åse,Nr. / ,2,,1 / 1,,,2 / ,1,,3 / 1,3,0,Sum",
        "Deal,Anna,Bo,Åse / ,,2, / ,1,, / ,,1, / Total,I,III,-",
        "Giv,Anna,Bo,Åse / 1,,2, / Pause,,, / 2,1,, / 3,,1, / Total,,,",
        "Giv,Anna,Bo,Åse,Glas,Noter / 1,,2,,normalt,så tæt /  / 2,1,,,stort,2 / 3,,1,,stort,",
        "Comment,Anna,Bo,Åse,Cup / oh no,,2,,normal / hit limit 6,1,,,large / ,,1,,extra large",
        "Anna,Bo,Åse / ,2,,,so close / 1,, / ,1,",
        f"Sommerhus, uge 29 /  / {DEALS}",
        "Giv,Anna,Bo,Åse / 1,,2, / 2,1,, / 3,,1, /  / Bo var uheldig",
        f"Week,34 / Played at,the club /  / {DEALS}",
        " / ,,, / ,Anna,,Bo,Åse /  / ,,,2, / ,,,, / ,1,,, /  / ,,,1,",
        "Player,Deal 1,Deal 2,Deal 3 / Anna,0,1,0 / Bo,2,0,1 / Åse,0,0,0",
        "Hos os,fredag / ,1,2,3,4,Total / Anna,,1,,,1 / Bo,2,,1,,3 / Åse,,,,,0",
        "Fredag /  / Navn,1.,2.,3.,Note / Anna,,1,,sent / Bo,2,,1 / Åse / Glas,normal,stor,stor",
        "Giv,1,2,3,Sum,Plads / Anna,,1,,1,2 /  / Bo,2,,1,3,3 /  / Åse,,,,0,1",
        "Fredag / Anna,-,1,- / Bo,2,-,1 / Åse,-,-,-",
        "Anna,,1 / Bo,2,,1 / Åse",
        f",Round 1 / Fredag / {DEALS}",
    ],
)
def test_ordinary_ways_to_type_one_game(text):
    assert game_in(text) == GAME


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Anna,Bo,Åse / ,2, / 1,,2", ["Row 3", "Anna and Åse", "one drinker"]),
        ("Anna,Bo / ,3", ["Row 2", "column B", "Bo", "“3”", "1 or 2"]),
        *((f"Anna;Bo / 1; / ;{text}", ["Row 3", "Bo", text]) for text in ("-1", "1,5", "III", "?")),
        ("#,Anna,Bo / 1,1, / 2,,1 /  / 3,to,", ["Row 5", "Anna", "to"]),
        (f"Anna,Bo / to,- /  / {DEALS}", ["Row 2", "Anna", "to"]),
        ("Anna,Bo / turtle, / ,showdown", ["Row 2", "Anna", "turtle"]),
        ("Limit 2 / Anna,Bo,Åse / 2,, / 1,,", ["Row 4", "Anna", "out in deal 1", "limit of 3"]),
        (f"{CROWNED_AT_6} / ,1", ["Row 6", "Bo", "game is over"]),
        ("Anna,Bo,ANNA / 1,,", ["Row 1", "column C", "both be called ANNA"]),
        (f"Anna,{'B' * 41} / 1,", ["Row 1", "too long"]),
        ("Giv,Anna / 1,2", ["Row 1", "at least two"]),
        (",".join(f"P{n}" for n in range(27)) + " / 1", ["enough for 26"]),
        ("#,Anna,Bo / 1,2, / 2,,1 / Sum,2,2", ["Row 4", "Bo", "“2”", "add up to 1"]),
        ("#,Anna,Bo / 1,2, / 2,,1 / Sum,2,", ["Row 4", "Bo", "add up to 1"]),
        ("#,Anna,Bo / 1,2, / 2,, / 3,,1", ["Row 3", "nobody drinks in deal 2"]),
        ("Anna,Bo / 2,0 / 0,0 / 0,1", ["Row 3", "nobody drinks in deal 2"]),
        ("#,Anna,Bo / 1,2, / 3,,1", ["Row 3", "deal number 2"]),
        ("#,Anna,Bo / 2,2, / 1,,1", ["Row 2", "deal number 1"]),
        ("Anna,Bo,Åse / 1,,asleep / ,2,", ["Row 2", "Åse", "asleep"]),
        ("Anna,Bo,Åse / 2,, / 2,, / ude,1,", ["Row 4", "Anna", "marked as out", "limit of 4"]),
        (",1,2,3 / Anna,2,,1 / Bo,,1,1", ["Row 3", "column D", "Anna and Bo"]),
        (",Giv 1,Giv 3 / Anna,2, / Bo,,1", ["Row 1", "column C", "deal number 2"]),
    ],
)
def test_a_sheet_that_cannot_be_right_is_refused_with_row_player_and_cause(text, words):
    message = str(fault_in(text))
    assert [word for word in words if word not in message] == [], message


@pytest.mark.parametrize("text", ["#,Anna,Bo / 1,2, / 2,,1 / Sum,2,2", "Anna,Bo / 1,2"])
def test_no_hint_is_given_where_none_fits(text):
    assert fault_in(text).hints == ()


def test_out_may_stand_under_one_who_is_out():
    game = game_in("Limit 2 / Anna,Bo,Åse / 2,, / ude,1, / OUT,,1 / out,,")
    assert totals(game) == {"Anna": 2, "Bo": 1, "Åse": 1}


def test_a_name_may_look_like_a_tally_mark_or_be_in_any_script():
    assert list(totals(game_in("Anna,ليلى,X,🐢 / ,,1, / ,,,2"))) == ["Anna", "ليلى", "X", "🐢"]


@pytest.mark.parametrize(
    "top",
    ["Limit: 4", "GRÆNSE,4", "Grænse:,,4 slurke", "limit=4.0", "Friday (limit 4)", "Limit - 4"],
)
def test_the_limit_stands_above_the_names(top):
    found = reading(f"{top} / {DEALS}")
    assert (found.game.sheet.rules.limit, found.limit_from) == (4, "sheet")


def test_a_limit_beside_the_names_is_no_player():
    game = game_in("Anna,Bo,,Limit:,2 / 1, / ,2")
    assert game.sheet.king.name == "Anna"


@pytest.mark.parametrize("top", ["", "Limit:", "No limit club"])
def test_without_a_limit_it_is_the_default(top):
    found = reading(f"{top} / {DEALS}")
    assert (found.game, found.limit_from) == (GAME, "default")


@pytest.mark.parametrize(
    "top",
    ["Limit: 0", "Limit,31", "Limit: four", "Limit: 4.5", "Limit: -4"],
)
def test_an_unclear_limit_is_refused_unless_one_is_asked_for(top):
    assert "not one clear limit" in str(fault_in(f"{top} / {DEALS}"))
    found = reading(f"{top} / {DEALS}", limit=5)
    assert (found.game.sheet.rules.limit, found.limit_from) == (5, "asked")


@pytest.mark.parametrize(
    "top",
    [
        *("2026-07-11", "11/7/2026", "11.07.26", "11/7-2026", "11-Jul-26", "2026-07-11 19:30:00"),
        *("Lørdag d. 11. juli 2026", "July 11, 2026", "Dato:,11-07-2026", "11th of July 2026"),
    ],
)
def test_a_date_above_the_names(top):
    found = reading(f"{top} / {DEALS}")
    assert (found.game, found.date) == (GAME, date(2026, 7, 11))


def test_the_month_is_first_only_where_the_day_cannot_be():
    assert reading(f"7/13/2026 / {DEALS}").date == date(2026, 7, 13)


@pytest.mark.parametrize("top", ["31/2/2026", "13/13/2026", "2026-13-01"])
def test_an_impossible_date_is_refused(top):
    assert "not one clear date" in str(fault_in(f"{top} / {DEALS}"))


def test_a_title_and_a_group():
    found = reading(f"Sommerhus,11/7/2026 / Gruppe: Klubben / {DEALS}")
    assert (found.title, found.group) == ("Sommerhus", "Klubben")


def test_stacked_games_are_read_each_for_itself():
    first, second, third = readings(
        f"Fredag / 10/7/2026 / {DEALS} /  / Spil 2 / Ib,Bo / 3, /  /  / "
        "Lørdag,11/7/2026 /  / Giv,Bo,Ib / 1,2, / Sum,2,0"
    )
    assert (first.title, first.date.day, first.game) == ("Fredag", 10, GAME)
    assert (second.title, second.date.day, second.game) == ("Spil 2", 10, None)
    assert "Row 10, column A: Ib" in str(second.fault)
    assert (third.title, third.date.day, totals(third.game)) == ("Lørdag", 11, {"Bo": 2, "Ib": 0})


def test_games_with_players_as_rows_can_be_stacked_too():
    first, second = readings(
        "Limit 2 / ,1,2 / Anna,1, / Bo,,2 /  / Spil to /  / Spiller,1 / Ib,2 / Åse,"
    )
    assert (first.game.sheet.king.name, second.game.sheet.king.name) == ("Anna", "Åse")


def test_a_first_deal_above_a_remark_does_not_number_the_deals():
    assert totals(game_in(",,Ib,Bo,Glas / ,1.,x,,normal /  / Tak for i aften")) == {
        "Ib": 1,
        "Bo": 0,
    }


def test_remarks_below_a_finished_game_are_no_deals():
    assert game_in(f"{CROWNED_AT_6} /  / Well played / King,Bo").sheet.king.name == "Bo"


def test_a_player_with_1_2_and_3_does_not_number_the_deals():
    assert totals(game_in(",1,2,Total / Anna,1,2,3 / Bo,,,0")) == {"Anna": 3, "Bo": 0}


def test_a_limit_holds_for_the_games_below_unless_one_ends_on_the_usual_limit():
    found = readings(f"Limit 2 / {CROWNED_AT_2} /  / {CROWNED_AT_6} /  / {CROWNED_AT_2}")
    limits = [(each.game.sheet.rules.limit, each.limit_from) for each in found]
    assert limits == [(2, "sheet"), (6, "default"), (2, "sheet")]


def test_a_tab_for_each_game_and_tabs_that_hold_none():
    tabs = {
        "Read me": [["Our season", "so far"], ["Ask Anna"]],
        "11-07-2026": [["Anna", "Bo"], [1.0, None]],
        "Form": [["Giv", "Anna", "Bo"], [1], [2]],
        "Sunday": [[date(2026, 7, 12)], ["Anna", "Bo"], [None, 2]],
        "Empty": [],
    }
    found = [(each.grid, each.title, each.date.day) for each in readings(workbook(**tabs))]
    assert found == [(1, "11-07-2026", 11), (3, "Sunday", 12)]


@pytest.mark.parametrize("text", ["Anna,Bo", "Giv,Anna,Bo / 1,, / 2,,"])
def test_names_alone_are_a_game_that_has_not_begun(text):
    assert game_in(text) == play("Anna Bo")


@pytest.mark.parametrize("text", ["", " / ,,", "Dear Anna", "name,town / Anna,Aarhus / Bo,Ribe"])
def test_a_file_without_a_sheet_has_no_games(text):
    assert readings(text) == []


def test_a_refused_cell_can_be_mended_after_a_trip_through_json():
    (grid,) = read_grids("Anna,Bo,Åse\n,2\n1,2\n,1".encode())
    grid = load(Grid, dump(grid))
    assert fault_in([grid]).cells == (Cell(2, 1, "Bo", "2"), Cell(2, 0, "Anna", "1"))
    assert game_in([grid.with_cells({(2, 1): ""})]) == GAME
    assert totals(game_in([grid.with_cells({(2, 1): "", (6, 2): "2"})]))["Åse"] == 2


def test_a_message_holds_no_control_characters_and_little_of_a_long_cell():
    message = str(fault_in(f"Anna,Bo / 1, / ,1 / ,\x1b[2J{'la' * 500}"))
    assert message.isprintable()
    assert len(message) < 120


def test_the_word_out_is_no_zero_that_a_player_without_sips_would_have_too():
    game = game_in("Limit: 1\n,1,2\nAnna,1,ude\nBo,,1\nCarl,,\nNotes,,")
    assert game.sheet.king.name == "Carl"
