"""Games on their way out: spreadsheets, paper, another app, and the backup."""

import re
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from turtleking.clubs import clubs, history
from turtleking.clubs.checkpoints import totals_of
from turtleking.clubs.documents import document_of
from turtleking.formats import backup_link
from turtleking.formats.backup import write_backup, write_in_parts
from turtleking.formats.bg_stats import bg_stats_link
from turtleking.formats.document import Document
from turtleking.formats.sheets import write_csv, write_rows_csv, write_tabs_xlsx, write_xlsx
from turtleking.games.erasing import all_played
from turtleking.games.hours import hours_of
from turtleking.games.stored_game import StoredGame
from turtleking.rules.errors import Malformed, translatable
from turtleking.screens import forms
from turtleking.screens.errors import CookiesNeeded, UnknownPage
from turtleking.screens.files.exports.spreadsheets import READ, club_tabs, standings_rows
from turtleking.screens.files.exports.tournament import tournament_tabs
from turtleking.screens.frame.parts.period import period_of
from turtleking.screens.language import choose_separators
from turtleking.screens.request import Request, Response, download
from turtleking.store import Club, GameRow, Played, Transaction, long_work
from turtleking.store.transaction import Remembered
from turtleking.tournaments.stored_tournament import StoredTournament

_ADDRESS = re.compile(r"\s*(https?://)?([\w.-]+(?::[0-9]+)?)(/\S*)?\s*", re.IGNORECASE)
_HOME_NETWORK = re.compile(r"(localhost|[0-9.]+|[\w.-]+\.local)(:[0-9]+)?")


async def choices(request: Request, stored: StoredGame) -> Response:
    link = bg_stats_link(stored.sheet, stored.id, stored.row.date, hours_of(stored))
    return request.game_page("files/exports/export.html", stored, bg_stats=link)


async def spreadsheet(request: Request, stored: StoredGame, kind: str) -> Response:
    long_work.begin(kind == "xlsx")
    sheet, day, group, language = stored.sheet, stored.row.date, stored.row.group, request.language
    if kind == "csv":
        separators = choose_separators(request.accepted, language)
        return download(str(day), kind, write_csv(sheet, day, group, language, separators))
    return download(str(day), kind, write_xlsx(sheet, day, group, language))


async def standings(request: Request, club: Club, kind: str) -> Response:
    long_work.begin(kind == "xlsx")
    _, period = request.translate, await period_of(request, club)
    ranked = (await totals_of(request.tx, club, period.chosen)).standings.ranked()
    rows = standings_rows(ranked, _)
    if kind == "csv":
        separators = choose_separators(request.accepted, request.language)
        return download("standings", kind, write_rows_csv(rows, separators))
    return download("standings", kind, write_tabs_xlsx({_("Standings"): rows}))


async def backup(request: Request, club: Club | None = None) -> Response:
    """The file, or a page of files if one would be too large to import."""
    if not request.device:  # The backup would be empty, and nobody would notice.
        raise CookiesNeeded
    long_work.begin()
    parts, today = await _backup_parts(request, club), forms.today(request)
    number = 1 if len(parts) == 1 else request.maybe_number("part") or 0
    if not 1 <= number <= len(parts):
        return request.page("files/exports/backup_parts.html", parts=len(parts), today=today)
    name = f"{'club' if club else 'backup'}-{today}"
    name += f"-{number}-of-{len(parts)}" if len(parts) > 1 else ""
    return download(name, "json", parts[number - 1])


async def workbook(request: Request, club: Club) -> Response:
    long_work.begin()
    tabs = await club_tabs(request.tx, club, request.translate)
    content = write_tabs_xlsx(tabs, partial(long_work.report, start=READ))
    return download(f"club-{forms.today(request)}", "xlsx", content)


async def tournament_workbook(request: Request, stored: StoredTournament) -> Response:
    long_work.begin()
    tabs = tournament_tabs(stored, request.language, request.translate)
    return download(f"tournament-{stored.row.date}", "xlsx", write_tabs_xlsx(tabs))


async def send(request: Request) -> Response:
    """A link that takes the games of a site with no server to one that has."""
    if not request.site.pocket:
        raise UnknownPage
    host = link = problem = None
    if request.text("address"):
        try:
            if not (address := _ADDRESS.fullmatch(request.text("address"))):
                raise Malformed(translatable("Type the address that you open the server at."))
            host = address[2]
            scheme = address[1] or ("http://" if _HOME_NETWORK.fullmatch(host) else "https://")
            packed = backup_link.pack(
                write_backup(await _document(request.tx, await _contents(request.tx, None)))
            )
            link = f"{scheme}{host}/receive#{packed}"
        except Malformed as refusal:
            problem = refusal
    return request.page("files/exports/send.html", problem, host=host, link=link)


class _Contents(NamedTuple):
    """`others` are the games that the user keeps for other clubs."""

    clubs: list[Club]
    rows: list[Played]
    others: list[GameRow]


async def _contents(tx: Transaction, club: Club | None) -> _Contents:
    """One club, or all that the user has."""
    among = [club] if club else await clubs.of_user(tx)
    rows = await all_played(tx, club={each.id for each in among}, erase_at=None)
    return _Contents(among, rows, [] if club else await history.at_others_tables(tx))


async def _backup_parts(request: Request, club: Club | None) -> list[bytes]:
    """They are fetched one by one, so they are kept for as long as nothing in them changes."""
    contents, cache = await _contents(request.tx, club), request.db.cache
    key = "backup", frozenset((x.id, x.revision) for records in contents for x in records)
    if key in cache:
        return list(cache[key].value)
    parts = write_in_parts(await _document(request.tx, contents))
    if parts[1:]:
        cache[key] = Remembered(0, parts, int(cache.maxsize) * 2 // 3)
    return parts


async def _document(tx: Transaction, contents: _Contents) -> Document:
    document = await document_of(tx, contents.clubs, [*contents.rows, *contents.others])
    # A game that is kept for others counts in their club, and so it is restored as a copy.
    others = {row.id for row in contents.others}
    games = (
        replace(x, label=replace(x.label, copy=True), changed_at={}) if x.id in others else x
        for x in document.games
    )
    return replace(document, games=tuple(games))
