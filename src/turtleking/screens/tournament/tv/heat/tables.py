"""What the room may know of one table. It has no card."""

from typing import NamedTuple

from markupsafe import Markup

from turtleking import rules
from turtleking.games.stored_game import StoredGame
from turtleking.screens.frame.parts.short_names import shortened
from turtleking.screens.frame.turtles.moods import mood
from turtleking.tables.dealing.deal_view import Viewer, view_of_deal
from turtleking.tables.dealing.scenes import scenes_of


class Seat(NamedTuple):
    name: Markup
    look: str
    mood: str
    total: int
    status: rules.Status
    just_drank: bool


class Water(NamedTuple):
    """It rises from when it `began` to its `deadline`, if the app pours."""

    is_full: bool
    began: float | None = None
    deadline: float | None = None


class TableView(NamedTuple):
    """The `drinker` of the last deal is named until the next begins."""

    seats: tuple[Seat, ...]
    limit: int
    water: Water | None = None
    drinker: str | None = None
    king: str | None = None
    is_over: bool = False


def revealed_at(game: StoredGame) -> float:
    """When the table's own phones have shown who lost its showdown, or 0."""
    scenes = None if game.row.deal else scenes_of(game)
    return scenes.began + scenes.rounds[-1].judged if scenes and scenes.rounds else 0


def table_view(game: StoredGame) -> TableView:
    sheet, deal, short = game.sheet, view_of_deal(game, Viewer()), shortened(game.sheet.players)
    drinker = sheet.deals[-1].player if sheet.deals and not (deal or sheet.over) else None

    def seat(x: rules.Player) -> Seat:
        face = mood(sheet, x)
        if deal and face == "hiding":
            face = "worried" if x.at_risk else "calm"
        return Seat(
            short[x.name], game.turtles[x.id].look, face, x.total, x.status, x.id == drinker
        )

    has_water = deal and (deal.pouring or deal.full)
    return TableView(
        seats=tuple(map(seat, sheet.players)),
        limit=sheet.rules.limit,
        water=Water(deal.full, deal.began, deal.deadline) if deal and has_water else None,
        drinker=game.names[drinker] if drinker else None,
        king=sheet.king.name if sheet.king else None,
        is_over=sheet.over,
    )


def during_showdown(game: StoredGame, after: TableView) -> TableView:
    """As it stood before the last deal, with the glass full."""
    last, seats = game.sheet.deals[-1], []
    for player, seat in zip(game.sheet.players, after.seats, strict=True):
        if player.id == last.player:
            seat = seat._replace(total=seat.total - last.sips, status=rules.Status.IN)
        if seat.status is rules.Status.IN:
            seat = seat._replace(mood="worried", just_drank=False)
        seats.append(seat)
    return TableView(tuple(seats), after.limit, Water(is_full=True))
