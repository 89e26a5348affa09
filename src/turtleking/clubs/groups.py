"""Groups: naming the days in a row of a holiday, playing on in it, and closing it."""

from collections.abc import Sequence
from datetime import date, timedelta

from turtleking.clubs import clubs, history
from turtleking.clubs.series import Moment
from turtleking.games import filing
from turtleking.games.players import roster_of
from turtleking.games.summary import Summary
from turtleking.games.tournament_games import tournament_of
from turtleking.rules.errors import Malformed, translatable
from turtleking.rules.names import name_key
from turtleking.store import Between, Club, Played, Transaction

_LONGEST_BREAK = 3  # In days. A holiday may have some with no game.
_LONGEST_HOLIDAY = 30
_GAMES_SEARCHED = 200


async def set_closed(tx: Transaction, club: Club, group: str, is_closed: bool) -> Club:
    closed = set(club.closed_groups) - {name_key(group)}
    closed |= {name_key(group)} if is_closed else set()
    return await clubs.edit(tx, club, closed_groups=tuple(sorted(closed)))


async def going_on(
    tx: Transaction, club: Club, names: Sequence[str], day: date, asked: str | None = None
) -> str | None:
    """The open group in which most of these people have just played, so that this game joins it.

    A group that is `asked` for may have had a longer break.
    """
    roster = await roster_of(tx, club)
    people = {x.id for name in names if (x := roster.find(name))}
    if not people:
        return None
    recent = await _played(tx, club.id, day, _LONGEST_HOLIDAY if asked else _LONGEST_BREAK, 0, 50)
    known: dict[str, set[str]] = {}
    for game in reversed(recent):
        is_fresh = (day - game.row.date).days <= _LONGEST_BREAK or game.row.group == asked
        if is_fresh and (group := club.open_group(game.row.group)):
            known.setdefault(group, set()).update(game.person_ids)
    fitting = [group for group, its in known.items() if 2 * len(people & its) > len(names)]
    return asked if asked in fitting else next(iter(fitting), None)


async def evenings_in_a_row(tx: Transaction, row: Played) -> list[str]:
    """Up to three, ending with the game's, on which its people have played in no group.

    Each is given by the id of its first game.
    """
    firsts, moment = dict[date, str](), None
    for game in (each for each in await _days_in_a_row(tx, row, 2, 0) if each.over):
        moment = Moment.of(game.row, moment)
        firsts.setdefault(moment.evening, game.id)
    return list(firsts.values())


async def name_holiday(tx: Transaction, row: Played, typed: str) -> None:
    """Puts the game, and the others of its days in a row, in a group."""
    if (name := filing.clean_group(typed)) is None:
        raise Malformed(translatable("A name cannot be empty."))
    if row.group:  # Another phone was quicker.
        return
    club = await tx.get(Club, row.club)
    if club and not club.open_group(name):
        text = translatable("“%(name)s” already has its champion. Choose another name.")
        raise Malformed(text, name=name)
    for game in await _days_in_a_row(tx, row, _LONGEST_HOLIDAY, _LONGEST_HOLIDAY):
        await filing.edit(tx, game.row, group=name)


async def _days_in_a_row(tx: Transaction, row: Played, before: int, after: int) -> list[Summary]:
    """The games in no group that its people have played on the days around it, with no gap."""
    if row.group or tournament_of(row):
        return []
    people = (await history.summaries(tx, [row]))[0].person_ids
    near = await _played(tx, row.club, row.date, before, after)
    alike = [x for x in near if not x.row.group and _are_alike(people, x.person_ids)]
    days = {game.row.date.toordinal() for game in alike}
    first = last = row.date.toordinal()
    while first - 1 in days:
        first -= 1
    while last + 1 in days:
        last += 1
    return [game for game in alike if first <= game.row.date.toordinal() <= last]


async def _played(
    tx: Transaction, club_id: str, day: date, before: int, after: int, limit: int = _GAMES_SEARCHED
) -> list[Summary]:
    """From so many days before to so many after, the oldest first. No game joins a tournament."""
    first = day - min(timedelta(before), day - date.min)
    last = day + min(timedelta(after), date.max - day)
    found = await history.latest(
        tx, limit, club=club_id, date=Between(first, last), tournament=None
    )
    return [game for game in reversed(found) if not game.row.copy]


def _are_alike(some: set[str], others: set[str]) -> bool:
    """A few may sit an evening out, or come by."""
    return 2 * len(some & others) > max(len(some), len(others))
