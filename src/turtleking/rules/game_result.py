"""A result without deals: a night whose napkin is gone still has a king."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from turtleking.rules.errors import Malformed, Refusal, translatable
from turtleking.rules.game import start
from turtleking.rules.house_rules import HouseRules
from turtleking.rules.names import name_key

HIGHEST_TOTAL = 999


class NoKing(Refusal):
    code = "no_king"
    text = translatable("The king must be one of the players.")


class KingNotFirst(Refusal):
    code = "king_not_first"
    text = translatable("The king must have first place alone.")


class KingOut(Refusal):
    code = "king_out"
    text = translatable(
        "%(name)s cannot be king with a total of %(total)s: at %(limit)s a player is out."
    )


@dataclass(frozen=True, slots=True)
class GameResult:
    """`totals` and `order` go with `players`, or are empty. `order` has each player's place."""

    players: tuple[str, ...]
    king: str
    totals: tuple[int, ...] = ()
    limit: int | None = None
    # Stored ids of imported results are made from the repr, so that must stay as it is.
    order: tuple[int, ...] = field(default=(), repr=False)

    @property
    def has_places(self) -> bool:
        return bool(self.order or self.totals)

    @property
    def places(self) -> list[int]:
        """Its order, or else the king and then the lowest total. With neither, the rest tie."""
        scores = self.order or self.totals or [0] * len(self.players)
        return places_of([(x != self.king, y) for x, y in zip(self.players, scores, strict=True)])


def places_of(scores: Sequence[Any]) -> list[int]:
    """The lowest is first, and equal ones share a place: 1, 2, 2, 4."""
    return [1 + sum(other < score for other in scores) for score in scores]


def game_result(
    players: Sequence[str],
    king: str,
    totals: Sequence[int] = (),
    limit: int | None = None,
    order: Sequence[int] = (),
) -> GameResult:
    """A new result, checked, and with the names as they are kept."""
    result = well_formed(GameResult(tuple(players), king, tuple(totals), limit, tuple(order)))
    check_king_is_in(result)
    return result


def well_formed(result: GameResult) -> GameResult:
    """All that is asked of a stored result. Earlier releases took a king who was out."""
    players, totals, limit, order = result.players, result.totals, result.limit, result.order
    names = start(players, HouseRules() if limit is None else HouseRules(limit=limit)).start.names
    king = next((name for name in names if name_key(name) == name_key(result.king)), None)
    if king is None:
        raise NoKing
    if totals and len(totals) != len(names):
        raise Malformed(translatable("Give a total for every player, or for none."))
    if not all(0 <= total <= HIGHEST_TOTAL for total in totals):
        text = translatable("A total must be a whole number from 0 to %(most)s.")
        raise Malformed(text, most=HIGHEST_TOTAL)
    if order and (len(order) != len(names) or not all(1 <= x <= len(names) for x in order)):
        text = translatable("Give every player a place from 1 to %(most)s, or give no places.")
        raise Malformed(text, most=len(names))
    if order and [x for x, place in zip(names, order, strict=True) if place == 1] != [king]:
        raise KingNotFirst
    return GameResult(names, king, totals, limit, tuple(places_of(order)))


def check_king_is_in(result: GameResult) -> None:
    if result.totals and result.limit:
        total = result.totals[result.players.index(result.king)]
        if total >= result.limit:
            raise KingOut(name=result.king, total=total, limit=result.limit)
