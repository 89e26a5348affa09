"""The entries of a game of which only the end is written, as a result without deals."""

from collections.abc import Iterable

from turtleking.formats.sheets import marks
from turtleking.formats.sheets.answers import Numbers
from turtleking.formats.sheets.entries import Entries, Topic, about, by_player, names_of, nearest
from turtleking.formats.sheets.faults import NOT_LISTED, BadSheet, raise_first, refused_at
from turtleking.rules.errors import translatable
from turtleking.rules.game_result import HIGHEST_TOTAL, GameResult, game_result, places_of

_NO_KING = translatable("Row %(row)s, column %(column)s: it is unclear who became king.")
_NOT_A = {
    Numbers.FINAL: translatable("Row %(row)s, column %(column)s: “%(text)s” is no total."),
    Numbers.PLACES: translatable("Row %(row)s, column %(column)s: “%(text)s” is no place."),
    Numbers.CROSSES: translatable("Row %(row)s, column %(column)s: “%(text)s” marks no winner."),
}
_NO_NUMBER = translatable("Row %(row)s, column %(column)s: the number of %(name)s is missing.")
_NOT_LOWEST = translatable("%(king)s is named as the winner, but does not have the lowest total.")
_WRONG_LIMIT = translatable("These totals cannot be the end of a game to %(limit)s sips.")
_NO_END = translatable("These totals do not look like the end of a game.")
_SKIPPED_PLACE = translatable("%(name)s has place %(place)s, but too few players are ahead.")


def result_of(
    entries: Entries, numbers: Numbers, limit: int | None, doubts: list[BadSheet]
) -> GameResult:
    players, left = _players(entries, numbers), by_player(about(entries, Topic.LEAVE))
    values = _values(entries, numbers, players)
    if len(players) > 1:  # One who is alone may yet be joined by the king.
        names_of(players)
    totals = {x.player: x.number or 0 for x in values if numbers is Numbers.FINAL}
    placed = about(entries, Topic.PLACE) + (values if numbers is Numbers.PLACES else [])
    places = {x.player: x.number or 0 for x in placed}
    ends = [total for player, total in totals.items() if player not in left]
    best = min(ends, default=1)  # The lowest total, or else first place or a cross.
    firsts = [x for x in values if x.number == best and x.player not in left]

    crowned, names = about(entries, Topic.WINNER) or firsts, [x.cell.label for x in players]
    labels = {entry.cell.label for entry in crowned}
    kings = {name for label in labels for name in marks.mentions(label, names) or [label]}
    at = (crowned or values or players or entries)[0].cell
    if len(kings) != 1:
        raise BadSheet(_NO_KING, at, *(entry.cell for entry in crowned))
    (king,) = kings
    if king not in names and not totals:
        doubts.append(BadSheet(NOT_LISTED, at))
        players, names = [crowned[0], *players], [king, *names]
    elif firsts and numbers is not Numbers.CROSSES and king not in (x.cell.label for x in firsts):
        doubts.append(BadSheet(_NOT_LOWEST, at, king=king))
    if ends and not is_end(ends, limit):
        doubts.append(BadSheet(_WRONG_LIMIT if limit else _NO_END, at, limit=limit or 0))

    ranks = [(x.player in left, places.get(x.player, 99), totals.get(x.player, 0)) for x in players]
    order = places_of([(name != king, rank) for name, rank in zip(names, ranks, strict=True)])
    for player, place in zip(players, order, strict=True):
        if places.get(player.player, 0) > place:
            doubts.append(BadSheet(_SKIPPED_PLACE, player.cell, place=places[player.player]))
    scores = [totals[x.player] for x in players] if len(totals) == len(players) else []
    with refused_at(at):
        return game_result(names, king, scores, limit, order if left or places else ())


def is_end(totals: Iterable[int], limit: int | None) -> bool:
    """A game to 1 or 2 sips must say so, since its totals look just like a deal."""
    king, *others = sorted(totals)
    limit = limit or max(3, min(others, default=king + 1))
    return king < limit and all(limit <= total <= limit + 1 for total in others)


def has_zero(entries: Entries) -> bool:
    return any(x.number == 0 and not marks.is_absent(x.value) for x in about(entries, Topic.NUMBER))


def _players(entries: Entries, numbers: Numbers) -> Entries:
    named, values = nearest(entries, Topic.NAME), about(entries, Topic.NUMBER)
    # An empty cell stands for having stayed away, unless nothing else stands for having lost.
    if numbers is not Numbers.CROSSES or has_zero(entries):
        marked = by_player(about(entries, Topic.NUMBER, Topic.WINNER, Topic.LEAVE))
        named = [player for player in named if player.deal or player.player in marked]
    away = {value.player for value in values if marks.is_absent(value.value)}
    here = [player for player in named if player.player not in away]
    if numbers is not Numbers.CROSSES:
        return here
    # Where another is marked as the winner, crosses say who was there.
    crosses, kings = {x.player for x in values if x.number}, about(entries, Topic.WINNER)
    if kings and crosses - {king.player for king in kings}:
        crosses |= {king.player for king in kings if not king.value}  # A crown in their own cell.
        return [player for player in here if player.player in crosses]
    return here if len(here) > 1 else named  # Everyone but the winner may have a dash.


def _values(entries: Entries, numbers: Numbers, players: Entries) -> Entries:
    """The totals, places or crosses. Raises if one cannot be that, or is missing."""
    values = [x for x in about(entries, Topic.NUMBER) if not marks.is_absent(x.value)]
    ranges = {Numbers.PLACES: range(1, len(players) + 1), Numbers.CROSSES: range(2)}
    allowed = ranges.get(numbers, range(HIGHEST_TOTAL + 1))
    raise_first([BadSheet(_NOT_A[numbers], x.cell) for x in values if x.number not in allowed])
    if values and numbers is not Numbers.CROSSES:
        marked = by_player(values + about(entries, Topic.LEAVE))
        raise_first([BadSheet(_NO_NUMBER, x.cell) for x in players if x.player not in marked])
    return values
