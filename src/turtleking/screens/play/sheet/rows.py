"""The sheet's rows, as plain values. A row is drawn again only when its values change."""

from collections.abc import Mapping
from typing import NamedTuple

from turtleking.rules import Sheet


class Row(NamedTuple):
    """A deal, or a move after the deal with that `number`. For a join, `sips` is the start."""

    id: str
    number: int
    kind: str
    player: int
    sips: int
    look: str = ""
    unconfirmed: bool = False


def rows_of(
    sheet: Sheet, looks: Mapping[int, str], hidden_deals: int, unconfirmed_from: int | None
) -> list[Row]:
    confirmed = unconfirmed_from - 1 if unconfirmed_from else len(sheet.deals)
    deals = [
        Row(
            f"deal-{x.number}",
            x.number,
            "deal",
            x.player,
            x.sips,
            looks[x.player],
            x.number > confirmed,
        )
        for x in sheet.deals[hidden_deals:]
    ]
    moves = [
        Row(f"move-{at}", x.after_deal, x.kind, x.player, sheet.player(x.player).start)
        for at, x in enumerate(sheet.moves)
        if x.after_deal >= hidden_deals
    ]
    return sorted(deals + moves, key=lambda row: row.number) if moves else deals
