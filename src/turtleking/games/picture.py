"""What one viewer may know of the deal in progress. Screens get this, and never the deal."""

from typing import NamedTuple

from turtleking.games.table import Table
from turtleking.rules.cards import Card


class Viewer(NamedTuple):
    """`shown` is for the shared phone on which a card lies open."""

    keeper: bool = False
    seat: int | None = None
    shown: bool = False


class Picture(NamedTuple):
    """`holder` is the player whose cards lie on this screen, and `seen` the one face up."""

    id: str
    again: bool
    waiting: tuple[int, ...]
    pouring: bool
    full: bool
    began: float | None
    deadline: float | None
    holder: int | None
    peeked: int | None
    seen: Card | None


def viewer_of(table: Table, key: str) -> Viewer:
    state = table.state
    seat = state.seats.get(key) if state.way.own_phones and not state.way.sheet_only else None
    return Viewer(table.is_keeper(key), seat, state.deal is not None and state.deal.shown_on == key)


def picture(table: Table, viewer: Viewer) -> Picture | None:
    deal = table.state.deal
    if deal is None:
        return None
    holder = viewer.seat
    if viewer.keeper and not table.state.way.own_phones:
        alone = [table.people[0].id] if len(table.people) == 1 else []
        holder = next(iter(alone or (() if deal.pour else deal.waiting)), None)
    hand = deal.hand(holder)
    peeked = hand.peeked if hand and (viewer.seat or viewer.shown) else None
    return Picture(
        id=deal.id,
        again=deal.again,
        waiting=deal.waiting,
        pouring=deal.pouring,
        full=deal.full,
        began=deal.pour.began if deal.pour else None,
        deadline=deal.pour.deadline if deal.pour else None,
        holder=holder if hand else None,
        peeked=peeked,
        seen=hand.cards[peeked] if hand and peeked is not None else None,
    )
