"""`turtleking score`"""

import json
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, BadParameter, Option

from turtleking.cli import sheets
from turtleking.cli.house_rules import with_house_rules
from turtleking.cli.terminal import AsJson
from turtleking.formats.backup import is_json
from turtleking.formats.codec import dump
from turtleking.formats.sheet_json import sheet_fields
from turtleking.formats.sheets import LARGEST_FILE, Reading, read_grids, read_sheets
from turtleking.rules import Game, Refusal
from turtleking.rules.house_rules import HOUSE_RULES


@with_house_rules(*HOUSE_RULES)
def score(
    house_rules: dict[str, Any],
    file: Annotated[Path, Argument(metavar="FILE", help="A sheet as CSV, TSV or XLSX.")],
    game: Annotated[
        int | None, Option(metavar="N", min=1, help="Which game, if the file has several.")
    ] = None,
    rows: sheets.RowsOption = None,
    numbers: sheets.NumbersOption = None,
    columns: sheets.ColumnsOption = None,
    dates: sheets.DatesOption = None,
    strict: sheets.Strict = False,
    as_json: AsJson = False,
) -> None:
    """Read a sheet file, and print the sheet and the standings.

    A house rule that is given here holds, whatever the sheet says.
    """
    answers = sheets.answers_of(rows, numbers, columns, dates)
    with file.open("rb") as stream:
        raw = stream.read(LARGEST_FILE + 1)  # One more, so that a larger file is refused.
    if is_json(raw):
        raise Refusal("This is JSON, not a sheet. For a backup, use `turtleking import`.")
    grids, today = read_grids(raw), datetime.now().astimezone().date()
    sheets.check_found(found := read_sheets(grids, answers, today, **house_rules), answers)
    reading, doubts = _chosen(found.readings, game), list(sheets.doubts_of(found, grids))
    if reading.fault:
        raise Refusal(f"{reading.fault} {sheets.OPTIONS}")
    sheets.check_strictly(doubts, strict)
    if as_json:
        filed = {"date": reading.date, "group": reading.group, "limit_from": reading.limit_from}
        read = reading.game
        played = sheet_fields(read.sheet, read.version) if read else {"result": reading.result}
        print(json.dumps(dump(played | filed) | {"doubts": doubts}))
        return
    _print(reading)
    print(*sheets.in_words(doubts), sep="\n", end="\n" * bool(doubts))


def _print(reading: Reading) -> None:
    from turtleking.cli.sheet_table import print_sheet

    if reading.game:
        print_sheet(reading.game.sheet, _heading(reading, reading.game))
    elif result := reading.result:
        totals = [f" {total}" for total in result.totals] or [""] * len(result.players)
        entries = [name + total for name, total in zip(result.players, totals, strict=True)]
        if result.order:
            entries = [f"{x}. {y}" for x, y in sorted(zip(result.order, entries, strict=True))]
        players = ", ".join(entries)
        print(f"Only the result. {_about(reading)}\n{players}\n{result.king} is the Turtle King.")


def _about(reading: Reading) -> str:
    return ", ".join(str(part) for part in (reading.title, reading.date, reading.group) if part)


def _chosen(readings: Sequence[Reading], number: int | None) -> Reading:
    if number is None and len(readings) > 1:
        listed = [f"{at}: {_told_apart(each)}" for at, each in enumerate(readings[:20], 1)]
        choices = "; ".join(listed + ["..."] * (len(readings) > 20))
        raise Refusal(f"The file has {len(readings)} games. Pick one with --game N ({choices}).")
    if number is not None and number > len(readings):
        raise BadParameter(f"the last game in the file is {len(readings)}.", param_hint="--game")
    return readings[(number or 1) - 1]


def _told_apart(reading: Reading) -> str:
    names = [*reading.result.players] if reading.result else ["faulty"]
    names = [player.name for player in reading.game.sheet.players] if reading.game else names
    return _about(reading) or ", ".join(names)


def _heading(reading: Reading, game: Game) -> str:
    limit = f"Limit {game.sheet.rules.limit}"
    if reading.limit_from == "default":
        limit += " (the default: the sheet gives none, and --limit sets another)"
    return "\n".join(filter(None, (_about(reading), limit)))
