"""How long a tournament lasts."""

from math import log, sqrt

from turtleking.rules.dealing.length import game_minutes, usual_deals
from turtleking.rules.dealing.play_mode import PlayMode
from turtleking.rules.house_rules import HouseRules
from turtleking.rules.rounding import rounded
from turtleking.rules.tournament.sizes import FEWEST_PEOPLE, FINALISTS, table_sizes

_SPREAD = 0.35  # Fitted to simulated tournaments.
CUT_SECONDS = 8.0  # What the break before a final gets more, to show a cut.


def break_seconds(people: int, mode: PlayMode) -> float:
    """For so many to find their tables. With real cards they also fetch the deck and the jug."""
    return 12 + people / 5 + (0 if mode.app_deals else 30)


def tournament_minutes(people: int, heats: int, rules: HouseRules, mode: PlayMode) -> int:
    """A heat lasts as long as the slowest of its largest tables."""
    sizes = table_sizes(max(people, FEWEST_PEOPLE))
    largest, deals = sizes[0], usual_deals(sizes[0], rules.limit)
    slowest = 1 + _SPREAD * sqrt(log(sizes.count(largest)) / deals)
    heat, final = slowest * game_minutes(largest, rules, mode), game_minutes(FINALISTS, rules, mode)
    breaks = heats * break_seconds(people, mode) + break_seconds(FINALISTS, mode)
    return int(rounded(heats * heat + final + breaks / 60))
