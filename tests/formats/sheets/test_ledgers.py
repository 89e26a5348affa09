"""A club's ledger, with a row for each game or for each player, and sheets with a leaver."""

import pytest

from tests.sheet_files import doubts_in, fault_in, found_in, game_in, readings
from tests.stories import play, told, totals


def tables(file):
    """Such as `10-03 Bo: Anna, Bo`."""
    return [
        f"{x.date:%m-%d} {x.result.king}: {', '.join(sorted(x.result.players))}"
        for x in readings(file)
    ]


def places(file):
    return [dict(zip(x.result.players, x.result.order, strict=True)) for x in readings(file)]


@pytest.mark.parametrize(
    ("won", "lost"), [("1", "0"), ("1.0", "0.0"), ("TRUE", "FALSE"), ("SAND", "FALSK"), ("x", "0")]
)
def test_one_for_the_winner_zero_for_the_rest_and_nothing_for_the_absent(won, lost):
    text = "Dato;Anna;Bo;Åse / 3/10-2026;w;l; / 3/10-2026;l;w;l / 10/10-2026;;l;w"
    text = text.replace("w", won).replace("l", lost)
    assert tables(text) == ["10-03 Anna: Anna, Bo", "10-03 Bo: Anna, Bo, Åse", "10-10 Åse: Bo, Åse"]
    assert doubts_in(text) == []


def test_tick_boxes_beside_a_sheet_are_no_player():
    assert totals(game_in("Anna,Bo,Skrevet / 2,,TRUE / ,1,FALSE")) == {"Anna": 2, "Bo": 1}


@pytest.mark.parametrize(
    "text",
    [
        'Dato,Hos,1,2,3,4 / 3/10-2026,Ib,Bo,"Anna, Ib",,Åse / 10/10-2026,Bo,Åse,Bo,,',
        "Klubben,2026 / Dato,1.,2.,3.,4. /  / 3/10-2026,Bo,Anna og Ib,,Åse /  / 10/10-2026,Åse,Bo",
        "Date,Winner,2nd,3rd,4th / 2026-10-03,Bo,Anna & Ib,,Åse / 2026-10-10,Åse,Bo",
        "Date,First,Second,Third / 2026-10-03,Bo,Anna/Ib,Åse / 2026-10-10,Åse,Bo",
        "Plads,3/10-2026,10/10-2026 / 1. plads,Bo,Åse / 2. plads,Anna + Ib,Bo / 4. plads,Åse,",
        "Dato,Anna,Bo,Ib,Åse / 3/10-2026,2,1,2,4 / 10/10-2026,,2,-,1",
        "Date,Anna,Bo,Ib,Åse / 2026-10-03,2nd,1st,2nd,3rd / 2026-10-10,,2nd,,1st",
        "Dato,Navn,Plads / 3/10-2026,Anna,2 / ,Bo,1 / ,Ib,2 / ,Åse,4 / 10/10-2026,Bo,2 / ,Åse,1",
    ],
)
def test_a_finishing_order_gives_places(text):
    assert places(text) == [{"Bo": 1, "Anna": 2, "Ib": 2, "Åse": 4}, {"Åse": 1, "Bo": 2}]


def test_an_order_in_one_cell_gives_places():
    text = "Dato;Rækkefølge / 3/10-2026;Bo, Åse, Anna"
    assert places(text) == [{"Bo": 1, "Åse": 2, "Anna": 3}]


def test_a_night_with_no_game_is_passed_over():
    text = "Dato,Noter,1,2 / 3/10-2026,aflyst,, / 10/10-2026,,Bo,Anna"
    assert tables(text) == ["10-10 Bo: Anna, Bo"]


@pytest.mark.parametrize(
    "text",
    [
        "round,player,sips / 1,Anna,0 / 1,Bo,2 / 1,Åse,0 / 2,Anna,1 / 2,Bo,0 / 2,Åse,0"
        " / 3,Anna,0 / 3,Bo,1 / 3,Åse,0",
        "game_id,round_no,player_name,shouted,sips / 7,1,Anna,FALSE, / 7,1,Bo,FALSE,2"
        " / 7,1,Åse,FALSE, / 7,2,Anna,TRUE,1 / 7,2,Åse,FALSE, / 7,3,Bo,TRUE,1",
        "Giv,Navn,Slurke / 1,Anna,0 / ,Bo,2 / ,Åse,0 / 2,Anna,1 / ,Bo,0 / 3,Anna,0 / ,Bo,1",
        "Hvem,Slurke / Anna,0 / Bo,2 / Åse,0 / Anna,1 / Bo,1",
    ],
)
def test_a_row_for_each_player_in_each_deal_knows_who_never_drank(text):
    game = play("Anna Bo Åse", "Bo:showdown Anna:turtle Bo:turtle")
    assert (game_in(text), doubts_in(text)) == (game, [])


