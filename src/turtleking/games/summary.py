"""A game or a result as lists and standings see it: from its row, with its people as they are."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from turtleking.people.roster import Roster
from turtleking.people.turtles import Taken
from turtleking.rules.names import name_key
from turtleking.store import ClubPerson, GameRow, Played, Result, Score


class Seated(NamedTuple):
    """A player in a summary. A bot has no `person`, and nor has a stranger in a tournament."""

    name: str
    look: str
    person: ClubPerson | None
    score: Score


class WholeTournament(NamedTuple):
    """It has no `id` to go to, nor a count of its `people`, where only its games are stored."""

    name: str
    games: int
    id: str | None = None
    people: int = 0


class Summary(NamedTuple):
    """A result without deals has no places, unless its order or its totals are known.

    In a list, a tournament's last game stands for the `whole`, whose champion is then its `king`.
    """

    row: Played
    players: list[Seated]
    king: Seated | None
    over: bool
    deals: int
    only_result: bool
    has_places: bool
    whole: WholeTournament | None = None

    @property
    def id(self) -> str:
        return self.row.id

    @property
    def person_ids(self) -> set[str]:
        return {player.person.id for player in self.players if player.person}


def in_order(row: Played) -> tuple[object, ...]:
    """Sorts games in the order in which they were played."""
    return row.date, row.order, row.id


def once_each(rows: Iterable[Played]) -> set[str]:
    """The ids that count, where a club may hold both a game and its restored twins.

    Any member can make an id that looks like a twin's, so a finished game never gives way to one
    that has come to the club after it.
    """

    def worth(row: Played) -> tuple[object, ...]:
        is_over = getattr(row, "over", True)
        return not row.copy, is_over, -row.added_at, is_over and row.touched, row.id

    return set({row.origin: row.id for row in sorted(rows, key=worth)}.values())


def summary_of(row: Played, roster: Roster[ClubPerson]) -> Summary:
    if isinstance(row, Result):
        result = row.result
        players = _seated(list(map(Score, result.players, result.places)), row, roster)
        king = players[result.players.index(result.king)]
        return Summary(row, players, king, True, 0, True, result.has_places)
    assert isinstance(row, GameRow)
    players = _seated(row.scores, row, roster)
    crowned = next((each for each in players if each.score.name == row.king), None)
    return Summary(row, players, crowned, row.over, row.deals, False, bool(row.deals or row.king))


def present_names(typed: Sequence[str], row: Played, roster: Roster[ClubPerson]) -> list[str]:
    """A name stays as it was typed until its person is renamed or merged."""
    ids = [row.people.get(name_key(name)) for name in typed]
    names = [
        person.name if person and (person.former_names or person.id != own) else name
        for name, own, person in zip(typed, ids, roster.at_table(ids), strict=True)
    ]
    return names if len(set(map(name_key, names))) == len(names) else list(typed)


def _seated(scores: Sequence[Score], row: Played, roster: Roster[ClubPerson]) -> list[Seated]:
    people = roster.at_table([None if x.bot else row.people.get(name_key(x.name)) for x in scores])
    # A tournament's strangers have no turtles but the game's.
    turtles = row.turtles if isinstance(row, GameRow) and row.tournament else ()
    own = dict(enumerate(turtles)) if len(turtles) == len(scores) else {}
    return [
        Seated(person.name, person.turtle.look, person, score)
        if person
        else Seated(score.name, (own.get(at) or Taken().new_for(score.name)).look, None, score)
        for at, (score, person) in enumerate(zip(scores, people, strict=True))
    ]
