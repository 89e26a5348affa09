"""The sheet's regions: the head of each column, and each row."""

from collections.abc import Mapping

from turtleking.rules import Sheet, Status
from turtleking.screens.frame.turtles.moods import mood
from turtleking.screens.regions import Regions
from turtleking.screens.render import Draw


def columns(draw: Draw, sheet: Sheet, looks: Mapping[int, str]) -> Regions:
    regions = Regions()
    for player in sheet.players:
        id, status = player.id, player.status
        turtle = looks[id], mood(sheet, player), status is Status.LEFT
        regions.elements |= {
            f"above-{id}": draw("turtle", f"above-{id}", *turtle),
            f"sum-{id}": draw("sum", id, player.total),
            f"status-{id}": draw("status", id, status),
        }
        regions.attributes[f"head-{id}"] = regions.attributes[f"column-{id}"] = {
            "class": str(status)
        }
    return regions


def rows(
    draw: Draw,
    sheet: Sheet,
    looks: Mapping[int, str],
    hidden: int,
    here: str,
    is_keeper: bool,
    unconfirmed_from: int | None,
) -> Regions:
    """The first deals are `hidden` behind a link."""
    players = tuple(player.id for player in sheet.players)
    listed = {"earlier": draw("earlier", here, players)} if hidden else {}
    confirmed = unconfirmed_from - 1 if unconfirmed_from else len(sheet.deals)

    def add_moves(after_deal: int) -> None:
        for at, move in enumerate(sheet.moves):
            if move.after_deal == after_deal:
                start = sheet.player(move.player).start
                listed[f"move-{at}"] = draw("move", at, move, start, players)

    add_moves(hidden)
    for deal in sheet.deals[hidden:]:
        number = deal.number
        values = deal.player, deal.outcome, looks[deal.player], number > confirmed
        listed[f"deal-{number}"] = draw("deal", number, *values, players, is_keeper and here)
        if sheet.moves:
            add_moves(number)
    return Regions.of_list("deals", listed)