@pytest.mark.parametrize(
    "text",
    [
        "Anna,Bo,Åse / 2,, / ,1,gik hjem / 1,,",
        "Giv,Anna,Bo,Åse / 1,2,,left / 2,,1,left / 3,1,,left early",
        "Giv,Anna,Bo,Åse / 1,2,, / Går hjem,,,x / 2,,1, / 3,1,,ude",
        "Giv,Anna,Bo,Åse / 1,2,, / Åse gik hjem / 2,,1, / 3,1,,",
        "Giv,Anna,Bo,Åse,Notes / 1,2,,,Åse went home. / 2,,1, / 3,1,,",
        ",1,2,3 / Anna,2,,1 / Bo,,1, / Åse,,gået,",
        "Hvem,Slurke / Anna,2 / Åse,gik hjem / Bo,1 / Anna,1",
    ],
)
def test_a_leaver(text):
    game = game_in(text, limit=3)
    assert (game.player("Åse").status, game.sheet.king.name) == ("left", "Bo")
    assert [deal.sips for deal in game.sheet.deals] == [2, 1, 1]


def test_one_who_is_out_and_goes_home_stays_out():
    game = game_in("Anna,Bo,Åse / 2,, / gik hjem,1,", limit=2)
    assert (game.player("Anna").status, told(game)) == ("out", "Anna:showdown Bo:turtle")


def test_a_leaver_among_final_totals_is_last_and_no_king():
    text = "Dato,Anna,Bo,Åse / 3/10-2026,4,6,2 (gik hjem) / 10/10-2026,6,left,3"
    assert places(text) == [{"Anna": 1, "Bo": 2, "Åse": 3}, {"Åse": 1, "Anna": 2, "Bo": 3}]


@pytest.mark.parametrize("row", ["Sejre i alt,1,2", "Wins,1,2", "Total,1,2", "Total,15,12"])
def test_a_row_of_sums_may_count_wins_or_sips(row):
    text = f"Dato,Anna,Bo / 3/10-2026,6,3 / 10/10-2026,2,7 / 17/10-2026,7,2 / {row}"
    assert doubts_in(text) == []


def test_a_wrong_count_of_wins_is_checked_against_the_wins():
    found = found_in("Dato,Anna,Bo / 3/10-2026,6,3 / 10/10-2026,2,7 / Sejre,2,1")
    assert [str(doubt) for doubt in found.doubts[0] if doubt.place == "B4"] == [
        "The total of Anna says “2”, but the games add up to 1."
    ]


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("Dato,Anna,Bo,Åse / 3/10-2026,1,0, / 10/10-2026,1,1,0", "B3", "unclear who became king"),
        ("Dato,Anna,Bo / 3/10-2026,1,0 / 10/10-2026,0,1 / 17/10-2026,?,1", "B4", "no winner"),
        ("Dato,1,2,3 / 3/10-2026,Anna,Bo,Anna", "D2", "both be called Anna"),
        ("Dato,Anna,Bo,Åse / 3/10-2026,6,2,7 / 10/10-2026,6,syv,3", "C3", "“syv” is no total"),
        ("round,player,sips / 1,Anna,1 / 1,Bo,2", "C3", "Anna and Bo drink in the same deal"),
        ("round,player,sips / 1,Anna,0 / 1,Bo,0 / 2,Anna,2", "A2", "nobody drinks in deal 1"),
        ("Limit 2 / Hvem,Slurke / Bo,2 / Åse,2", "A4", "names only those who drank"),
        ("Giv,Anna,Bo,Åse / 1,2,,left / 2,,,1", "D3", "Åse has left"),
    ],
)
def test_a_refusal_names_the_cell_and_the_cause(text, place, cause):
    fault = fault_in(text)
    assert (fault.place, cause in str(fault)) == (place, True), str(fault)


def test_a_date_with_no_deals_is_not_that_of_the_next_game():
    (found,) = readings("Dato,Anna,Bo / 3/10-2026,, / 10/10-2026,2, / ,,1 / 17/10-2026,,")
    assert (found.date.day, totals(found.game)) == (10, {"Anna": 2, "Bo": 1})


def test_a_year_alone_in_its_row_is_that_of_the_dates_below():
    text = "2024 / Dato;Anna;Bo / 6/12;1;2 / 20/12;2;1 / 2025 / 3/1;2;1 / 17/1;1;2"
    dates = [str(each.date) for each in readings(text)]
    assert (dates, doubts_in(text)) == (
        ["2024-12-06", "2024-12-20", "2025-01-03", "2025-01-17"],
        [],
    )


def test_each_table_of_a_night_is_a_game():
    text = "Dato;Bord;Spiller;Plads / 3/10-2026;1;Anna;1 / ;1;Bo;2 / ;2;Åse;2 / ;2;Ib;1"
    assert tables(text) == ["10-03 Anna: Anna, Bo", "10-03 Ib: Ib, Åse"]


def test_a_cancelled_night_is_left_out_with_a_doubt():
    text = "Dato;Anna;Bo / 3/10-2026;3;6 / 10/10-2026;aflyst; / 17/10-2026;6;4"
    assert tables(text) == ["10-03 Anna: Anna, Bo", "10-17 Bo: Anna, Bo"]
    assert "This was left out: “aflyst”." in doubts_in(text)


def test_sentences_with_commas_are_no_sheet():
    assert readings("3/1-2025: Anna vandt (Bo, Åse, Ib) / 10/1-2025: Bo vandt (Anna, Åse)") == []


def test_places_that_are_added_up_may_be_points():
    text = "Dato;Anna;Bo;Ib / 13/1-25;3;2;1 / 14/1-25;1;3;2 / Point;4;5;3"
    assert doubts_in(text) == ["The numbers were read as places."]
