"""Sheets of other shapes than a column for each player and a row for each deal."""

import pytest

from tests.sheet_files import doubts_in, fault_in, found_in, game_in, readings, workbook
from tests.stories import play, told, totals
from turtleking.imports.duplicates import fingerprints, typed_as

STORY = "Bo:showdown Anna:turtle Åse:turtle Bo:turtle Åse:showdown"
GAME = play("Anna Bo Åse", STORY, limit=3)


def results(file, **answers):
    """Such as `10-17 Anna: Anna 1, Bo 6`."""

    def in_words(result):
        numbers = [f" {total}" for total in result.totals] or [""] * len(result.players)
        return (
            f"{result.king}: {', '.join(map(''.join, zip(result.players, numbers, strict=True)))}"
        )

    return [f"{x.date:%m-%d} {in_words(x.result)}" for x in readings(file, **answers)]


@pytest.mark.parametrize(
    "text",
    [
        "Anna,Bo,Åse / 0,2,0 / 1,2,0 / 1,2,1 / 1,3,1 / 1,ude,3",
        "Giv,Anna,Bo,Åse / 0,0,0,0 / 1,,2, / 2,1,, / 3,,,1 / 4,,3 (ude), / 5,,,3",
        ",1,2,3,4,5 / Anna,0,1,1,1,1 / Bo,2,2,2,3,3 / Åse,0,0,1,1,3",
        "Giv,Hvem drak,Slurke / 1,Bo,2 / 2,Anna,1 / 3,Åse,1 / 4,bo,1 / 5,Åse,2",
        "Tidsstempel;Hvem tabte?;Hvordan? / 17/10/2026 23.50.01;Bo;Tabte visningen"
        " / 17/10/2026 23.55.00;Anna;Råbte skildpadde / 17/10/2026 23.59.00;Åse;Råbte skildpadde"
        " / 18/10/2026 00.04.10;Bo;Råbte skildpadde / 18/10/2026 00.09.00;Åse;Tabte visningen",
        "Bo,showdown / Anna,turtle / Åse,turtle / Bo,turtle / Åse,showdown",
        "Runde,Råbte,Tabte visningen / 1,,Bo / 2,Anna, / 3,Åse, / 4,Bo, / 5,,Åse",
        "T = turtle;S = showdown /  / #;Anna;Bo;Åse / 1;;S; / 2;T;; / 3;;;T / 4;;T; / 5;;;S",
        "Anna;Bo;Åse / ;V; / T;; / ;;T / ;T; / ;;V / T = turtle / V = showdown",
        "T = 1;S = 2 / #;Anna;Bo;Åse / 1;;S; / 2;T;; / 3;;;T / 4;;T; / 5;;;S",
        "Name,Total,R1,R2,R3,R4,R5 / Anna,1,0,1,0,0,0 / Bo,3,2,0,0,1,x / Åse,3,0,0,1,0,2",
        ",Anna,,Bo,,Åse / Giv,Sips,Total,Sips,Total,Sips / 1,,0,2,2 / 2,1,1,,2 / 3,,1,,2,1"
        " / 4,,1,1,3 / 5,,1,,3,2",
        "Anna,Bo,Åse / ,2E+00, / 1E+00,, / ,,1 / ,1, / ,,2 / 1,3,3",
        "Giv;Hvem;Slurke / 1,00E+00;Bo;2E+00 / 2E+00;Anna;1 / 3E0;Åse;1 / 4;Bo;1 / 0,5E+01;Åse;2",
    ],
)
def test_one_game_in_many_shapes(text):
    game = game_in(text, limit=3)
    assert (told(game), game.sheet.king.name) == (STORY, "Anna")


@pytest.mark.parametrize(
    "top", ["Vi spiller til 3", "Ude ved,3", "First to 3 is out", "Sip limit,3", "Max 3 slurke"]
)
def test_the_limit_in_peoples_own_words(top):
    text = f"{top} / Anna,Bo,Åse / ,2, / 1,, / ,,1 / ,1, / ,,2"
    assert (game_in(text), doubts_in(text)) == (GAME, [])


@pytest.mark.parametrize(
    ("top", "doubts"), [("Julefrokost", 0), ("# Exported:", 1), ("Udskrevet", 1)]
)
def test_a_date_that_may_be_the_files_own_is_a_doubt(top, doubts):
    text = f"{top} 2026-10-17 / Limit,3 / Anna,Bo,Åse / ,2, / 1,, / ,,1 / ,1, / ,,2"
    assert len(doubts_in(text)) == doubts


def test_a_panel_beside_the_sheet_says_date_limit_and_winner():
    text = "Anna,Bo,,Dato,17/10-2026 / 1,,,Grænse,2 / ,2,,Vinder,Anna"
    (found,) = readings(text)
    assert (found.date.day, found.game.sheet.king.name, doubts_in(text)) == (17, "Anna", [])


def test_a_player_may_be_called_ude():
    assert totals(game_in("Anna,Ude / 1, / ,2")) == {"Anna": 1, "Ude": 2}


def test_a_latecomers_start_is_no_deal():
    game = game_in("Giv,Anna,Bo,Åse / 1,2,, / Start,,,2 / 2,,,1 / I alt,2,0,3")
    assert (len(game.sheet.deals), game.player("Åse").start) == (2, 2)


def test_a_log_holds_several_games_and_a_king_who_never_drank():
    text = "Dato,Spil,Hvem,Slurke,Vinder / 17/10-2026,1,Bo,2,Anna / ,2,Anna,1, / ,,Bo,2,"
    found = readings(f"{text} / 24/10-2026,2,Bo,1, / ,,Anna,2,", limit=2)
    assert [(x.date.day, x.game.sheet.king.name) for x in found] == [
        (17, "Anna"),
        (17, "Anna"),
        (24, "Bo"),
    ]


