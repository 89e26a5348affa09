"""What `score` and `import` share: the answers about a sheet file, and its doubts."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from typer import BadParameter, Option

from turtleking.formats.sheets import Found, Grid
from turtleking.formats.sheets.answers import NUMBERS_IN, Answers, Dates, Numbers, Role, Rows
from turtleking.formats.sheets.reading import NO_SHEET
from turtleking.rules import Refusal

Doubt = dict[str, str | None]

RowsOption = Annotated[Rows | None, Option("--rows", help="What a row of the sheet is.")]
NumbersOption = Annotated[
    Numbers | None,
    Option(
        "--numbers", help="Each deal's sips, running or final totals, a winner's cross, or places."
    ),
]
_COLUMN_HELP = f"What a column is, by its heading or letter: {', '.join(Role)}. Can be repeated."
ColumnsOption = Annotated[
    list[str] | None, Option("--column", metavar="NAME=ROLE", help=_COLUMN_HELP)
]
DatesOption = Annotated[Dates | None, Option("--dates", help="How to read 03/10/2026.")]
Strict = Annotated[bool, Option("--strict", help="Refuse a file of which anything is in doubt.")]

OPTIONS = "If it is read wrongly, say what it holds with --rows, --numbers, --column or --dates."


def answers_of(
    rows: Rows | None, numbers: Numbers | None, columns: list[str] | None, dates: Dates | None
) -> Answers:
    if rows and numbers and numbers not in NUMBERS_IN[rows]:
        raise BadParameter(f"--rows {rows} takes --numbers {' or '.join(NUMBERS_IN[rows])}.")
    pairs = [each.rpartition("=") for each in columns or ()]
    if not all(name and role in tuple(Role) for name, _, role in pairs):
        raise BadParameter(f"--column takes NAME=ROLE, with one of {', '.join(Role)}.")
    return Answers(rows, numbers, dates, {name: Role(role) for name, _, role in pairs})


def check_found(found: Found, answers: Answers) -> None:
    columns = [x for tab in found.shapes for shape in tab for x in shape.columns]
    if sum(column.is_answered for column in columns) < len(answers.columns):
        known = ", ".join(dict.fromkeys(repr(column.key) for column in columns[:30]))
        raise Refusal(f"--column names a column that the file lacks. It has: {known}.")
    if not found.readings:
        raise Refusal(f"{NO_SHEET} {OPTIONS}")


def doubts_of(found: Found, grids: Sequence[Grid]) -> Iterator[Doubt]:
    for grid, doubts in zip(grids, found.doubts, strict=True):
        tab = f"Tab {grid.name!r}: " if len(grids) > 1 else ""
        yield from ({"cell": doubt.place, "text": f"{tab}{doubt}"} for doubt in doubts)


def in_words(doubts: Sequence[Doubt]) -> list[str]:
    return [f"Doubt{f' at {x}' if (x := each['cell']) else ''}: {each['text']}" for each in doubts]


def check_strictly(doubts: Sequence[Doubt], strict: bool) -> None:
    if strict and doubts:
        raise Refusal("\n".join(["With --strict, a doubt refuses the file.", *in_words(doubts)]))
