"""`turtleking import`"""

import sys
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from typer import Argument, BadParameter, Option

from turtleking.access.grants import stored_user
from turtleking.cli import sheets
from turtleking.cli.clubs import owner_link
from turtleking.cli.database import Database, run
from turtleking.cli.failure import Failure
from turtleking.cli.games import address_of, so_many
from turtleking.cli.house_rules import with_house_rules
from turtleking.cli.serve import PublicUrl
from turtleking.clubs import clubs, history, phones, undoing
from turtleking.clubs.merging import Outcome
from turtleking.formats.backup import LARGEST_BACKUP, is_json
from turtleking.formats.document import Document
from turtleking.formats.sheets import Answers, Grid, LimitFrom, Reading, read_grids, read_sheets
from turtleking.games.filing import clean_group
from turtleking.games.stored_game import local_day
from turtleking.games.summary import Summary
from turtleking.imports import backups, duplicates
from turtleking.imports import sheets as typed_sheets
from turtleking.rules import Refusal
from turtleking.rules.game import USUAL_RULES
from turtleking.rules.house_rules import HOUSE_RULES
from turtleking.store import Club, Grant, Transaction

_PROGRESS_STEP = 200
_OUTCOMES = {
    Outcome.ADDED: "added",
    backups.RESTORED: "restored under a new id",
    Outcome.UPDATED: "brought up to date",
    Outcome.UNCHANGED: "already here",
    backups.COPIED: "kept as a marked copy, since the stored game went another way",
}


class _Wanted(NamedTuple):
    answers: Answers
    house_rules: dict[str, Any]
    group: str | None
    strict: bool
    replace: bool


@with_house_rules(*HOUSE_RULES)
def import_(
    house_rules: dict[str, Any],
    file: Annotated[
        Path | None, Argument(metavar="FILE", help="A backup, or sheets as CSV or XLSX.")
    ] = None,
    group: Annotated[
        str | None, Option(metavar="NAME", help="The group to file the sheets under.")
    ] = None,
    rows: sheets.RowsOption = None,
    numbers: sheets.NumbersOption = None,
    columns: sheets.ColumnsOption = None,
    dates: sheets.DatesOption = None,
    strict: sheets.Strict = False,
    replace: Annotated[
        bool, Option("--replace", help="Delete the earlier games that this file mends.")
    ] = False,
    undo: Annotated[bool, Option("--undo", help="With no FILE: undo the last import.")] = False,
    database: Database = None,
    public_url: PublicUrl = None,
) -> None:
    """Store the games of a file, all or none, and print a link that makes a phone their keeper."""
    answers = sheets.answers_of(rows, numbers, columns, dates)
    if undo == (file is not None):
        raise BadParameter("give either a FILE or --undo.")
    raw = _read(file) if file else b""
    if is_json(raw) and (house_rules or group is not None or answers != Answers()):
        raise BadParameter("--group, --limit and the like are for sheets. A backup has its own.")
    try:
        if undo:
            lines = run(database, _undo)
        elif is_json(raw):
            lines = run(
                database, partial(_backup, backups.read_backup(raw, any_size=True), public_url)
            )
        else:
            wanted = _Wanted(answers, house_rules, clean_group(group), strict, replace)
            lines = run(database, partial(_sheets, read_grids(raw), wanted, public_url))
        print(*lines, sep="\n")
    except Refusal as refusal:  # It may quote the file, which must not steer the terminal.
        raise Failure("".join(c if c.isprintable() else "�" for c in str(refusal))) from None


def _read(file: Path) -> bytes:
    """A backup is read to its end, since `export` writes one of any size."""
    with file.open("rb") as stream:
        beginning = stream.read(LARGEST_BACKUP)
        return beginning + stream.read() if is_json(beginning) else beginning


async def _undo(tx: Transaction) -> list[str]:
    if not (changes := await undoing.last_import(tx)):
        raise Failure("There is no import to undo.")
    await undoing.undo(tx, changes)
    edits = [x for change in changes for x in change.edits if x.kind in ("games", "results")]
    added = sum(len(x.ids) for x in edits if x.before is None)
    replaced = sum(len(x.ids) for x in edits if x.after.get("erase_at"))
    return [f"Deleted {so_many(added)}, and brought back {replaced}."]


