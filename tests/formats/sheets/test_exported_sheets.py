import csv
import json
from dataclasses import replace
from datetime import date
from io import BytesIO, StringIO
from urllib.parse import parse_qs, urlsplit

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from tests import strategies
from tests.sheet_files import doubts_in, fault_in, game_in, reading, readings, workbook
from tests.stories import go_on, play
from turtleking import rules
from turtleking.formats.bg_stats import bg_stats_link
from turtleking.formats.separators import COMMAS, SEMICOLONS, separators_of
from turtleking.formats.sheets import (
    write_csv,
    write_rows_csv,
    write_tabs_xlsx,
    write_xlsx,
)
from turtleking.formats.sheets.files.text import grid_of
from turtleking.rules.audit import audit

DAY = date(2026, 7, 11)
EVENTFUL = rules.play(
    go_on(
        rules.start(["Total", "Bo"], rules.HouseRules(4, ace="low", drink="saft"), {"Bo": "wise"}),
        "Bo:showdown Åse:join Total:leave Åse:turtle Total:return",
    ),
    rules.EndGame(),
)
DANISH = """\
turtleking-sheet;1
Dato;2026-07-11
Gruppe;Klubben
Grænse;4
Visning;sum
Es;lavt
Glas;voksende
Kig;ja
Kort;2
Drik;saft

Giv;Total;Bo;Åse
Robot;;klog;
1;;2;
Kommer med på;;;2
Går hjem;x;;
2;;;1
Kommer tilbage;x;;
Stoppet før tid;;;
I alt;0;2;3
"""
ODD_NAMES = ["=1+1", "+45", "-x", "@Bo", "'=x", "a,=B1", 'b;"=B1', "007", "'7", "TRUE", "#N/A"]
writers = pytest.mark.parametrize("write", [write_csv, write_xlsx])


def by_seat(game):
    """The sheet, but for the ids of late joiners: an undone join leaves a gap in those."""
    sheet = game.sheet
    seat = {player.id: at for at, player in enumerate(sheet.players)}
    return (
        replace(sheet, players=(), deals=(), moves=(), king=sheet.king and sheet.king.name),
        [replace(player, id=0) for player in sheet.players],
        [replace(step, player=seat[step.player]) for step in (*sheet.deals, *sheet.moves)],
    )


def cells_of(raw, separator):
    rows = csv.reader(StringIO(raw.decode("utf-8-sig"), newline=""), delimiter=separator)
    return [cell for row in rows for cell in row]


def test_the_layout_is_a_file_format():
    """Earlier releases left out the row for places, and their files still read."""
    with_places = DANISH.replace("Drik;saft\n", "Drik;saft\nPlacering;slurke\n")
    assert write_csv(EVENTFUL.sheet, DAY, "Klubben", "da") == (
        with_places.replace("\n", "\r\n").encode("utf-8-sig")
    )
    assert game_in(DANISH) == game_in(with_places) == EVENTFUL
    assert b"\r\nDeal,Total,Bo," in write_csv(EVENTFUL.sheet, DAY, None, "en")


@writers
@settings(max_examples=60)
@given(
    game=strategies.games(),
    day=st.none() | st.dates(),
    group=st.none() | strategies.names,
    language=st.sampled_from(["da", "en"]),
)
def test_any_game_reads_back_to_the_same_sheet(write, game, day, group, language):
    found = reading(write(game.sheet, day, group, language))
    assert (by_seat(found.game), found.date, found.group) == (by_seat(game), day, group)
    assert audit(found.game.start, found.game.events) == found.game


def test_moved_seats_and_removed_founders_read_back():
    game = go_on(rules.start(["Anna", "Bo"]), "?1:join Dea:join Dea:turtle")
    game = rules.play(game, *map(rules.RemovePlayer, (1, 2)), rules.MovePlayer("Dea", 1))
    found = reading(write_csv(game.sheet, None, None, "en")).game
    assert by_seat(found) == by_seat(game)
    assert audit(found.start, found.events) == found


@given(st.text(st.sampled_from("'\"=-,; 1a\u00a0\ufeff") | st.characters(), max_size=8))
def test_any_name_reads_back(name):
    try:
        game = rules.start([name, "Anna"], rules.HouseRules(drink=name))
    except rules.Refusal:
        return
    (found,) = readings([grid_of(write_csv(game.sheet, None, None, "en").decode("utf-8-sig"))])
    assert found.game == game


@writers
def test_odd_names_and_a_late_bot_read_back(write):
    names = [*ODD_NAMES, "Giv", "I alt", "Limit 3", "turtleking-sheet", "x", "-", "_x0041_"]
    game = rules.play(rules.start(names), rules.AddPlayer("Deep", 3, "bold"))
    assert game_in(write(game.sheet, None, "turtleking-sheet", "da")) == game


@pytest.mark.parametrize("language", ["da", "en"])
@pytest.mark.parametrize("opened_with", [",", ";"])
def test_no_cell_of_a_csv_file_is_a_formula_whichever_excel_opens_it(language, opened_with):
    game = rules.start(ODD_NAMES, rules.HouseRules(drink="=A1"))
    for raw in (
        write_csv(game.sheet, DAY, "-A1", language),
        write_rows_csv([ODD_NAMES], separators_of(language)),
    ):
        cells = cells_of(raw, opened_with)
        assert [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))] == []


