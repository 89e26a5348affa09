"""A whole club as one workbook: the standings, the games, each player's result, and every deal."""

from collections.abc import Iterator, Sequence
from functools import partial

from turtleking.clubs.history import ClubHistory
from turtleking.formats.sheets import write_tabs_xlsx
from turtleking.games.log import replayed
from turtleking.games.summary import Summary, summary_of
from turtleking.rules.errors import translatable
from turtleking.screens.files.exports.figures import COLUMNS, figures
from turtleking.screens.language import catalogue
from turtleking.screens.request import Request
from turtleking.store import GameRow, Result, Transaction

Row = Sequence[str | int | float]

_GAME = [translatable("Game"), translatable("Date")]
_HEADINGS = {
    translatable("Standings"): [*COLUMNS.values(), translatable("Rating")],
    translatable("Games"): [
        *_GAME,
        translatable("Turtle King"),
        translatable("Players"),
        translatable("Deals"),
        translatable("Limit"),
        translatable("Group"),
        translatable("Note"),
    ],
    translatable("Results"): [
        *_GAME,
        translatable("Name"),
        translatable("Place"),
        translatable("Sips"),
    ],
    translatable("Deals"): [
        *_GAME,
        translatable("Deal"),
        translatable("Name"),
        translatable("Sips"),
    ],
}


async def club_workbook(request: Request, history: ClubHistory) -> bytes:
    translate = catalogue(request.language).gettext
    tabs: dict[str, list[Row]] = {
        translate(title): [list(map(translate, heading))] for title, heading in _HEADINGS.items()
    }
    standings, *by_game = tabs.values()
    standings += [[*figures(x), history.rating(x.person)] for x in history.standings.ranked]
    for number, game in enumerate(history.played, 1):
        for tab, more in zip(
            by_game, await request.db.run(partial(_rows, history, game)), strict=True
        ):
            tab += [[number, str(game.row.date), *row] for row in more]
    return await request.db.in_thread(lambda: write_tabs_xlsx(tabs))


async def _rows(history: ClubHistory, game: Summary, tx: Transaction) -> tuple[list[Row], ...]:
    """In a transaction of its own, so that a deal in one game does not start the workbook anew."""
    if isinstance(game.row, Result):
        return [_about(game, "", game.row.result.limit or "")], list(_told(game, game.row)), []
    if (row := await tx.get(GameRow, game.id)) is None:
        return [], [], []
    game, log = summary_of(row, history.roster), await tx.log(row)
    sheet = await tx.db.in_thread(lambda: replayed(log).sheet)
    names = {x.id: seated.name for x, seated in zip(sheet.players, game.players, strict=True)}
    places: list[Row] = [
        [names[x.id], x.place if sheet.over else "", x.total] for x in sheet.standings
    ]
    deals: list[Row] = [[x.number, names[x.player], x.sips] for x in sheet.deals]
    return [_about(game, game.deals, sheet.rules.limit)], places, deals


def _about(game: Summary, deals: int | str, limit: int | str) -> Row:
    king, names = game.king.name if game.king else "", ", ".join(x.name for x in game.players)
    return [king, names, deals, limit, game.row.group or "", game.row.note]


def _told(game: Summary, row: Result) -> Iterator[Row]:
    totals: Row = row.result.totals or [""] * len(game.players)
    for player, total in zip(game.players, totals, strict=True):
        yield [
            player.name,
            player.score.place if game.has_places or player is game.king else "",
            total,
        ]
