"""A group that is a tournament, whose order and champion are the final's."""

from dataclasses import dataclass, field
from typing import Any

from turtleking.clubs.series import Lead, Leader, game_points
from turtleking.clubs.standings import Ranked, Tally
from turtleking.games.summary import Seated, Summary
from turtleking.people.person import Person
from turtleking.people.roster import Roster
from turtleking.people.turtles import from_look
from turtleking.rules import ranking
from turtleking.rules.names import name_key
from turtleking.rules.ranking import Points
from turtleking.store import ClubPerson


@dataclass(slots=True)
class TournamentScore:
    """Players go by their people's ids. Bots and strangers are among the `others`, with a look.

    `final` has its places once it is over, and `king` is the champion.
    """

    id: str
    heats: dict[str, Points] = field(default_factory=dict)
    final: dict[str, int] = field(default_factory=dict)
    king: str | None = None
    others: dict[str, tuple[str, str]] = field(default_factory=dict)

    def add(self, game: Summary, is_final: bool) -> None:
        players = {self._key(player): player for player in game.players}
        if is_final:
            self.final = {key: player.score.place for key, player in players.items()}
            self.king = game.king and self._key(game.king)
        else:
            ranking.add_to(self.heats, zip(players, game_points(game), strict=False))

    def ranked(self, roster: Roster[ClubPerson]) -> list[Ranked]:
        """Those who are not in the club have no id."""
        rest = ranking.ranks({key: x for key, x in self.heats.items() if key not in self.final})
        places = self.final | {key: len(self.final) + rank for key, rank in rest.items()}
        ranked = (Ranked(place, self._tally(key, roster)) for key, place in places.items())
        return sorted(ranked, key=lambda each: (each.rank, name_key(each.tally.name)))

    def lead(self, roster: Roster[ClubPerson]) -> Lead:
        ranked = self.ranked(roster)
        first = [tally.person for rank, tally in ranked if rank == ranked[0].rank]
        crowns = [*(tally.crowns for _, tally in ranked), 0]
        leaders = tuple(Leader(person.id, person.name, person.turtle.look) for person in first)
        return Lead(leaders, crowns[0], min(crowns[0], crowns[len(first)]))

    def to_data(self) -> list[Any]:
        return [self.id, self.heats, self.final, self.king, self.others]

    @staticmethod
    def from_data(data: list[Any]) -> "TournamentScore":
        id, heats, final, king, others = data
        points = {key: Points(*each) for key, each in heats.items()}
        return TournamentScore(id, points, final, king, {x: tuple(others[x]) for x in others})

    def _key(self, player: Seated) -> str:
        if player.person:
            return player.person.id
        key = f"named {name_key(player.name)}"  # No person's id has a space.
        self.others[key] = player.name, player.look
        return key

    def _tally(self, key: str, roster: Roster[ClubPerson]) -> Tally:
        person: Person | None = roster.by_id.get(key)
        if person is None:
            name, look = self.others[key]
            person = Person(id="", name=name, turtle=from_look(look))
        return Tally(person, crowns=self.heats.get(key, Points()).crowns + (key == self.king))