def test_two_games_may_stand_side_by_side():
    found = readings("Giv,Anna,Bo,,Giv,Anna,Ib / 1,2,,,1,,1 / 2,1,,,,,")
    assert [totals(each.game) for each in found] == [{"Anna": 3, "Bo": 0}, {"Anna": 0, "Ib": 1}]


@pytest.mark.parametrize(
    "text",
    [
        "Dato,Anna,Bo,Åse / 17/10-2026,1,6,7 / 24/10-2026,6,4,- / Gennemsnit,3.5,5,7",
        "Navn,17/10-2026,24/10-2026 / Anna,1,6 / Bo,6,4 / Åse,7,",
        "Dato,Spiller,Slurke / 17/10-2026,Anna,1 / ,Bo,6 / ,Åse,7 / 24/10-2026,Anna,6 / ,Bo,4",
        "Dag;Vinder;Slut / 17/10-2026;Anna;Anna 1, Bo 6, Åse 7 / 24/10;Bo;Anna (6), Bo (4)",
        "Timestamp,Date,Sips [Anna],Sips [Bo],Sips [Åse] / 2026/10/18 10:00,2026-10-17,1,6,7"
        " / 2026/10/25 09:00,2026-10-24,6,4,",
    ],
)
def test_final_totals_are_results(text):
    assert results(text) == ["10-17 Anna: Anna 1, Bo 6, Åse 7", "10-24 Bo: Anna 6, Bo 4"]


@pytest.mark.parametrize(
    "text",
    [
        "Dato,Anna,Bo,Åse / 17/10-2026,x,, / 24/10-2026,,x,- / I alt,1,1,0",
        "X = konge;o = deltog /  / Dato;Anna;Bo;Åse / 17/10-2026;X;o;o / 24/10-2026;o;X;",
        "Dato;Spillere;Vinder / 17.10.2026;Anna, Bo og Åse;Anna / 24.10.2026;Anna & Bo;bo",
        "Date,Player 1,Player 2,Player 3,Champion / 2026-10-17,Anna,Bo,Åse,Anna"
        " / 2026-10-24,Anna,Bo,,Bo",
        "Dato,Navn,Placering / 17/10-2026,Anna,1 / ,Bo,2 / ,Åse,3 / 24/10-2026,Anna,2 / ,Bo,1",
    ],
)
def test_winners_are_results_with_no_totals(text):
    assert results(text) == ["10-17 Anna: Anna, Bo, Åse", "10-24 Bo: Anna, Bo"]


@pytest.mark.parametrize(
    ("places", "order"),
    [("2 1 3", (2, 1, 3)), ("2. 1. 2.", (2, 1, 2)), ("0 1 0", ()), ("9 1 2", (3, 1, 2))],
)
def test_a_whole_column_of_places_is_the_order(places, order):
    text = "Dato,Navn,Placering / 17/10-2026,Anna,{} / ,Bo,{} / ,Åse,{}".format(*places.split())
    result = readings(text)[0].result
    assert (result.king, result.order) == ("Bo", order)


def test_a_king_at_the_limit_is_refused():
    fault = fault_in("Limit 4 / Dato,Anna,Bo / 17/10-2026,4,5")
    assert (fault.place, "Anna cannot be king with a total of 4" in str(fault)) == ("B3", True)


def test_two_lowest_totals_crown_nobody():
    assert "unclear who became king" in str(fault_in("Dato,Anna,Bo,Åse / 17/10-2026,3,3,7"))


def test_answers_overrule_the_guess_and_end_its_doubt():
    crosses = "2026-10-17 / Anna,Bo / x, / ,x"
    assert len(game_in(crosses).sheet.deals) == 2
    assert results(crosses, rows="game") == ["10-17 Anna: Anna, Bo", "10-17 Bo: Anna, Bo"]
    assert (
        told(readings("Anna,Bo / 1, / 2,", numbers="running")[0].game) == "Anna:turtle Anna:turtle"
    )
    assert doubts_in("Anna,Bo / 2,0 / 2,1 / 4,1", numbers="running") == []
    across = "Hvem,Første,Anden / Anna,2, / Bo,,1"
    assert told(readings(across, rows="player")[0].game) == "Anna:showdown Bo:turtle"


@pytest.mark.parametrize("key", ["øl", "C"])
def test_a_column_is_answered_by_its_heading_or_its_letter(key):
    text, columns = "Anna,Bo,Øl / 1,,4 / ,2,5", {key: "ignore"}
    assert totals(readings(text, columns=columns)[0].game) == {"Anna": 1, "Bo": 2}
    assert doubts_in(text, columns=columns) == []


def test_a_tab_of_standings_is_no_game():
    book = workbook(
        Fredag=[["Anna", "Bo"], [2]], Stilling=[["Navn", "Spil", "Kroner"], ["Anna", 2, 1]]
    )
    found = found_in(book)
    assert (len(found.readings), len(found.doubts[0]), len(found.doubts[1])) == (1, 0, 1)


def test_a_result_has_the_fingerprint_that_earlier_releases_gave_it():
    (found,) = readings("Dato,Spillere,Vinder / 17/10-2026,Anna & Bo,Bo")
    assert fingerprints([typed_as(found, None, None)]) == ["g2BplWVz8XZfDUiEqzmw"]


def test_a_list_with_totals_has_the_outline_that_earlier_releases_gave_it():
    assert (
        found_in("Dag;Vinder;Slut / 17/10-2026;Anna;Anna 1, Bo 6").outline == "593083e8b77801112541"
    )
