"""The ways in which a lobby can start: at one table, or at small ones."""

from typing import NamedTuple

from turtleking.rules.dealing.length import usual_minutes
from turtleking.rules.tournament import sizes
from turtleking.rules.tournament.length import tournament_minutes
from turtleking.store import Table
from turtleking.tournaments.starting import rules_of


class Choice(NamedTuple):
    """One table has no `heats`, and no `minutes` until there are two to play."""

    limit: int
    minutes: int | None
    tables: int = 1
    heats: int | None = None


def start_choices(lobby: Table) -> list[Choice]:
    """The first is the one that Start makes."""
    people = len(lobby.party.arriving) if lobby.party else 0
    if people < sizes.FEWEST_PEOPLE:
        return [_one_table(lobby, people)]
    small = _small_tables(lobby, people)
    if people > lobby.rules.most_players:
        return [small]
    one = _one_table(lobby, people)
    return [small, one] if people >= sizes.FIRST_CHOICE_FROM else [one, small]


def _one_table(lobby: Table, people: int) -> Choice:
    minutes = usual_minutes(people, lobby.rules, lobby.mode) if people > 1 else None
    return Choice(lobby.rules.limit, minutes)


def _small_tables(lobby: Table, people: int) -> Choice:
    agreed, heats = rules_of(lobby), lobby.heats or sizes.usual_heats(people)
    minutes = tournament_minutes(people, heats, agreed, lobby.mode)
    return Choice(agreed.limit, minutes, len(sizes.table_sizes(people)), heats)
