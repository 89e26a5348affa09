"""The rules choose between the readings of a table. Where they cannot, there is a question."""

import pytest

from tests.sheet_files import TODAY, doubts_in, fault_in, found_in, readings
from turtleking.formats.sheets import Answers, Numbers, read_grids, read_sheets

CROSSES = "Anna,Bo,Åse / x,, / x,, / ,x,"
LOW_TOTALS = "Anna,Bo / 1, / ,1 / 2,"


def kings(found):
    return [each.king for each in found.readings]


def test_wins_on_several_dates_are_games_and_not_sips():
    found = found_in("Dato,Anna,Bo / 3/10-2026,1,0 / 3/10-2026,1,0 / 10/10-2026,0,1")
    assert (kings(found), found.questions) == (["Anna", "Anna", "Bo"], [])


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        (CROSSES, ["sips", "crosses"]),
        (LOW_TOTALS, ["sips", "running"]),
        ("Dato,Anna,Bo / 3/10-2026,1,0 / 3/10-2026,0,1", ["sips", "crosses"]),
        ("Limit 2 / Anna,Bo / x, / ,x / x,", ["sips", "crosses"]),
    ],
)
def test_two_readings_that_fit_are_a_question_and_a_doubt(text, choices):
    found = found_in(text)
    (question,) = found.questions
    assert (list(question.choices), question.chosen) == (choices, choices[0])
    assert question.doubt in found.doubts[0]


@pytest.mark.parametrize(
    "text",
    [
        "Giv,Anna,Bo / 1,1, / 2,,1",
        "Anna,Bo / 2,0 / 0,1 / 2,0",
        "Anna,Bo / 2, / ,1",
        "Dato,Anna,Bo,Åse / 3/10-2026,1,2,3 / 10/10-2026,2,1,3",
        "Dato,Anna,Bo / 3/10-2026,6,2 / 10/10-2026,3,7",
    ],
)
def test_where_only_one_reading_fits_nothing_is_asked(text):
    assert (found_in(text).questions, doubts_in(text)) == ([], [])


def test_a_pick_settles_its_question_and_leaves_other_tables_alone():
    grids = read_grids(f"{CROSSES} /  / Anna,Bo / 2, / 2, / 2,".replace(" / ", "\n").encode())
    found = read_sheets(grids, Answers(), TODAY, {"sips-crosses": Numbers.CROSSES})
    assert (kings(found), found.doubts) == (["Anna", "Anna", "Bo", "Bo"], [[]])
    assert (found.questions[0].chosen, len(found.readings[-1].game.sheet.deals)) == ("crosses", 3)


def test_the_sheets_own_row_of_wins_settles_it():
    assert kings(found_in(f"Nr,{CROSSES.replace('/ ', '/ ,')} / Sejre,2,1,0")) == [
        "Anna",
        "Anna",
        "Bo",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Anna,Bo / 2,0 / 0,1 / 1,2 / 2,0", "drink in the same deal"),
        ("Anna,Bo / 2,0 / 0,3", "a deal gives 1 or 2 sips"),
        ("Anna,Bo / 2, / 2, / 2, / 2,", "plays on after the game is over"),
    ],
)
def test_a_sheet_with_one_slip_is_refused_and_not_read_as_something_else(text, cause):
    assert cause in str(fault_in(text))


@pytest.mark.parametrize("slip", ["1", "2", "33", "0", "x", "3a", "3.5", "-3", "tre", "no", "?"])
def test_a_bad_deal_number_is_blamed_on_its_own_row(slip):
    fault = fault_in(f"#;Anna;Bo / 1;2; / 2;;1 / {slip};;1 / 4;1; / 5;2;")
    assert (fault.place, fault.values["deal"], fault.values["text"]) == ("A4", 3, slip)


@pytest.mark.parametrize("slip", ["1", "7", "NaN", "#REF!", "cirka 3"])
def test_a_bad_deal_number_in_a_log_is_blamed_on_its_own_row(slip):
    fault = fault_in(f"Giv;Hvem;Slurke / 1;Bo;2 / 2;Ib;1 / {slip};Bo;1 / 4;Ib;1 / 5;Ib;2")
    assert (fault.place, fault.values["deal"], fault.values["text"]) == ("A4", 3, slip)


TO_7_OR_8 = "Anna,Bo / 2, / 2, / 2, / 2,"
TO_8 = "Anna,Bo / ,2 / ,2 / ,2 / ,1 / ,1"


def test_the_limit_that_is_suggested_suits_the_whole_file():
    found = found_in(f"{TO_7_OR_8} /  / {TO_8}")
    assert "With a limit of 8, the sheet would be right" in str(found.readings[0].fault)
    assert found.better_limit == 8
    assert all(each.king for each in readings(f"{TO_7_OR_8} /  / {TO_8}", limit=8))


def test_a_game_to_another_limit_than_the_rest_is_told_to_say_so():
    found = found_in(f"{TO_8} /  / Anna,Bo / 2, / 2, / 2,")
    assert "right with “Limit: 8” above it" in str(found.readings[0].fault)
    assert found.better_limit is None


def test_a_list_of_losers_need_not_hold_the_king():
    assert doubts_in("Dato;Vinder;Tabere / 3/10-2026;Anna;Bo, Åse") == []


def test_no_limit_is_suggested_for_a_fault_that_no_limit_mends():
    found = found_in("31/2-2026 / Anna,Bo / 2, / 2, / 2,")
    assert (found.readings[0].fault.hints, found.better_limit) == ((), None)