def test_in_a_workbook_names_are_text_and_sips_are_numbers():
    game = rules.play(rules.start(["=1+1", "007", "#N/A"]), rules.RecordDeal(1, "showdown"))
    tab = load_workbook(BytesIO(write_xlsx(game.sheet, DAY, "=A1", "en"))).active
    assert list(tab.values)[-3:] == [
        ("Deal", "=1+1", "007", "#N/A"),
        (1, 2, None, None),
        ("Total", 2, 0, 0),
    ]
    assert {cell.data_type for row in tab for cell in row} == {"s", "n"}


def test_other_tables_keep_their_numbers():
    rows = [["Name", "Place"], ["=Bo", 1.5], ["Åse", -2]]
    assert write_rows_csv(rows, SEMICOLONS).decode() == "\ufeffName;Place\r\n'=Bo;1,5\r\nÅse;-2\r\n"
    assert cells_of(write_rows_csv(rows, COMMAS), ",")[3] == "1.5"
    tab = load_workbook(BytesIO(write_tabs_xlsx({"Hall: of [fame]" * 5: rows}))).active
    assert (list(map(list, tab.values)), tab["A2"].data_type) == (rows, "s")


def test_an_export_survives_being_saved_by_a_spreadsheet():
    padded = "".join(
        f";{line};;;\n" for line in DANISH.replace("2026-07-11", "11-07-2026").split("\n")
    )
    as_book = workbook(Ark=[line.split(";") for line in DANISH.splitlines()])
    for found in (reading(f"Min kopi\n{padded}".encode("cp1252")), reading(as_book)):
        assert (found.game, found.date, found.limit_from) == (EVENTFUL, DAY, "sheet")


def test_exports_and_typed_sheets_can_be_stacked():
    found = readings(f"{DANISH}\ufeff{DANISH}\nAnna;Bo\n1;")
    assert [each.game for each in found] == [EVENTFUL, EVENTFUL, play("Anna Bo", "Anna:turtle")]


def test_an_asked_limit_overrides_the_export():
    assert game_in(DANISH, limit=9).sheet.rules == replace(EVENTFUL.sheet.rules, limit=9)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("sheet;1", "sheet;2", "newer Turtle King"),
        ("2026-07-11", "7/11/2026", "not one clear date"),
        ("Grænse;4", "Grænse;40", "from 1 to 30"),
        ("Grænse;4", "Grænse;", "from 1 to 30"),
        ("Es;lavt", "Es;midt", "must be one of"),
        ("Es;lavt", "Joker;ja", "“Joker” does not belong"),
        ("Kig;ja", "Es;højt", "does not belong"),
        ("klog", "snu", "“snu” does not belong"),
        ("1;;2;\n", "", "deal number 1"),
        ("1;;2;", ";;2;", "deal number 1"),
        ("1;;2;", "1;;;", "nobody drinks"),
        ("1;;2;", "1;;2;;1", "no player"),
        ("1;;2;", "1;;;2", "Åse has not joined"),
        ("på;;;2", "på;;;4", "from 0 to 3"),
        ("Går hjem;x;;", "Går hjem;x;x;", "does not belong"),
        ("Går hjem;x;;", "Kommer med på;;;1", "does not belong"),
        ("Går hjem;x;;", "Kommer med på;1;;", "has not left"),
        ("Går hjem;x;;\n", "", "Total has not left"),
        ("I alt;0;2;3", "I alt;0;2;1", "add up to 3"),
        ("I alt;0;2;3", "", "cut short"),
    ],
)
def test_an_export_that_was_edited_wrongly_is_refused(old, new, cause):
    assert cause in str(fault_in(DANISH.replace(old, new)))


def test_the_link_to_bg_stats():
    game = play("Anna Søren&Co", "Anna:turtle Søren&Co:showdown", limit=2)
    link = bg_stats_link(
        game.sheet, "the-right-to-watch", date(2027, 1, 15), (1_800_000_000, 1_800_001_470)
    )
    assert link.startswith("https://app.bgstatsapp.com/createPlay.html?data=")
    assert "the-right-to-watch" not in link
    (data,) = parse_qs(urlsplit(link).query)["data"]
    logged = json.loads(data)
    assert (logged["playDate"], logged["durationMin"]) == ("2027-01-15 08:24:30", 25)
    assert (logged["game"]["highestWins"], logged["game"]["noPoints"]) == (False, False)
    keys = ("name", "score", "rank", "winner", "startPlayer")
    assert [[player[key] for key in keys] for player in logged["players"]] == [
        ["Anna", 1, 1, True, False],
        ["Søren&Co", 2, 2, False, False],
    ]


def test_a_deal_below_the_total_of_an_export_is_listed():
    assert doubts_in(DANISH.replace("I alt;0;2;3", "I alt;0;2;3\n3;1;;")) == [
        "This was left out: “3”, “1”."
    ]