async def _backup(document: Document, url: str | None, tx: Transaction) -> list[str]:
    counts, into = await backups.restore(tx, document, partial(_progress, len(document.played)))
    if len(into) != 1 or not into[0].name:
        return await _report(tx, counts, url)
    tx.delete(*await tx.find(Grant, user=phones.MACHINE, club=into[0].id))
    advice = "Open this link on a phone to make it an owner of the club:"
    return [f"{_in_words(counts)} {advice}", await owner_link(tx, into[0], url)]


async def _sheets(
    grids: list[Grid], wanted: _Wanted, url: str | None, tx: Transaction
) -> list[str]:
    outline = read_sheets(grids, Answers(), today := local_day(tx.now)).outline
    remembered = wanted.answers == Answers() and await typed_sheets.answers_for(tx, outline)
    found = sheets.read(grids, answers := remembered or wanted.answers, wanted.house_rules)
    _check_faults(found.readings, grids)
    typed = [duplicates.typed_as(x, x.date, wanted.group or x.group) for x in found.readings]
    seen = await duplicates.compare(tx, typed, await tx.find(Club, erase_at=None))
    doubts, replaced = list(sheets.doubts_of(found, grids)), seen.earlier if wanted.replace else []
    if seen.earlier and not wanted.replace:
        doubts.append({"cell": None, "text": _mended(seen.earlier)})
    sheets.check_strictly(doubts, wanted.strict)
    # Games that replace others go where those were.
    club = await tx.get(Club, replaced[0].row.club if replaced else None) or await clubs.own_or_new(
        tx
    )
    new = [at for at in range(len(typed)) if at not in seen.known]
    await typed_sheets.store(tx, club, typed, new, today, replaced, partial(_progress, len(new)))
    await typed_sheets.remember(tx, outline, answers)
    counts = Counter[str]({Outcome.ADDED: len(new), Outcome.UNCHANGED: len(seen.known)})
    lines = [*_notices(found.readings, bool(remembered)), *sheets.in_words(doubts)]
    lines += [f"{so_many(len(replaced))} replaced."] if replaced else []
    return lines + await _report(tx, counts, url)


def _check_faults(readings: list[Reading], grids: list[Grid]) -> None:
    for number, reading in enumerate(readings, 1):
        if reading.fault:
            tab = f", tab {grids[reading.grid].name!r}" if len(grids) > 1 else ""
            where = f"Game {number}{tab}: " if len(readings) > 1 else ""
            raise Failure(f"{where}{reading.fault} Nothing was imported. {sheets.OPTIONS}")


def _notices(readings: list[Reading], is_remembered: bool) -> Iterator[str]:
    if is_remembered:
        yield "Read with the answers that were given for an earlier file of this shape."
    if usual := sum(bool(x.game) and x.limit_from is LimitFrom.DEFAULT for x in readings):
        yield f"No limit is given for {so_many(usual)}, so it is the default, {USUAL_RULES.limit}."


def _mended(earlier: list[Summary]) -> str:
    days = ", ".join(dict.fromkeys(str(game.row.date) for game in earlier[:10]))
    return (
        f"This looks like a mended copy of an earlier import: {so_many(len(earlier))} of {days}. "
        "Without --replace, both the old and the new count. If this file is already stored, "
        "run `turtleking import --undo` before you import it with --replace."
    )


async def _report(tx: Transaction, counts: Counter[str], url: str | None) -> list[str]:
    if not await history.count(tx, club={club.id for club in await clubs.of_user(tx)}):
        return [_in_words(counts)]
    secret = await phones.new_link(tx, await stored_user(tx), is_only=False)
    advice = "Open this link on a phone to make it keeper of the games that were imported here:"
    return [_in_words(counts), advice, f"{await address_of(tx, url)}/bring#{secret}"]


def _progress(count: int, done: int) -> None:
    if done == count >= _PROGRESS_STEP:
        print(f"Checked all {count} games. Storing them.", file=sys.stderr, flush=True)
    elif done % _PROGRESS_STEP == 0:
        end = "\r" if sys.stderr.isatty() else "\n"
        print(f"Checked {done} of {count} games", end=end, file=sys.stderr, flush=True)


def _in_words(counts: Counter[str]) -> str:
    told = [
        f"{so_many(counts[each])} {words}." for each, words in _OUTCOMES.items() if counts[each]
    ]
    return " ".join(told) or "The file has no games."
