"""The entries of a game of which only the end is written, as a result without deals."""

from collections.abc import Iterable, Iterator

from turtleking.formats.sheets import marks
from turtleking.formats.sheets.answers import Numbers
from turtleking.formats.sheets.entries import Entry, Topic, about
from turtleking.formats.sheets.faults import NOT_LISTED, BadSheet, refused_at
from turtleking.rules.errors import translatable
from turtleking.rules.game_result import GameResult, game_result, places_of

_NO_KING = translatable("Row %(row)s, column %(column)s: it is unclear who became king.")
_NOT_A = {
    Topic.TOTAL: translatable("Row %(row)s, column %(column)s: “%(text)s” is no total."),
    Topic.PLACE: translatable("Row %(row)s, column %(column)s: “%(text)s” is no place."),
    Topic.NUMBER: translatable("Row %(row)s, column %(column)s: “%(text)s” marks no winner."),
}
_NOT_LOWEST = translatable("%(king)s is named as the winner, but does not have the lowest total.")
_WRONG_LIMIT = translatable("These totals cannot be the end of a game to %(limit)s sips.")
_NO_END = translatable("These totals do not look like the end of a game.")
_SKIPPED_PLACE = translatable("%(name)s has place %(place)s, but too few players are ahead.")


def result_of(
    entries: list[Entry], numbers: Numbers, limit: int | None, doubts: list[BadSheet]
) -> GameResult:
    entries = list(_without_crosses(entries)) if numbers is Numbers.CROSSES else entries
    players, left = about(entries, Topic.NAME), {x.player for x in about(entries, Topic.LEAVE)}
    for entry in about(entries, *_NOT_A):
        if entry.number is None or entry.topic is Topic.NUMBER:
            raise BadSheet(_NOT_A[entry.topic], entry.cell)
    totals, places = (
        {x.player: x.number or 0 for x in about(entries, topic)}
        for topic in (Topic.TOTAL, Topic.PLACE)
    )
    stayed = [player for player in players if totals and player.player not in left]
    for player in (x for x in stayed if x.player not in totals):
        raise BadSheet(_NOT_A[Topic.TOTAL], player.cell._replace(text=player.value))
    ends = [totals[player.player] for player in stayed]
    lowest = [x.cell for x in stayed if totals[x.player] == min(ends)]
    crowned = about(entries, Topic.WINNER) + [x for x in players if places.get(x.player) == 1]
    cells, names = [x.cell for x in crowned] or lowest, [x.cell.label for x in players]
    kings = {name for x in cells for name in marks.mentions(x.label, names) or [x.label]}
    first, king = (cells or [players[0].cell])[0], min(kings, default="")
    if len(kings) != 1:
        raise BadSheet(_NO_KING, first, *cells)
    if king not in names and not totals:
        doubts.append(BadSheet(NOT_LISTED, first))
        players, names = [crowned[0], *players], [king, *names]
    if lowest and king not in (cell.label for cell in lowest):
        doubts.append(BadSheet(_NOT_LOWEST, first, king=king))
    if ends and not is_end(ends, limit):
        doubts.append(BadSheet(_WRONG_LIMIT if limit else _NO_END, first, limit=limit or 0))
    order = places_of(
        [
            (name != king, x.player in left, places.get(x.player, 999), totals.get(x.player, 0))
            for name, x in zip(names, players, strict=True)
        ]
    )
    for player, place in zip(players, order, strict=True):
        if places.get(player.player, 0) > place:
            doubts.append(BadSheet(_SKIPPED_PLACE, player.cell, place=places[player.player]))
    scores = [totals[x.player] for x in players] if len(totals) == len(players) else []
    with refused_at(first):
        return game_result(names, king, scores, limit, order if left or len(places) > 1 else ())


def is_end(totals: Iterable[int], limit: int | None) -> bool:
    """A game to 1 or 2 sips must say so, since its totals look just like a deal."""
    king, *others = sorted(totals)
    limit = limit or max(3, min(others, default=king + 1))
    return king < limit and all(limit <= total <= limit + 1 for total in others)


def _without_crosses(entries: list[Entry]) -> Iterator[Entry]:
    """A cross is the winner's. If another is named as that, the crosses say who was there."""
    crosses = {x.player for x in about(entries, Topic.NUMBER) if x.number == 1}
    kings = {x.player for x in about(entries, Topic.WINNER)}
    for entry in entries:
        if entry.topic is Topic.NUMBER and entry.number in (0, 1):
            yield from [Entry(Topic.WINNER, entry.cell)] if entry.number and not kings else ()
        elif not (entry.topic is Topic.NAME and kings and crosses - kings) or (
            entry.player in crosses | kings
        ):
            yield entry
