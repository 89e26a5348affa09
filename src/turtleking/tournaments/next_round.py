"""Seats the round that comes next, and sets its countdown."""

from dataclasses import replace
from random import Random

from turtleking.rules.dealing.open_deal import PATIENCE
from turtleking.rules.tournament import seating
from turtleking.rules.tournament.final import finalists, leaders
from turtleking.rules.tournament.length import CUT_SECONDS, break_seconds
from turtleking.rules.tournament.sizes import FEWEST_PEOPLE
from turtleking.store import NextRound
from turtleking.tables.dealing.scenes import scenes_of
from turtleking.tournaments.stored_tournament import StoredTournament

# After a pause, or a change of seats, people get at least so many seconds.
NOTICE = 8.0


def seated(stored: StoredTournament, random: Random) -> NextRound:
    """Seats that have been given out stand, as far as the crowns and the room allow."""
    row, here, old = stored.row, stored.here, stored.row.next_round
    if len(row.rounds) >= row.heats or len(here) < FEWEST_PEOPLE:
        table, cut = finalists(stored.contenders, old.cut if old else (), row.rules, random)
        return NextRound((table,), is_final=True, cut=cut)
    crowns = {each.person: each.points.crowns for each in stored.standings}
    kings = tuple(sorted(person for person, count in crowns.items() for _ in range(count)))
    phones = set(stored.phones.values())
    if old and not old.is_final and old.kings == kings:
        tables = seating.adjusted(old.seating, here, phones)
    elif row.rounds:
        met = seating.meetings(seats.entrants for each in row.rounds for seats in each.tables)
        in_order = {each.person: crowns[each.person] for each in stored.contenders}
        tables = seating.by_standings(in_order, met, random, phones)
    else:
        tables = seating.by_lot(here, random, phones)
    return NextRound(tables, kings=kings, cut=old.cut if old else ())


def begins(stored: StoredTournament, new: NextRound, now: float) -> float | None:
    """If the end was slept through, as by a stopped server, the countdown starts again."""
    old = stored.row.next_round
    if stored.row.is_paused:
        return None
    if old is None or old.begins is None or now > old.begins + PATIENCE:
        seconds = break_seconds(sum(map(len, new.seating)), stored.row.mode)
        if new.is_final and leaders(stored.contenders).level:
            seconds += CUT_SECONDS
        return max(now, shown_until(stored)) + seconds
    # One who comes and goes cannot keep the room waiting, since only a new king or final counts.
    is_news = (old.kings, old.is_final) != (new.kings, new.is_final)
    is_news |= new.is_final and old.seating != new.seating
    return max(old.begins, now + NOTICE) if is_news else old.begins


def shown_until(stored: StoredTournament) -> float:
    """When the last crowning has been shown."""
    games = (table.game for table in stored.latest_tables)
    return max((x.touched + (it.ends if (it := scenes_of(x)) else 0) for x in games), default=0)


def was_idle(stored: StoredTournament) -> bool:
    """Whether the room has walked away: nobody did anything in the last deal of any table."""
    lasts = [table.game.row.last_deal for table in stored.latest_tables]
    return bool(lasts) and all(last and last.was_idle for last in lasts)


def waiting(old: NextRound | None) -> NextRound | None:
    """A game has been opened again. The seats and the cut are kept for when it is over."""
    return old and replace(old, begins=None)
