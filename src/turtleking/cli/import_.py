"""`turtleking import`"""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, BadParameter, Option

from turtleking.access.grants import stored_user
from turtleking.cli import sheets
from turtleking.cli.clubs import owner_link
from turtleking.cli.database import Database, run
from turtleking.cli.games import address_of, so_many
from turtleking.cli.house_rules import with_house_rules
from turtleking.cli.serve import PublicUrl
from turtleking.clubs import clubs, history, phones
from turtleking.clubs.merging import Outcome
from turtleking.formats.backup import LARGEST_BACKUP, is_json
from turtleking.formats.sheets import Answers, LimitFrom, read_grids
from turtleking.games.filing import clean_group
from turtleking.games.stored_game import local_day
from turtleking.imports import backups, parts, undoing
from turtleking.imports.apply import MOVED, REPLACED, apply
from turtleking.imports.plan import Choices, Plan, plan
from turtleking.rules import Refusal
from turtleking.rules.game import USUAL_RULES
from turtleking.rules.house_rules import HOUSE_RULES
from turtleking.store import Club, Grant, Transaction, long_work

_QUIET_STEPS = 200
_REMEMBERED = "Read with the answers that were given for an earlier file of this shape."
_OUTCOMES = {
    REPLACED: "replaced",
    Outcome.ADDED: "added",
    MOVED: "moved",
    backups.RESTORED: "restored under a new id",
    Outcome.UPDATED: "brought up to date",
    Outcome.UNCHANGED: "already here",
    backups.COPIED: "kept as a marked copy, since the stored game went another way",
}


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
    """Store the games of a file, and print a link that makes a phone their keeper."""
    answers = sheets.answers_of(rows, numbers, columns, dates)
    if undo == (file is not None):
        raise BadParameter("give either a FILE or --undo.")
    raw = _read(file) if file else b""
    if is_json(raw) and (house_rules or group is not None or answers != Answers()):
        raise BadParameter("--group, --limit and the like are for sheets. A backup has its own.")

    async def import_sheets(tx: Transaction) -> list[str]:
        given = None if answers == Answers() else answers
        choices = Choices(local_day(tx.now), given, {}, house_rules, clean_group(group))
        planned = await plan(tx, read_grids(raw), choices, await tx.find(Club, erase_at=None))
        sheets.check_found(planned.found, answers)
        _check_faults(planned)
        sheets.check_strictly(doubts := list(_doubts(planned, replace)), strict)
        counts, club = await apply(tx, planned, replace=replace, delete=replace)
        said = [*_what_was_found(planned, club, replace), *sheets.in_words(doubts)]
        return [*said, *await _report(tx, counts, public_url)]

    async def import_backup(tx: Transaction) -> list[str]:
        counts, into = await backups.restore(tx, backups.read_backup(raw, any_size=True))
        if len(into) != 1 or not into[0].name:
            return await _report(tx, counts, public_url)
        # The club is for whoever opens this link, and must not come along with a later import's.
        tx.delete(*await tx.find(Grant, user=phones.MACHINE, club=into[0].id))
        advice = "Open this link on a phone to make it an owner of the club:"
        return [f"{_in_words(counts)} {advice}", await owner_link(tx, into[0], public_url)]

    async def work(tx: Transaction) -> list[str]:
        long_work.progress.set(_Progress().show)
        said = await (_undo if undo else import_backup if is_json(raw) else import_sheets)(tx)
        await parts.commit(tx)
        return said

    print(*run(database, work), sep="\n")


def _read(file: Path) -> bytes:
    """A backup is read to its end, since `export` writes one of any size."""
    with file.open("rb") as stream:
        beginning = stream.read(LARGEST_BACKUP)
        return beginning + stream.read() if is_json(beginning) else beginning


async def _undo(tx: Transaction) -> list[str]:
    undone = await undoing.undo(tx)
    moved = f" Moved {so_many(undone.moved)} back." if undone.moved else ""
    return [f"Deleted {so_many(undone.added)}, and brought back {undone.replaced}.{moved}"]


def _check_faults(planned: Plan) -> None:
    readings, grids = planned.found.readings, planned.grids
    for number, reading in enumerate(readings, 1):
        if reading.fault:
            tab = f", tab {grids[reading.grid].name!r}" if len(grids) > 1 else ""
            where = f"Game {number}{tab}: " if len(readings) > 1 else ""
            raise Refusal(f"{where}{reading.fault} Nothing was imported. {sheets.OPTIONS}")


def _doubts(planned: Plan, replace: bool) -> Iterator[sheets.Doubt]:
    yield from sheets.doubts_of(planned.found, planned.grids)
    if planned.answers_in_doubt:
        yield {"cell": None, "text": f"{_REMEMBERED} They may not fit this one. {sheets.OPTIONS}"}
    if planned.mended and not replace:
        text = f"This looks like a mended copy of an earlier import: {_earlier(planned)}."
        yield {"cell": None, "text": f"{text} Without --replace, a game that differs counts twice."}


def _earlier(planned: Plan) -> str:
    days = sorted({str(each.game.row.date) for each in planned.mended})
    return f"{so_many(len(planned.mended))} of {_some(days)}"


def _some(texts: list[str]) -> str:
    return ", ".join(texts[:10]) + f" and {len(texts) - 10} more" * (len(texts) > 10)


def _what_was_found(planned: Plan, club: Club, replace: bool) -> Iterator[str]:
    into = f", for the club {club.name}" if club.name else ""
    yield f"Found {so_many(len(planned.games))} and {len(planned.players)} players{into}."
    if crowns := Counter(game.king for game in planned.games if game.king).most_common():
        yield f"Crowns: {_some([f'{name} {count}' for name, count in crowns])}."
    if planned.mended and replace:
        yield f"It takes the place of {_earlier(planned)}."
    if planned.is_remembered and not planned.answers_in_doubt:
        yield _REMEMBERED
    if usual := sum(bool(x.game) and x.limit_from is LimitFrom.DEFAULT for x in planned.readings):
        yield f"No limit is given for {so_many(usual)}, so it is the default, {USUAL_RULES.limit}."


async def _report(tx: Transaction, counts: Counter[str], url: str | None) -> list[str]:
    held = await clubs.of_user(tx)
    if not (any(x.name for x in held) or await history.count(tx, club={x.id for x in held})):
        return [_in_words(counts)]
    secret = await phones.new_link(tx, await stored_user(tx), is_only=False)
    advice = "Open this link on a phone to make it keeper of the games that were imported here:"
    return [_in_words(counts), advice, f"{await address_of(tx, url)}/bring#{secret}"]


class _Progress:
    """Says nothing of a short import."""

    def __init__(self) -> None:
        self._steps, self._said = 0, 0

    def show(self, done: float) -> None:
        self._steps += 1
        percent = int(done * 20) * 5
        if self._steps > _QUIET_STEPS and percent != self._said:
            self._said, end = percent, "\r" if sys.stderr.isatty() else "\n"
            print(f"{percent}% done", end=end, file=sys.stderr, flush=True)


def _in_words(counts: Counter[str]) -> str:
    told = [
        f"{so_many(counts[each])} {words}." for each, words in _OUTCOMES.items() if counts[each]
    ]
    return " ".join(told) or "The file has no games."
