"""What the phones are told of a tournament. It is worked out once for all, and holds no hand."""

from functools import cached_property
from typing import NamedTuple

from turtleking.rules.dealing.cards import Card
from turtleking.rules.tournament.final import leaders
from turtleking.rules.tournament.length import CUT_SECONDS
from turtleking.rules.tournament.stakes import Stake, stakes
from turtleking.tables.guessing.scores import ranks_of
from turtleking.tournaments.guessing import guess_points
from turtleking.tournaments.next_round import shown_until
from turtleking.tournaments.stored_tournament import RoundTable, Stage, StoredTournament


class Person(NamedTuple):
    id: int
    name: str
    look: str
    crowns: int
    lacks_phone: bool


class Seat(NamedTuple):
    """In the round that comes next. Only the last heat has a `stake`."""

    table: int
    people: tuple[Person, ...]
    stake: Stake | None


class Cut(NamedTuple):
    """Those who cut for the last `seats`, each with their cards. The TV is done at `told_at`."""

    hands: tuple[tuple[Person, tuple[Card, ...]], ...]
    seats: int
    told_at: float


class Own(NamedTuple):
    """One phone's part. Its `place` is among `people`, and until the end it is the one so far."""

    person: Person
    is_here: bool
    is_at_door: bool
    is_champion: bool
    place: int
    people: int
    guess_points: int
    guess_rank: int
    last_game: str | None


class ListedTable(NamedTuple):
    """It has no `game` until its round begins."""

    number: int
    game: str | None
    names: tuple[str, ...]
    is_over: bool = False
    king: str | None = None


class Shown:
    def __init__(self, stored: StoredTournament) -> None:
        self._stored, self._coming = stored, stored.next_round

    def entrant_on(self, phone: str) -> int | None:
        return self._stored.phones.get(phone) or self._leavers.get(phone)

    def own(self, entrant: int) -> Own:
        points, last = self._guess_points.get(entrant, 0), self._last_tables.get(entrant)
        return Own(
            person=self.people[entrant],
            is_here=entrant in self._here,
            is_at_door=entrant in self._stored.arrivals,
            is_champion=self._stored.champion == self._stored.entrants[entrant],
            place=self._places[entrant],
            people=len(self.people),
            guess_points=points,
            guess_rank=self._guess_ranks.get(points, 0),
            last_game=last.game.id if last and not last.game.mode.app_deals else None,
        )

    @cached_property
    def people(self) -> dict[int, Person]:
        stored, with_phone = self._stored, set(self._stored.phones.values())
        crowns = {each.person: each.points.crowns for each in stored.standings}
        return {
            id: Person(id, x.name, x.turtle.look, crowns[id], not (x.bot or id in with_phone))
            for id, x in stored.entrants.items()
        }

    @cached_property
    def seats(self) -> dict[int, Seat]:
        row, coming = self._stored.row, self._coming
        if coming is None:
            return {}
        is_last = not coming.is_final and len(row.rounds) + 1 == row.heats
        at_stake = stakes(self._stored.standings, coming.seating) if is_last else {}
        tables = [tuple(self.people[id] for id in table) for table in coming.seating]
        return {
            person.id: Seat(number, table, at_stake.get(person.id))
            for number, table in enumerate(tables, 1)
            for person in table
        }

    @cached_property
    def finalists(self) -> tuple[Person, ...]:
        """In the break before the final."""
        coming = self._coming
        return tuple(self.people[id] for id in self.seats) if coming and coming.is_final else ()

    @cached_property
    def cut(self) -> Cut | None:
        if not (self._coming and self.finalists):
            return None
        first = leaders(self._stored.contenders)
        cards = {hand.player: hand.cards for hand in self._coming.cut}
        hands = tuple((self.people[id], cards[id]) for id in first.level if id in cards)
        told_at = shown_until(self._stored) + CUT_SECONDS
        return Cut(hands, first.seats_left, told_at) if hands else None

    @cached_property
    def rounds(self) -> list[tuple[int, bool, tuple[ListedTable, ...]]]:
        """Each one's number, whether it is the final, and its tables. The latest comes first."""
        stored, begun = self._stored, dict[int, list[ListedTable]]()
        for table in stored.tables:
            sheet, names = table.game.sheet, self._names(table.entrants)
            king = sheet.king.name if sheet.king else None
            listed = ListedTable(table.number, table.game.id, names, sheet.over, king)
            begun.setdefault(table.round, []).append(listed)
        rounds = [(at, stored.row.rounds[at - 1].is_final, tuple(x)) for at, x in begun.items()]
        if coming := self._coming:
            seating = enumerate(map(self._names, coming.seating), 1)
            tables = tuple(ListedTable(number, None, names) for number, names in seating)
            rounds.append((len(stored.row.rounds) + 1, coming.is_final, tables))
        return rounds[::-1]

    @cached_property
    def ranks(self) -> tuple[tuple[int, Person], ...]:
        """Empty until a game is over, since all are level."""
        if not any(each.points.games for each in self._stored.standings):
            return ()
        return tuple((place, self.people[id]) for id, place in self._stored.places.items())

    def _names(self, entrants: tuple[int, ...]) -> tuple[str, ...]:
        return tuple(self.people[id].name for id in entrants)

    @cached_property
    def _places(self) -> dict[int, int]:
        """Those who will play the final are ahead of all others, whatever their ranks."""
        stored, final = self._stored, self._stored.final
        ahead = final.entrants if final else [person.id for person in self.finalists]
        if stored.stage is Stage.OVER or not ahead:
            return stored.places
        rest = [each for each in stored.standings if each.person not in ahead]
        first_with = ranks_of(-each.rank for each in rest)
        return stored.places | {x.person: len(ahead) + first_with[-x.rank] for x in rest}

    @cached_property
    def _here(self) -> set[int]:
        return set(self._stored.here)

    @cached_property
    def _leavers(self) -> dict[str, int]:
        stored, party = self._stored, self._stored.table.party
        gone = {x.name: x.id for x in stored.row.entrants if x.id not in stored.arrivals}
        left = party.left if party else ()
        return {each.phone: gone[each.name] for each in left if each.phone and each.name in gone}

    @cached_property
    def _last_tables(self) -> dict[int, RoundTable]:
        return {id: table for table in self._stored.tables for id in table.entrants}

    @cached_property
    def _guess_points(self) -> dict[int, int]:
        return guess_points(self._stored)

    @cached_property
    def _guess_ranks(self) -> dict[int, int]:
        return ranks_of(self._guess_points.values())
