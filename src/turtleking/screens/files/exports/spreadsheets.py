"""A club's standings as rows, and a whole club as a workbook."""

from collections.abc import Callable, Iterable, Sequence

from turtleking.clubs.checkpoints import totals_of
from turtleking.clubs.documents import with_log
from turtleking.clubs.history import every_game
from turtleking.clubs.standings import Ranked
from turtleking.games.log import replayed
from turtleking.games.summary import Summary, summary_of
from turtleking.people.roster import Roster
from turtleking.rules.rounding import rounded
from turtleking.store import Club, ClubPerson, GameRow, Result, Transaction, long_work

Cell = str | int | float
Row = Sequence[Cell]
Translate = Callable[[str], str]

READ = 0.3  # So much of a workbook's time has gone when all its games are read.


def standings_rows(ranked: Iterable[Ranked], _: Translate) -> list[Row]:
    columns = {
        "name": _("Name"),
        "crowns": _("Crowns"),
        "games": _("Games"),
        "average_place": _("Average place"),
        "sips_per_deal": _("Sips per deal"),
        "shouts_per_deal": _("Shouts per deal"),
        "best_streak": _("Longest streak"),
        "streak": _("Current streak"),
        "deals": _("Deals"),
        "shouts": _("Shouts"),
        "showdowns": _("Showdowns lost"),
        "beaten": _("Opponents beaten"),
    }
    rows = ([*(_cell(getattr(tally, name)) for name in columns), rank] for rank, tally in ranked)
    return [[*columns.values(), _("Rank")], *rows]


async def club_tabs(tx: Transaction, club: Club, _: Translate) -> dict[str, list[Row]]:
    totals = await totals_of(tx, club)
    ranked = totals.standings.ranked()
    ratings: Row = [_("Rating"), *(totals.rating(each.tally.person) for each in ranked)]
    standings: list[Row] = [
        [*row, rating] for row, rating in zip(standings_rows(ranked, _), ratings, strict=True)
    ]
    headings = {
        _("Games"): [_("Turtle King"), _("Players"), _("Deals"), _("Limit"), _("Group"), _("Note")],
        _("Results"): [_("Name"), _("Place"), _("Sips")],
        _("Deals"): [_("Deal"), _("Name"), _("Sips")],
    }
    tabs: dict[str, list[Row]] = {x: [[_("Game"), _("Date"), *headings[x]]] for x in headings}
    for number, game in enumerate(long_work.steps(await every_game(tx, club), end=READ), 1):
        for tab, rows in zip(tabs, await _rows(tx, totals.roster, game), strict=True):
            tabs[tab] += [[number, str(game.row.date), *row] for row in rows]
    return {_("Standings"): standings} | tabs


async def _rows(
    tx: Transaction, roster: Roster[ClubPerson], game: Summary
) -> tuple[list[Row], ...]:
    """One game's rows in each of the tabs Games, Results and Deals."""
    if isinstance(game.row, Result):
        totals: Row = game.row.result.totals or [""] * len(game.players)
        places: list[Row] = [
            [x.name, x.score.place if game.has_places or x is game.king else "", total]
            for x, total in zip(game.players, totals, strict=True)
        ]
        return [_about(game, "", game.row.result.limit or "")], places, []
    assert isinstance(game.row, GameRow)
    if (found := await with_log(tx, game.row)) is None:
        return [], [], []
    game, sheet = summary_of(found[0], roster), replayed(tuple(found[1])).sheet
    names = {x.id: seated.name for x, seated in zip(sheet.players, game.players, strict=True)}
    places = [[names[x.id], x.place if sheet.over else "", x.total] for x in sheet.standings]
    deals: list[Row] = [[x.number, names[x.player], x.sips] for x in sheet.deals]
    return [_about(game, game.deals, sheet.rules.limit)], places, deals


def _about(game: Summary, deals: Cell, limit: Cell) -> Row:
    king, names = game.king.name if game.king else "", ", ".join(x.name for x in game.players)
    return [king, names, deals, limit, game.row.group or "", game.row.note]


def _cell(figure: Cell | None) -> Cell:
    if isinstance(figure, float):
        return float(rounded(figure, 3))
    return "" if figure is None else figure
