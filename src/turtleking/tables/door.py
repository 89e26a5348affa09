"""Who comes to a party and who goes, in its lobby or during a game."""

from dataclasses import replace
from typing import Any

from turtleking import rules
from turtleking.access import grants
from turtleking.clubs import clubs
from turtleking.games import arrivals, storage
from turtleking.games.players import roster_of
from turtleking.games.stored_game import IDLE_SECONDS, StoredGame
from turtleking.people.turtles import Turtle, all_different
from turtleking.rules.errors import Refusal, translatable
from turtleking.rules.events import PlayerAdded, PlayerReinstated
from turtleking.rules.names import clean_name, name_key
from turtleking.rules.tournament.sizes import MOST_PEOPLE
from turtleking.store import (
    Arrival,
    Device,
    GameRow,
    Grant,
    Party,
    Role,
    Table,
    Transaction,
    Why,
    grant_id,
)
from turtleking.tables.addresses import Lobby, Place
from turtleking.tables.dealing.actions import without_leaver
from turtleking.tables.guests import namesake, turned_away
from turtleking.tables.seats import BotsNeedCards, DoorIsLocked, NotAtTable, Phone, not_waiting_for

MOST_PER_MINUTE = 6  # Of guests who come during a game.
MOST_ASKING = 10
_TABLES_SEARCHED = 5


class NameInUse(Refusal):
    text = translatable("Someone here is already called %(name)s. Pick another name.")


