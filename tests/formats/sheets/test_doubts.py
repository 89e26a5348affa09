"""Every filled cell is used or listed, and so is every guess."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.formats.sheets.test_any_sheet import played, typed
from tests.sheet_files import doubts_in, fault_in, found_in, game_in, readings
from tests.stories import totals
from turtleking.formats.sheets import Grid, marks
from turtleking.formats.sheets.files.text import grid_of

CROWNED = "Limit 2 / Anna,Bo,Åse / ,2, / 1,, / ,,2"


@pytest.mark.parametrize(
    ("text", "place", "quoted"),
    [
        ("Anna,Bo / 1, /  / to,", "A4", "“to”"),
        ("Anna,,Åse / 1,, / ,2,", "B3", "“2”"),
        ("Anna,Bo,Glas / 1,, / ,,2", "C1", "“Glas”, “2”"),
        ("Dato,Giver,Anna,Bo / 17/10-2026,Bo,2,", "B1", "“Giver”, “Bo”"),
        ("Anna,Bo / to,en / 1,", "A1", "“Anna”, “Bo”"),
        ("2, / Anna,Bo / 1,", "A1", "“2”"),
        ("Uge 29 / Anna,Bo / 1,", "A1", "“Uge 29”"),
        ("Hos Anna / Anna,Bo / 1,", "A1", "“Hos Anna”"),
        (",1,2,3 / Anna,2,,1 / Bo,,1, /  / Åse", "A5", "“Åse”"),
        ("1/7-2026 / 2/7-2026 / Anna,Bo / 1,", "A1", "“1/7-2026”"),
        ("Anna,Bo / 2,0 / 2,1 / 4,1", "A1", "running totals"),
        ("Anna,Bo,Åse / 2,,- / ,1,-", "C1", "Åse has only “-”"),
        ("Limit 2 / Anna,Bo,Åse / 2,, / ,1,", "C2", "Åse has no sips"),
        ("Anna,Bo,Åse / 2,, / ,2, / ,,1 / 2,, / ,2,", "B6", "With a limit of 4"),
        ("Anna,Bo / x, / x, / ,x / x, / ,x", "A1", "games won"),
        (f"Vinder: Bo / {CROWNED}", "A1", "“Bo” won, but by the sips Anna is king"),
        (f"{CROWNED} /  / Åse vandt!", "A7", "“Åse” won"),
        ("#,Anna,Bo / 1,1, / Konge,x,", "B3", "“Anna” won, but by the sips the game is not over"),
        ("Dato,Anna,Bo,Vinder / 17/10-2026,3,6,Bo", "D2", "not have the lowest total"),
        ("Limit 4 / Dato,Anna,Bo / 17/10-2026,2,3", "B3", "a game to 4 sips"),
        ("Dato,Anna,Bo / 3/10-2026,x, / 4/10-2026,,x / Sum,2,1", "B4", "add up to 1"),
        ("Dato,Vinder / 17/10-2026,Anna / 24/10-2026,Bo", "A1", "all count as having played"),
        ("Hvem,Slurke,Hvordan / Anna,1,visning / Bo,1,råb", "C2", "“visning”"),
        ("3/10/2026 / Anna,Bo / 1,", "A1", "read as 2026-10-03"),
        ("24/10 / Anna,Bo / 1,", "A1", "read as 2026-10-24"),
        ("2062-10-24 / Anna,Bo / 1,", "A1", "read as 2062-10-24"),
        ("Hvem,Slurke / Bo,2 / Åse,2 / Bo,2 / Bo,2", "A2", "names only those who drank"),
        ("Spillere: Anna og Bo / Hvem,Slurke / Boo,2", "A3", "“Boo” is not among"),
        (",1,2,3 / Anna,2,,1 / Bo,,1, / Hygge", "A4", "Nothing is written about “Hygge”"),
        ("Åse / Anna,,1 / Bo,2,,1", "A1", "left out: “Åse”"),
        ("Dato;Konge;Spillere / 10/1-2026;Mormr;Anna, Mormor", "B2", "“Mormr” is not among"),
        ("Dato,Anna,Bo,Vinder / 3/10-2026,x,x,Åse", "D2", "“Åse” is not among"),
        ("Dato,Anna,Bo / 3/10-2026,10,5 / 10/10-2026,3,10", "A1", "read as final totals"),
        ("Dato,Anna,Bo / 3/10-2026,1,0 / 10/10-2026,0,0 / 17/10-2026,0,1", "B3", "“0”, “0”"),
        ("Dato,1,2,3 / 3/10-2026,Anna,,Bo / 10/10-2026,Bo,Anna", "D2", "too few players are ahead"),
    ],
)
def test_a_doubt_names_its_cell_and_quotes_it(text, place, quoted):
    (doubts,) = found_in(text).doubts
    assert [x for x in doubts if x.place == place and quoted in str(x)], doubts_in(text)


@pytest.mark.parametrize(
    "text",
    [
        "Skildpaddekongen /  / #,Anna,Bo / 1.,II,- / 2.,-,I / 3.,, / Slurke i alt,2,1",
        f"Sommerhuset,17/10-2026 / {CROWNED} / Vinder,Anna",
        "Dato;Spillere;Vinder / 17.10.2026;Anna, Bo;Anna",
    ],
)
def test_a_clean_file_has_no_doubts(text):
    assert doubts_in(text) == []


def test_another_limit_than_the_sheets_own_is_a_doubt():
    assert "says “Limit 2”, but it was read with a limit of 5" in doubts_in(CROWNED, limit=5)[0]


def test_a_king_who_never_drank_is_not_taken_for_absent():
    assert totals(game_in("Limit 2 / Anna,Bo,Åse / 2,,- / ,2,-"))["Åse"] == 0


def dates_of(*texts, **answers):
    text = " /  / ".join(f"{each} / Anna,Bo / 1," for each in texts)
    return [str(each.date) for each in readings(text, **answers)]


def test_a_file_is_all_day_first_or_all_month_first():
    assert dates_of("10/3/2026", "10/17/2026") == ["2026-10-03", "2026-10-17"]
    assert dates_of("10/3/2026", "17/3/2026") == ["2026-03-10", "2026-03-17"]
    assert dates_of("10/3/2026", dates="month-first") == ["2026-10-03"]
    mixed = "17/10/2026 / Anna,Bo / 1, /  / 10/24/2026 / Anna,Bo / 1,"
    assert "“10/24/2026” is not one clear date" in str(fault_in(mixed))


def test_a_missing_year_is_that_of_the_date_before_until_new_year():
    assert dates_of("17/12-2025", "24/12", "3. januar") == [
        "2025-12-17",
        "2025-12-24",
        "2026-01-03",
    ]


OTHER_SHAPES = [
    "Dato,Anna,Bo,Åse,Vinder / 17/10-2026,1,6,7,Anna / 24/10-2026,6,4,-,Bo / Sum,7,10,7",
    "Dato,Anna,Bo,Åse / 17/10-2026,x,, / 24/10-2026,,x,- / 31/10-2026,,,x",
    "Dato;Spillere;Vinder;Grænse / 17.10.2026;Anna, Bo;Anna;4 / 24.10.2026;Anna, Åse;Åse;6",
    "Limit 3 / Giv,Hvem,Slurke,Hvordan / 1,Bo,2,visning / 2,Anna,1,råb / 3,Bo,1,råb / Vinder: Anna",
    "Uge 29 / Giv,Giver,Anna,Bo / 1,Bo,2,0 / 2,Anna,2,1 / 3,Bo,4,1",
    "Dato,Spiller,Slurke,Plads / 17/10-2026,Anna,1,1 / ,Bo,6,2 / ,Åse,7,3",
]


def all_that_comes_of(grid):
    found = found_in([grid])
    read = [(x.title, x.date, x.group, x.game, x.result, str(x.fault)) for x in found.readings]
    return read, [(doubt.place, str(doubt)) for doubt in found.doubts[0]]


@st.composite
def sheets(draw):
    if draw(st.booleans()):
        return grid_of(draw(st.sampled_from(OTHER_SHAPES)).replace(" / ", "\n"))
    return Grid("", tuple(map(tuple, draw(typed(draw(played()), draw(st.booleans()))))))


@settings(max_examples=600)
@given(sheets(), st.data())
def test_no_number_mark_or_name_changes_unnoticed(grid, data):
    names = {"Anna", "Bo", "Åse", "Søren", "Ib", "Li", "Maj"}
    cells = [
        grid.cell(at, column) for at, row in enumerate(grid.rows) for column in range(len(row))
    ]
    cells = [x for x in cells if x.text in names or (x.text and marks.count(x.text) is not None)]
    cell = data.draw(st.sampled_from(cells))
    others = (
        [*sorted(names), "Tove"] if cell.text in names else ["0", "1", "2", "3", "9", "x", "II"]
    )
    other = data.draw(st.sampled_from(others))
    assume(
        other != cell.text and (cell.text in names or marks.count(other) != marks.count(cell.text))
    )
    assume((marks.count(cell.text), other) != (0, "x"))  # Both can mean that a player is out.
    assume(other != "0" or "Plads" not in grid.rows[0][cell.column :])  # No place is the last.
    changed = grid.with_cells({cell[:2]: other})
    assert all_that_comes_of(changed) != all_that_comes_of(grid)
