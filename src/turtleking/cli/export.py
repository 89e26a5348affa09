"""`turtleking export`"""

import locale
import re
import sys
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from turtleking.cli.database import Database, run
from turtleking.cli.files import write_new
from turtleking.cli.games import every_game, find_game, so_many
from turtleking.clubs.documents import document_of
from turtleking.formats.backup import LARGEST_BACKUP, write_backup
from turtleking.formats.separators import COMMAS, SEMICOLONS, Separators, separators_of
from turtleking.formats.sheets import write_csv, write_xlsx
from turtleking.games import storage
from turtleking.store import Club, Transaction

Format = StrEnum("Format", "JSON CSV XLSX")
Language = StrEnum("Language", "EN DA")
_REGION_HELP = (
    "Write CSV for Excel in this country, such as DK. "
    "The default goes by --language, or else by this machine."
)


def export(
    game: Annotated[
        str | None, Argument(help="A game's id, or its start. Without it, everything.")
    ] = None,
    output: Annotated[
        Path | None, Option(metavar="FILE", help="A new file. The default is standard output.")
    ] = None,
    form: Annotated[
        Format | None, Option("--format", help="The default is the file's ending, or else json.")
    ] = None,
    language: Annotated[
        Language | None,
        Option(help="The words of a sheet, en unless given, and the separator of a CSV file."),
    ] = None,
    region: Annotated[str | None, Option(metavar="CODE", help=_REGION_HELP)] = None,
    database: Database = None,
) -> None:
    """Write everything as a backup, or one game as a backup or a sheet."""
    ending = output.suffix[1:].lower() if output else ""
    form = form or Format(ending if ending in tuple(Format) else "json")
    if form is not Format.JSON and game is None:
        raise BadParameter(f"{form.upper()} holds one game. Name one from `turtleking games`.")
    if form is Format.XLSX and output is None and sys.stdout.isatty():
        raise BadParameter("XLSX needs --output FILE.")
    words, separators = language or Language.EN, _separators(language, region)
    content, count = run(database, lambda tx: _exported(tx, game, form, words, separators))
    if output is None:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
    else:
        write_new(output, [content])
        print(f"Wrote {so_many(count)} to {output}.")
    if len(content) > LARGEST_BACKUP:
        print("This is too large for a phone. `turtleking import` takes it.", file=sys.stderr)


def _separators(language: str | None, region: str | None) -> Separators:
    if region is not None and not re.fullmatch("[A-Za-z]{2}", region):
        raise BadParameter("--region takes a country's two letters, such as DK.")
    if language or region:
        return separators_of(language or Language.EN, region or "")
    with suppress(locale.Error):  # The environment may name a locale that is not installed.
        locale.setlocale(locale.LC_NUMERIC, "")
    return SEMICOLONS if locale.localeconv()["decimal_point"] == "," else COMMAS


async def _exported(
    tx: Transaction, start: str | None, form: Format, words: str, separators: Separators
) -> tuple[bytes, int]:
    rows = await every_game(tx) if start is None else [await find_game(tx, start)]
    if form is Format.JSON:
        clubs = await tx.find(Club, ("used_at",), erase_at=None) if start is None else []
        return write_backup(await document_of(tx, clubs, rows)), len(rows)
    stored = await storage.get(tx, rows[0].id)
    if form is Format.CSV:
        return write_csv(stored.sheet, stored.row.date, stored.row.group, words, separators), 1
    return write_xlsx(stored.sheet, stored.row.date, stored.row.group, words), 1