class Door:
    """A party's door, as one phone finds it. `game` is the current one, or None in the lobby."""

    def __init__(self, tx: Transaction, place: Place, phone: Phone) -> None:
        self._tx, self.place, self.phone = tx, place, phone
        self.game = place if isinstance(place, StoredGame) else None
        if place.table.party is None:
            raise DoorIsLocked
        self.table, self.party = place.table, place.table.party
        self.player = self.game.player_of(phone.key) if self.game else None
        self.seated = self.game.sheet.players if self.game else ()

    @property
    def has_come(self) -> bool:
        is_in = self.player is not None and self.player.status is not rules.Status.LEFT
        return is_in or self.party.arrival_of(self.phone.key) is not None

    @property
    def why_full(self) -> Refusal | None:
        """What one more would be told."""
        return self._no_room(len(self._names()))

    def check_not_closed(self) -> None:
        """A party's door can be locked, but only a tournament's closes for good."""

    def turtles(self, but: Arrival | None = None) -> list[Turtle]:
        seated = [self.game.turtles[player.id] for player in self.seated] if self.game else []
        return seated + [each.turtle for each in self.party.arriving if each is not but]

    def turtle_of(self, known: rules.Player | Arrival) -> Turtle:
        if isinstance(known, Arrival):
            return known.turtle
        assert self.game
        return self.game.turtles[known.id]

    def was_removed(self, name: str = "") -> bool:
        """By the name too, since a browser is quickly changed."""
        removed = (each for each in turned_away(self.place) if each.why is Why.REMOVED)
        is_them = (x.phone == self.phone.key or name_key(x.name) == name_key(name) for x in removed)
        return not self.phone.keeps and any(is_them)

    async def arrive(self, arrival: Arrival) -> None:
        """A phone that arrives again changes its guest's name and turtle."""
        arrival = replace(arrival, name=clean_name(arrival.name), came=self._tx.now)
        if arrival.phone and self.player:
            await self.come_back()
            return
        earlier = self.party.arrival_of(arrival.phone) if arrival.phone else None
        if (known := namesake(self.place, arrival.name)) and known is not earlier:
            raise NameInUse(name=arrival.name)
        if earlier is None:
            self._check_open()
        if earlier is None and self._needs_yes(arrival.name):
            await self.ask(self._with_room(arrival, None))
        else:
            await self.let_in(arrival, earlier)

    def _needs_yes(self, name: str) -> bool:
        return self.was_removed(name)

    async def let_in(self, arrival: Arrival, earlier: Arrival | None = None) -> None:
        arrival = self._with_room(arrival, earlier)
        party = self.party.welcoming(arrival.phone) if arrival.phone else self.party
        if earlier:
            changed = tuple(arrival if each is earlier else each for each in party.arriving)
            await self.save(party=party, arriving=changed)
        else:
            await self._add([arrival], party)
        if arrival.phone:
            await grants.give(self._tx, self.table, Role.PLAYER, device=arrival.phone)

    def sorted_out(self, typed: list[str]) -> tuple[list[str], list[tuple[str, Refusal]]]:
        """The names that can be added, and each of the others with why not."""
        taken, new, refused = self._names(), [], []
        for each in typed:
            try:
                self._check_room(name := clean_name(each), taken)
            except Refusal as refusal:
                refused.append((each, refusal))
            else:
                new.append(name)
                taken.add(name_key(name))
        return new, refused

    async def add_without_phones(self, names: list[str]) -> None:
        """They must have been `sorted_out`."""
        roster = await roster_of(self._tx, self.place.club)
        named = zip(names, roster.turtles_for(names, beside=self.turtles()), strict=True)
        await self._add([Arrival(*pair, came=self._tx.now) for pair in named], self.party)

    async def _add(self, new: list[Arrival], party: Party) -> None:
        await self.save(party=party, arriving=(*party.arriving, *new))

    async def ask(self, arrival: Arrival) -> None:
        """In a full line, the one who has waited longest gives way."""
        party = self._told()
        await self.save(party=party, asking=(*party.asking, arrival)[-MOST_ASKING:])

    async def just_watch(self) -> None:
        """The phone has read why it was turned away, or has stopped asking."""
        if (party := self._told()) != self.party:
            await self.save(party=party)

    def _told(self) -> Party:
        key = self.phone.key
        own = [replace(x, is_told=True) for x in turned_away(self.place) if x.phone == key]
        others = [each for each in self.party.turned_away if each.phone != key]
        return replace(self.party.not_asking(key), turned_away=(*others, *own))

    async def come_back(self) -> None:
        player, party, key = self.player, self.party, self.phone.key
        if player is None or self.game is None:
            raise NotAtTable
        if self.has_come:
            await self.save(leaving=tuple(each for each in party.leaving if each != player.id))
            return
        self._check_open()
        arrival = Arrival(player.name, self.game.turtles[player.id], key, came=self._tx.now)
        if self.was_removed():
            await self.ask(arrival)
        else:
            await self.save(arriving=(*party.arriving, arrival))

    async def leave(self) -> None:
        """A hand that has been dealt still counts, so leaving is no way out of a bad card."""
        party = self.party.not_run_by(self.phone.key)
        if arrival := party.arrival_of(self.phone.key):
            await self._drop(arrival, party)
            return
        if self.player is None or self.game is None:
            raise NotAtTable
        party = replace(party, leaving=tuple({*self.party.leaving, self.player.id}))
        game, tx = self.game.with_table(party=party), self._tx
        if deal := game.row.deal:
            game = game.with_row(deal=not_waiting_for(deal, self.player.id))
        await storage.save(tx, without_leaver(arrivals.let_in(game, tx.now), tx))

    async def turn_away(self, name: str) -> None:
        party = self.party
        if arrival := next((each for each in party.arriving if each.name == name), None):
            if arrival.phone and arrival.phone != self.phone.key:
                party = party.turning_away(arrival.phone, name, Why.REMOVED)
            await self._drop(arrival, party.not_run_by(arrival.phone or ""))

    async def _drop(self, arrival: Arrival, party: Party) -> None:
        await self.save(party=party, arriving=tuple(x for x in party.arriving if x is not arrival))
        if arrival.phone and arrival.phone not in self.table.seats:
            await forget(self._tx, self.table, arrival.phone)

    async def lock(self, locked: bool) -> None:
        await self.save(locked=locked)

    def _names(self, but: Arrival | None = None) -> set[str]:
        arriving = {name_key(each.name) for each in self.party.arriving if each is not but}
        return arriving | {name_key(player.name) for player in self.seated}

    def _no_room(self, people: int) -> Refusal | None:
        if not self.game and people >= MOST_PEOPLE:
            return Refusal(translatable("The room is full. It holds %(most)s."), most=MOST_PEOPLE)
        if self.game and people >= (most := self.game.sheet.rules.most_players):
            text = translatable("The table is full. One deck is enough for %(most)s players.")
            return Refusal(text, most=most)
        return None

    def _check_room(self, name: str, taken: set[str]) -> None:
        if name_key(name) in taken:
            raise NameInUse(name=name)
        if refusal := self._no_room(len(taken)):
            raise refusal

    def _with_room(self, arrival: Arrival, earlier: Arrival | None) -> Arrival:
        """Two guests may pick one turtle at once. The later gets one like it, and no question."""
        self._check_room(arrival.name, self._names(but=earlier))
        if arrival.bot and not (self.game or self.table).mode.app_deals:
            raise BotsNeedCards(translatable("Bots only play when the app deals."))
        (turtle,) = all_different([arrival.name], [arrival.turtle], self.turtles(but=earlier))
        return replace(arrival, turtle=turtle)

    def _check_open(self) -> None:
        if self.phone.keeps:
            return
        if self.party.locked:
            raise DoorIsLocked
        if self.game is None or self.game.sheet.over:
            return
        times = [each.came for each in self.party.arriving]
        for event, entry in zip(self.game.game.events, self.game.log[1:], strict=True):
            if isinstance(event, PlayerAdded | PlayerReinstated):
                times.append(entry.at)
        if sum(time > self._tx.now - 60 for time in times) >= MOST_PER_MINUTE:
            raise Refusal(translatable("Too many are joining just now. Try again in a minute."))

    async def save(
        self, game: StoredGame | None = None, party: Party | None = None, **changes: Any
    ) -> None:
        """The `changes` are to the party."""
        party, tx = replace(party or self.party, **changes), self._tx
        if game := game or self.game:
            await storage.save(tx, arrivals.let_in(game.with_table(party=party), tx.now))
            return
        if isinstance(self.place, Lobby) and self.place.tournament:
            tx.update(self.table, party=party)
            return
        # A lobby that is in use must not be erased.
        tx.update(self.table, party=party, code_drawn=tx.now, erase_at=tx.now + IDLE_SECONDS)
        if not self.table.has_chosen_club:
            hosts = await clubs.of_user(tx, self.table.host)
            names = [each.name for each in party.arriving if not each.bot]
            if club := await clubs.likely_for(tx, hosts, names) or clubs.own_among(hosts):
                tx.update(self.table, club=club.id)


async def forget(tx: Transaction, table: Table, phone: str) -> None:
    """A player's grant puts the table's games on their home page. It ends with their seat."""
    device = await tx.get(Device, phone)
    grant = await tx.get(Grant, grant_id(device.user if device else phone, table.id))
    if grant and grant.role is Role.PLAYER:
        tx.delete(grant)


async def latest_tables(tx: Transaction) -> list[Table]:
    held = await tx.find(Grant, ("since",), _TABLES_SEARCHED, user=await tx.user(), club=None)
    return list(filter(None, await tx.get_each(*((Table, grant.table) for grant in held))))


async def remembered(tx: Transaction) -> Arrival | None:
    """Who this phone was at its last table."""
    for table in await latest_tables(tx):
        if table.party and (arrival := table.party.arrival_of(tx.device)):
            return arrival
        if row := await tx.get(GameRow, table.game):
            stored = await storage.load(tx, row)
            if player := stored.player_of(tx.device):
                return Arrival(player.name, stored.turtles[player.id], tx.device)
    return None
