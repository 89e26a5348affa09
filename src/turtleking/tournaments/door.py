"""A tournament's door. It stays open from round to round, and a name there is an entrant's."""

from dataclasses import replace

from turtleking.access.rights import NotAllowed
from turtleking.games import players
from turtleking.people.turtles import Turtle
from turtleking.rules.errors import Refusal, translatable
from turtleking.rules.names import name_key
from turtleking.store import Arrival, Party, Transaction
from turtleking.tables.addresses import Lobby, Place
from turtleking.tables.door import Door
from turtleking.tables.lobby import check_phones
from turtleking.tables.seats import NotAtTable, Phone
from turtleking.tables.takeover import is_tonight
from turtleking.tournaments import entrants, storage
from turtleking.tournaments.stored_tournament import Stage, StoredTournament


class TournamentIsOver(Refusal):
    text = translatable("The tournament is over.")


class DoorHasClosed(NotAllowed):
    text = translatable("This tournament has stood still for hours, so its door has closed.")


async def door_at(tx: Transaction, place: Place, phone: Phone) -> Door:
    if isinstance(place, Lobby) and place.tournament:
        stored = entrants.with_present_names(tx, await storage.get(tx, place.id))
        return TournamentDoor(tx, stored, phone)
    return Door(tx, place, phone)


class TournamentDoor(Door):
    """Once the final is over, its list stays as it is."""

    def __init__(self, tx: Transaction, stored: StoredTournament, phone: Phone) -> None:
        super().__init__(tx, stored.lobby, phone)
        self.stored = stored

    def turtles(self, but: Arrival | None = None) -> list[Turtle]:
        """One who has left is still in the standings with theirs."""
        left = (each for each in self.stored.row.entrants if each.id not in self.stored.arrivals)
        return super().turtles(but) + [each.turtle for each in left]

    def check_not_closed(self) -> None:
        if self.stored.stage is Stage.OVER:
            raise TournamentIsOver
        if not (self.phone.keeps or is_tonight(self.place, self._tx.now)):
            raise DoorHasClosed

    async def arrive(self, arrival: Arrival) -> None:
        if arrival.phone and self.has_come:
            raise Refusal(translatable("The tournament has begun, so your name and turtle stay."))
        await super().arrive(arrival)

    async def come_back(self) -> None:
        if (entrant := self.stored.phones.get(self.phone.key)) is None:
            raise NotAtTable
        self.take_in_again(entrant)

    def take_in_again(self, entrant: int) -> None:
        self.check_not_closed()
        entrants.come_back(self._tx, self.stored, entrant)

    async def leave(self) -> None:
        """The guest keeps their grant, by which they find the tournament again."""
        party, key = self.party, self.phone.key
        if self.stored.stage is not Stage.OVER and (own := party.arrival_of(key)):
            staying = tuple(each for each in party.arriving if each is not own)
            left = [each for each in party.left if each.name != own.name and each.phone != key]
            left += [own] if self._has_played(own.name) else []
            await self.save(party=party.not_run_by(key), arriving=staying, left=tuple(left))

    async def turn_away(self, name: str) -> None:
        self.check_not_closed()
        await super().turn_away(name)

    def _needs_yes(self, name: str) -> bool:
        """Nobody gets a leaver's results, and seat in the final, just by giving the name."""
        own = (name_key(each.name) for each in self.party.left if each.phone == self.phone.key)
        is_anothers = self._has_played(name) and name_key(name) not in own
        return super()._needs_yes(name) or (is_anothers and not self.phone.keeps)

    def _has_played(self, name: str) -> bool:
        row = self.stored.row
        return any(name_key(x.name) == name_key(name) and x.id in row.seated for x in row.entrants)

    async def _add(self, new: list[Arrival], party: Party) -> None:
        """What would keep the next round from beginning is refused now, while someone listens."""
        self.check_not_closed()
        row, club = self.stored.row, self.stored.club
        known = {name_key(each.name): each for each in row.entrants}
        new = [
            replace(x, name=it.name, turtle=it.turtle) if (it := known.get(name_key(x.name))) else x
            for x in new
        ]
        everyone = (*party.arriving, *new)
        if len(row.rounds) < row.heats and not all(each.phone for each in new):
            check_phones(everyone, row.mode)
        names = [each.name for each in everyone if not each.bot]
        players.check_room_for(club, await players.roster_of(self._tx, club), names)
        await super()._add(new, party)
