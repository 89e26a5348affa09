"""The three sheets of a merge, in a form in which they can be compared."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from typing import Any, NamedTuple

from turtleking import rules
from turtleking.games.stored_game import StoredGame
from turtleking.games.undo_stack import undo_stack
from turtleking.rules.dealing.showdown import Showdown, Turned
from turtleking.rules.draft import Draft
from turtleking.rules.events import DealInserted, DealRecorded, PlayerMoved
from turtleking.rules.game import first_names
from turtleking.rules.names import name_key
from turtleking.rules.steps import Drink, End, Step
from turtleking.store.keys import digest

# An entry that writes an undone step again has that step's id, then this, and then more.
AGAIN = "+"


@dataclass(frozen=True, slots=True)
class Line:
    """A step on one sheet. `id` names the log entry that first wrote it, and outlasts corrections.

    `version` and `at` are its entry's. `original` is the step as it was first typed, or as the
    common sheet has it. A waiting tap has the version that its keeper had `seen`.
    """

    id: str
    step: Step
    original: Step
    version: int
    at: float
    turned: Showdown | None = None
    is_common: bool = False
    seen: int = 0

    @property
    def is_corrected(self) -> bool:
        return self.step != self.original


SettingKind = StrEnum("SettingKind", "RULE NAME REMOVED SEATS")


class Setting(NamedTuple):
    """What a sheet has beside its steps. It is `of` a house rule or a player."""

    kind: SettingKind
    of: Any = None


@dataclass(frozen=True, slots=True)
class Seats:
    """Compared by the moves alone, since a latecomer lengthens the order and moves nobody."""

    moves: tuple[PlayerMoved, ...]
    order: tuple[int, ...] = field(compare=False)


class Side(NamedTuple):
    """A name, a removal or the seats are among the `settings` only if they have been changed."""

    lines: list[Line]
    settings: dict[Setting, Any]
    touched: float


class Sides(NamedTuple):
    """All use the server's ids for players. `names` are those that the players came with."""

    common: Side
    mine: Side
    theirs: Side
    names: dict[int, str]
    bots: dict[int, rules.Temper | None]


def sides_of(mine: StoredGame, theirs: StoredGame, shared: int, seen: Mapping[str, int]) -> Sides:
    """The two logs are the same up to version `shared`."""
    ids = _player_ids(mine.game, theirs.game, shared)
    common, own, other = side_of(up_to(theirs, shared), ids), side_of(mine, ids), side_of(theirs)
    # A tap that reached both the server and the phone's engine is common too, wherever it stands.
    in_both = _entry_ids(mine) & _entry_ids(theirs, after=shared)
    originals = {x.id: x.original for x in own.lines + other.lines if x.id in in_both}
    originals |= {line.id: line.step for line in common.lines}

    def marked(side: Side) -> Side:
        lines = [
            replace(line, original=originals[line.id], is_common=True)
            if line.id in originals
            else replace(line, seen=seen.get(line.id, 0))
            for line in side.lines
        ]
        return side._replace(lines=lines)

    names = {ids.get(who, who): name for who, name in first_names(mine.game).items()}
    bots = {ids.get(who, who): bot for who, bot in _draft(mine.game).bots.items()}
    names, bots = names | first_names(theirs.game), bots | _draft(theirs.game).bots
    return Sides(common, marked(own), marked(other), names, bots)


def up_to(stored: StoredGame, version: int) -> StoredGame:
    game = rules.replay(stored.game.start, stored.game.events[: version - 1])
    return replace(stored, game=game, log=stored.log[:version])


def side_of(stored: StoredGame, ids: Mapping[int, int] | None = None) -> Side:
    """`ids` gives some players other ids."""
    game, draft, ids = stored.game, _draft(stored.game), ids or {}
    versions, lines = undo_stack(game, game.version).in_force, []
    for step in draft.steps:
        change, version = game.in_force[step.written_by], versions[step.written_by]
        original, turned = step, None
        if isinstance(change, DealRecorded | DealInserted):
            original = Drink(change.player, change.outcome)
            turned = renumbered_cards(change.turned, ids) if step == original else None
        steps = renumbered(step, ids), renumbered(original, ids)
        at = stored.log[version - 1].at
        lines.append(Line(line_id(stored, version), *steps, version, at, turned))
    return Side(lines, _settings(game, draft, ids), stored.touched)


def renumbered(step: Step, ids: Mapping[int, int]) -> Step:
    if isinstance(step, End) or step.player not in ids:
        return step
    return replace(step, player=ids[step.player])


def renumbered_cards(turned: Showdown | None, ids: Mapping[int, int]) -> Showdown | None:
    def hands(old: tuple[Turned, ...]) -> tuple[Turned, ...]:
        return tuple(Turned(ids.get(hand.player, hand.player), hand.cards) for hand in old)

    return turned and Showdown(hands(turned.hands), tuple(map(hands, turned.cuts)))


def _settings(game: rules.Game, draft: Draft, ids: Mapping[int, int]) -> dict[Setting, Any]:
    found = {Setting(SettingKind.RULE, name): value for name, value in asdict(draft.rules).items()}
    for player, name in first_names(game).items():
        if draft.names.get(player, name) != name:
            found[Setting(SettingKind.NAME, ids.get(player, player))] = draft.names[player]
        if player <= len(game.start.names) and player not in draft.founders:
            found[Setting(SettingKind.REMOVED, player)] = True
    if moves := tuple(change for change in game.in_force if isinstance(change, PlayerMoved)):
        order = tuple(ids.get(player, player) for player in draft.seats)
        found[Setting(SettingKind.SEATS)] = Seats(moves, order)
    return found


def _player_ids(mine: rules.Game, theirs: rules.Game, shared: int) -> dict[int, int]:
    """Each phone gives a latecomer the next id. One whom both have added is known by name."""

    def spellings(game: rules.Game, player: int) -> set[str]:
        return {name_key(first_names(game)[player]), name_key(drafts[game is mine].names[player])}

    drafts = _draft(theirs), _draft(mine)
    known = len(first_names(rules.replay(theirs.start, theirs.events[: shared - 1])))
    on_both = {who for who in drafts[0].seats if who <= known and who in drafts[1].seats}
    free = [who for who in drafts[0].seats if who not in on_both and who not in drafts[0].founders]
    unused = len(first_names(theirs)) - known
    ids = {who: who + unused for who in first_names(mine) if who > known}
    for own in (who for who in drafts[1].seats if who not in (*on_both, *drafts[1].founders)):
        if same := next((x for x in free if spellings(theirs, x) & spellings(mine, own)), None):
            free.remove(same)
            ids[own] = same
    return ids


def _draft(game: rules.Game) -> Draft:
    """Not the game's own sheet, since a phone's waiting taps have not been judged yet."""
    return Draft(game.start, game.in_force)


def line_id(stored: StoredGame, version: int) -> str:
    return _entry_id(stored, version).partition(AGAIN)[0]


def _entry_id(stored: StoredGame, version: int) -> str:
    entry = stored.log[version - 1]
    return entry.command_id or digest(str(version), str(entry.at))  # An imported entry has no id.


def _entry_ids(stored: StoredGame, after: int = 0) -> set[str]:
    return {_entry_id(stored, entry.version) for entry in stored.log[after:]}
