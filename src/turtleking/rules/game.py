"""A game is its start and its list of events. Everything else is computed from them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, reduce

from turtleking.rules.draft import Draft
from turtleking.rules.errors import TooFewPlayers, TooManyPlayers, UnknownPlayer
from turtleking.rules.events import Change, Event, GameStarted, PlayerAdded, Redone, Undone
from turtleking.rules.house_rules import HouseRules
from turtleking.rules.names import new_name
from turtleking.rules.sheet import Player, Sheet, find_player
from turtleking.rules.tally import Tally, after
from turtleking.rules.temper import temper

USUAL_RULES = HouseRules()


@dataclass(frozen=True, repr=False)
class Game:
    """`in_force` is what undo can take back, and `undone` what redo can bring back."""

    start: GameStarted
    events: tuple[Event, ...] = ()
    in_force: tuple[Change, ...] = ()
    undone: tuple[Change, ...] = ()

    @property
    def version(self) -> int:
        return 1 + len(self.events)

    @cached_property
    def sheet(self) -> Sheet:
        return self._tally.sheet()

    @cached_property
    def _tally(self) -> Tally:
        earlier: Tally | None = vars(self).get("_earlier_tally", None)
        if earlier:
            return after(earlier, self.in_force[-1])
        return Tally(Draft(self.start, self.in_force))

    def player(self, who: int | str) -> Player:
        """Find a player by id or by name."""
        return find_player(self._tally.players, who)

    def __repr__(self) -> str:
        totals = ", ".join(f"{player.name} {player.total}" for player in self.sheet.players)
        return f"<Game after deal {len(self.sheet.deals)}: {totals}>"


def start(
    names: Iterable[str], rules: HouseRules = USUAL_RULES, bots: Mapping[str, str] | None = None
) -> Game:
    """A new game with these players, in seat order. `bots` gives some of the names a temper."""
    typed = list(names)
    check_table_size(len(typed), rules)
    if strangers := set(bots or ()) - set(typed):
        raise UnknownPlayer(player=min(strangers))
    tempers = tuple(temper(bots[name]) if name in bots else None for name in typed) if bots else ()
    seated: list[str] = []
    for name in typed:
        seated.append(new_name(name, taken=seated))
    return Game(GameStarted(tuple(seated), rules, tempers))


def first_names(game: Game) -> dict[int, str]:
    """By every id that has been given out, the name that came with it."""
    joiners = {event.player: event.name for event in game.events if type(event) is PlayerAdded}
    return dict(enumerate(game.start.names, 1)) | joiners


def check_table_size(players: int, rules: HouseRules) -> None:
    if players < 2:
        raise TooFewPlayers
    if players > rules.most_players:
        raise TooManyPlayers(cards=rules.cards, most=rules.most_players)


def evolve(game: Game, event: Event) -> Game:
    """The game after an event that `decide` gave."""
    match event:
        case Undone():
            in_force, undone = game.in_force[:-1], (*game.undone, game.in_force[-1])
        case Redone():
            in_force, undone = (*game.in_force, game.undone[-1]), game.undone[:-1]
        case _:
            in_force, undone = (*game.in_force, event), ()
    evolved = Game(game.start, (*game.events, event), in_force, undone)
    # What is already added up is handed on, so that one change costs one step and not a replay.
    # Without this, a deal in a usual game takes 22% longer (benchmarks/tuning.py).
    known, handed_as = "_tally", "_earlier_tally"
    if isinstance(event, Undone):
        known, handed_as = handed_as, known
    if known in vars(game):
        vars(evolved)[handed_as] = vars(game)[known]
    return evolved


def replay(started: GameStarted, events: Iterable[Event]) -> Game:
    return reduce(evolve, events, Game(started))
