"""How long a tournament lasts."""

from turtleking.rules.dealing.length import usual_minutes
from turtleking.rules.dealing.play_mode import PlayMode
from turtleking.rules.house_rules import HouseRules

CUT_SECONDS = 8.0  # What the break before a final gets more, to show a cut.


def break_seconds(people: int, mode: PlayMode) -> float:
    """To find the next table. With real cards, people also gather the deck and fill the jug."""
    return 12 + people / 5 + (0 if mode.app_deals else 30)


def tournament_minutes(people: int, heats: int, rules: HouseRules, mode: PlayMode) -> int:
    return (heats + 1) * usual_minutes(4, rules, mode)
