"""Turns the server's sheet into the merged one, by ordinary commands on the server's log."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, replace

from turtleking import rules
from turtleking.games.errors import StaleVersion
from turtleking.games.merge.rows import StepRow
from turtleking.games.merge.sides import AGAIN, Line, renumbered, renumbered_cards, side_of
from turtleking.games.merge.target import Target
from turtleking.games.stored_game import StoredGame
from turtleking.games.undo_stack import undo_stack
from turtleking.rules.audit import cards_fit
from turtleking.rules.events import DealInserted, DealRecorded, PlayerAdded
from turtleking.rules.names import renames_in_order
from turtleking.rules.steps import Drink, Join, Leave, Return
from turtleking.store.keys import digest


def reach(stored: StoredGame, target: Target, seed: str, now: float) -> StoredGame:
    """Deals are corrected in place. A join or a leave can only be added at the end of a sheet,
    and a leave can only be undone, so for those the log is undone until the rest can follow.

    `seed` makes the commands' ids unlike those of another phone's merge.
    """
    # Refuses a table that no game can have: too small, too large, or with a name twice.
    rules.start((target.names[player] for player in target.seats), target.rules)
    editor, undone = _Editor(stored, target, seed, now), 0
    editor.undo_what_goes()
    # The fallback: the right steps, but with a join or a leave a little early or late.
    close: StoredGame | None = None
    while True:
        in_force = editor.stored.game.in_force
        attempt = _Editor(editor.stored, target, seed, now)
        try:
            attempt.edit()
            if attempt.is_exact():
                return attempt.stored
            close = close or attempt.stored
        except rules.Refusal:
            if not (in_force or close):
                raise
        # Longer strides keep a long game quick.
        for change in in_force[: -2 - undone // 8 : -1]:
            # A player who is added again gets a new id, and so loses their phone's seat.
            if close and isinstance(change, PlayerAdded):
                return close
            editor.run(rules.Undo())
            undone += 1
        if close and not in_force:
            return close


class _Editor:
    def __init__(self, stored: StoredGame, target: Target, seed: str, now: float) -> None:
        self.stored, self._target, self._seed, self._now = stored, target, seed, now
        self._lines = side_of(stored).lines
        # By the id of each line that stays, the index of the row that it becomes.
        self._kept = _kept(self._lines, target.rows)
        # The server's lines that stay, but have been undone. Other phones know them by these ids.
        self._undone = {row.theirs.id for row in target.rows if row.theirs} - self._kept.keys()
        # The ids that the target's latecomers get as they are added.
        self._ids: dict[int, int] = {}

    def undo_what_goes(self) -> None:
        """Where an undo will do, it is better than a deletion, since it can be redone."""
        going = {line.version for line in self._lines if line.id not in self._kept}
        versions = undo_stack(self.stored.game, self.stored.game.version).in_force
        while versions and versions.pop() in going:
            self.run(rules.Undo())

    def edit(self) -> None:
        going = [line.step for line in self._lines if line.id not in self._kept]
        if not all(isinstance(step, Drink | Join) for step in going):
            raise StaleVersion
        deals = [line for line in self._lines if isinstance(line.step, Drink)]
        for number, line in reversed([*enumerate(deals, 1)]):
            if line.id not in self._kept:
                self.run(rules.DeleteDeal(number))
        leaving = {step.player for step in going if isinstance(step, Join)}
        # Some settings must come before the new steps, and others are only possible after them.
        for command in self._settings(leaving):
            with suppress(rules.Refusal):
                self.run(command)
        for number, line in enumerate((each for each in deals if each.id in self._kept), 1):
            step = self._target.rows[self._kept[line.id]].line.step
            if isinstance(step, Drink) and step != line.step:
                self.run(rules.CorrectDeal(number, step.player, step.outcome))
        self._add_new_steps()
        for command in self._settings(leaving):
            self.run(command)
        for seat, player in enumerate(self._seats(), 1):
            players = self.stored.game.sheet.players
            if players.index(self.stored.game.player(player)) != seat - 1:
                self.run(rules.MovePlayer(player, seat))

    def is_exact(self) -> bool:
        wanted = [renumbered(row.line.step, self._ids) for row in self._target.rows]
        return [line.step for line in side_of(self.stored).lines] == wanted

    def run(self, command: rules.Command, line: Line | None = None) -> None:
        """A step keeps its id, the time at which it was typed, and its cards."""
        stored = self.stored
        command_id, at = digest(self._seed, str(stored.game.version), repr(command)), self._now
        if line and all(entry.command_id != line.id for entry in stored.log):
            command_id, at = line.id, min(line.at, at)
        elif line and line.id in self._undone:
            self._undone.remove(line.id)
            command_id, at = line.id + AGAIN + command_id[:8], min(line.at, at)
        if line and line.turned:
            deal = rules.decide(stored.game, command)
            assert isinstance(deal, DealRecorded | DealInserted)
            deal = replace(deal, turned=renumbered_cards(line.turned, self._ids))
            if cards_fit(deal, {player.id for player in stored.game.sheet.players}):
                self.stored = stored.append(deal, command_id, at)
                return
        self.stored = stored.run(command, command_id, stored.game.version, at)

    def _add_new_steps(self) -> None:
        number, kept = 0, set(self._kept.values())
        for at, row in enumerate(self._target.rows):
            number += isinstance(row.line.step, Drink)
            if at not in kept:
                line = row.line
                if row.theirs and row.theirs.id in self._undone:
                    line = replace(line, id=row.theirs.id)
                self._add(line, number, is_last=at > max(kept, default=-1))

    def _add(self, line: Line, number: int, is_last: bool) -> None:
        match step := renumbered(line.step, self._ids):
            case Drink(player, outcome) if is_last:
                self.run(rules.RecordDeal(player, outcome), line)
            case Drink(player, outcome):
                self.run(rules.InsertDeal(number, player, outcome), line)
            case Join(player, start):
                name = self._target.names[player]
                self.run(rules.AddPlayer(name, start, self._target.bots.get(player)), line)
                self._ids[player] = self.stored.game.player(name).id
            case Leave():
                self.run(rules.WithdrawPlayer(step.player), line)
            case Return():
                self.run(rules.ReinstatePlayer(step.player), line)
            case _:
                self.run(rules.EndGame(), line)

    def _settings(self, leaving: set[int]) -> Iterator[rules.Command]:
        """What still differs, apart from the steps and the seats."""
        target, sheet = self._target, self.stored.game.sheet
        if changed := asdict(target.rules).items() - asdict(sheet.rules).items():
            yield rules.ChangeRules(dict(sorted(changed)))
        names = dict(zip(self._seats(), map(target.names.get, target.seats), strict=True))
        renames = {}
        for player in sheet.players:
            if player.id in leaving or not (name := names.get(player.id)):
                yield rules.RemovePlayer(player.id)
            else:
                renames[player.id] = player.name, name
        yield from (rules.RenamePlayer(*rename) for rename in renames_in_order(renames))

    def _seats(self) -> list[int]:
        return [self._ids.get(player, player) for player in self._target.seats]


def _kept(lines: list[Line], rows: list[StepRow]) -> dict[str, int]:
    """A deal that lacks its turned cards is not kept, since no command adds them."""
    by_id = {line.id: line for line in lines}
    kept: dict[str, int] = {}
    for at, row in enumerate(rows):
        if row.theirs and (line := by_id.get(row.theirs.id)):
            has_cards = not row.line.turned or row.line.turned == line.turned
            if has_cards and (line.id not in kept or row.line.step == line.step):
                kept[line.id] = at
    return kept
