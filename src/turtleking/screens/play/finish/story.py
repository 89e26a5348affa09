"""The evening's story as lines for a chart: each player's sips, deal by deal."""

from typing import NamedTuple

from turtleking.rules import Outcome, Sheet
from turtleking.rules.player_stats import PlayerStats, player_stats

WIDTH, HEIGHT = 300, 170


class Drink(NamedTuple):
    x: float
    y: float
    outcome: Outcome


class Curve(NamedTuple):
    """`path` is in SVG's own notation, with the origin at no deals and no sips."""

    stats: PlayerStats
    path: str
    drinks: list[Drink]
    end: tuple[float, float]


class Story(NamedTuple):
    """The lines are in the order of the places. The marks give a number and its position."""

    lines: list[Curve]
    deal_marks: dict[int, float]
    sip_marks: dict[int, float]


def story(sheet: Sheet) -> Story:
    deals, top = len(sheet.deals), max(sheet.rules.limit, *(each.total for each in sheet.players))
    deal_width, sip_height = WIDTH / max(deals, 1), -HEIGHT / top
    ranked = sorted(player_stats(sheet), key=lambda stats: stats.player.place)
    # Players on the same total run side by side, so that no line hides another.
    gap = min(2.5, min(-sip_height * 0.6, 14) / len(ranked))
    lines = [
        _curve(sheet, stats, deal_width, sip_height, shift=gap * ((len(ranked) - 1) / 2 - rank))
        for rank, stats in enumerate(ranked)
    ]
    limit = sheet.rules.limit
    return Story(
        lines,
        {deal: round(deal * deal_width, 1) for deal in range(deals, 0, -(1 + deals // 12))},
        {sips: round(sips * sip_height, 1) for sips in range(limit, -1, -(1 + limit // 10))},
    )


def _curve(
    sheet: Sheet, stats: PlayerStats, deal_width: float, sip_height: float, shift: float
) -> Curve:
    def at(deal: int, sips: int) -> tuple[float, float]:
        return round(deal * deal_width, 1), round(sips * sip_height + shift, 1)

    player, drinks = stats.player, []
    total = player.start
    points = [at(player.joined_after_deal or 0, total)]
    for deal in sheet.deals:
        if deal.player == player.id:
            points += [at(deal.number - 1, total), at(deal.number, total := total + deal.sips)]
            drinks.append(Drink(*points[-1], deal.outcome))
    left = len(sheet.deals) if player.left_after_deal is None else player.left_after_deal
    points.append(at(player.out_on_deal or left, total))
    return Curve(stats, "M" + "L".join(f"{x} {y}" for x, y in points), drinks, points[-1])
