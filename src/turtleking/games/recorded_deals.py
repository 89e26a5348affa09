"""Finds the deals on a sheet by the versions at which they were recorded."""

from turtleking.games.undo_stack import in_force_by_version
from turtleking.rules import Deal, Game
from turtleking.rules.draft import Draft
from turtleking.rules.events import DealRecorded
from turtleking.rules.steps import Drink


def recorded_deals(game: Game) -> dict[int, Deal | None]:
    """In order, each as the sheet has it now, or None if it was deleted. Not the undone."""
    changes = in_force_by_version(game)
    versions, steps = list(changes), Draft(game.start, game.in_force).steps
    written = (versions[step.written_by] for step in steps if isinstance(step, Drink))
    on_sheet = dict(zip(written, game.sheet.deals, strict=True))
    return {at: on_sheet.get(at) for at, change in changes.items() if type(change) is DealRecorded}
