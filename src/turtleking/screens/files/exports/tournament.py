"""A tournament as a workbook."""

from collections.abc import Iterator

from turtleking.formats.sheets import TOURNAMENT_MARK
from turtleking.formats.sheets.export.layout import sheet_rows
from turtleking.rules.rounding import rounded
from turtleking.screens.files.exports.spreadsheets import Row, Translate
from turtleking.tournaments.stored_tournament import RoundTable, StoredTournament


def tournament_tabs(stored: StoredTournament, language: str, _: Translate) -> dict[str, list[Row]]:
    tabs = {
        _("Standings"): _standings(stored, _),
        _("Tables"): _tables(stored, _),
        _("Sheets"): _sheets(stored, language, _),
    }
    ending: list[Row] = [[], [stored.row.name], [str(stored.row.date)], [TOURNAMENT_MARK]]
    return {title: [*rows, *ending] for title, rows in tabs.items()}


def _standings(stored: StoredTournament, _: Translate) -> Iterator[Row]:
    """The final gives the first places. The other figures are those of the heats."""
    heats, champion = {each.person: each for each in stored.standings}, stored.champion
    figures = _("Rank in the heats"), _("Crowns"), _("Games"), _("Opponents beaten"), _("Sips")
    yield [_("Place"), _("Name"), _("The final"), *figures]
    for id, place in stored.places.items():
        title = _("Finalist") if stored.final and id in stored.final.entrants else ""
        title = _("Champion") if champion and champion.id == id else title
        rank, points, sips = heats[id][1:]
        name, beaten = stored.entrants[id].name, float(rounded(points.beaten, 3))
        yield [place, name, title, rank, points.crowns, points.games, beaten, sips]


def _tables(stored: StoredTournament, _: Translate) -> Iterator[Row]:
    yield [_("Heat"), _("Table"), _("Name"), _("Place"), _("Sips"), _("Turtle King")]
    for table in stored.tables:
        sheet, where = table.game.sheet, (_round(table, _), table.number)
        for player in sheet.standings:
            place, crown = player.place if sheet.over else "", "x" if player == sheet.king else ""
            yield [*where, player.name, place, player.total, crown]


def _sheets(stored: StoredTournament, language: str, _: Translate) -> Iterator[Row]:
    yield [_("Heat"), _("Table"), _("Limit")]
    for table in stored.tables:
        sheet = table.game.sheet
        for row in sheet_rows(sheet, language, guard=str):
            yield [_round(table, _), table.number, sheet.rules.limit, *row]
        yield []


def _round(table: RoundTable, _: Translate) -> str | int:
    return _("The final") if table.is_final else table.round
