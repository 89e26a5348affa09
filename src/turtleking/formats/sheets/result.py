"""The entries of a game of which only the end is written, as a result without deals."""

from collections.abc import Iterable

from turtleking.formats.sheets import marks
from turtleking.formats.sheets.answers import Numbers
from turtleking.formats.sheets.entries import Entry, Topic, about, nearest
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
    entries: list[Entry], numbers: Numbers, limit: int | None, doubts: list[BadSheet]
) -> GameResult:
    values = [x for x in about(entries, Topic.NUMBER) if not marks.is_absent(x.value)]
    players, left = _players(entries, numbers), {x.player for x in about(entries, Topic.LEAVE)}
    allowed = {Numbers.PLACES: range(1, len(players) + 1), Numbers.CROSSES: range(2)}
    wrong = (x for x in values if x.number not in allowed.get(numbers, range(HIGHEST_TOTAL + 1)))
    raise_first([BadSheet(_NOT_A[numbers], value.cell) for value in wrong])
    totals = {x.player: x.number or 0 for x in values if numbers is Numbers.FINAL}
    placed = about(entries, Topic.PLACE) + (values if numbers is Numbers.PLACES else [])
    places = {x.player: x.number or 0 for x in placed}
    missing = (x for x in players if x.player not in {*(x.player for x in values), *left})
    if values and numbers is not Numbers.CROSSES:
        raise_first([BadSheet(_NO_NUMBER, player.cell) for player in missing])
    ends = [total for player, total in totals.items() if player not in left]
    firsts = [x.cell for x in values if x.number == min(ends, default=1) and x.player not in left]
    crowned, names = about(entries, Topic.WINNER), [x.cell.label for x in players]
    cells = [x.cell for x in crowned] or firsts
    kings = {name for x in cells for name in marks.mentions(x.label, names) or [x.label]}
    at = cells[0] if cells else (values or players or entries)[0].cell
    if len(kings) != 1:
        raise BadSheet(_NO_KING, at, *cells)
    (king,) = kings
    if king not in names and not totals:
        doubts.append(BadSheet(NOT_LISTED, at))
        players, names = [crowned[0], *players], [king, *names]
    elif firsts and numbers is not Numbers.CROSSES and king not in (x.label for x in firsts):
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


def _players(entries: list[Entry], numbers: Numbers) -> list[Entry]:
    named, values = nearest(entries, Topic.NAME), about(entries, Topic.NUMBER)
    away = {value.player for value in values if marks.is_absent(value.value)}
    here = [player for player in named if player.player not in away]
    if numbers is not Numbers.CROSSES:
        return here
    # Where another is marked as the winner, crosses say who was there.
    crosses, kings = {x.player for x in values if x.number}, about(entries, Topic.WINNER)
    if kings and crosses - {king.player for king in kings}:
        return [x for x in here if x.player in crosses | {k.player for k in kings if not k.value}]
    return here if here[1:] else named  # Everyone but the winner may have a dash.
