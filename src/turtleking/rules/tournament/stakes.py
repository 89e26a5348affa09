"""What the last heat can give each person for certain."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import islice

from turtleking.rules.ranking import Points, points_for
from turtleking.rules.tournament.seating import Seating
from turtleking.rules.tournament.sizes import FINALISTS
from turtleking.rules.tournament.standings import Standing

# One who is `THROUGH` reaches the final however the heat goes, and with `WIN_AND_IN` by winning.
Stake = StrEnum("Stake", "THROUGH WIN_AND_IN OPEN")

_Key = tuple[int, float]


def stakes(standings: Sequence[Standing], seating: Seating) -> dict[int, Stake]:
    """For those seated in the last heat.

    It assumes the worst: whoever draws level wins the cut, and whoever has left comes back.
    """
    points = {each.person: each.points for each in standings}
    seated = {person: table for table in seating for person in table}
    absent = [_key(points[person]) for person in points if person not in seated]

    def after(place: int, is_king: bool = False) -> dict[int, _Key]:
        def key(person: int, size: int) -> _Key:
            gained = points_for(min(place, size), range(1, size + 1), is_king)
            return _key(points.get(person, Points()).plus(gained))

        return {person: key(person, len(table)) for person, table in seated.items()}

    # At a table where time is called, the leader has beaten all and has no crown.
    as_king, as_leader, as_second, as_last = after(1, True), after(1), after(2), after(len(seated))

    def rivals(person: int, wins: bool) -> Iterator[int]:
        own = (as_king if wins else as_last)[person]
        yield from (1 for key in absent if key >= own)
        for table in seating:
            others = [other for other in table if other != person]
            is_won = wins and person in table
            near = [x for x in others if (as_second if is_won else as_leader)[x] >= own]
            yield from near
            if not is_won:
                yield from [x for x in others if x not in near and as_king[x] >= own][:1]

    def is_sure(person: int, wins: bool) -> bool:
        # Any number of newcomers would be level with one who has beaten nobody.
        has_points = (as_king if wins else as_last)[person] > (0, 0)
        return has_points and len(list(islice(rivals(person, wins), FINALISTS))) < FINALISTS

    def stake(person: int) -> Stake:
        if not is_sure(person, wins=True):
            return Stake.OPEN
        return Stake.THROUGH if is_sure(person, wins=False) else Stake.WIN_AND_IN

    return {person: stake(person) for person in seated}


def _key(points: Points) -> _Key:
    return points.crowns, points.beaten
