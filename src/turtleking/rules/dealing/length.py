"""How long a game lasts."""

from dataclasses import replace
from math import sqrt

from turtleking.rules.dealing.play_mode import PlayMode
from turtleking.rules.house_rules import LIMITS, Glass, GlassRule, HouseRules
from turtleking.rules.rounding import rounded

_SIPS_PER_DEAL = 1.5
_OVERSHOOT = 1 / 3

# Seconds of a deal. They are guesses, except what the app itself times.
_DEALING_BY_HAND, _FOR_EACH_HAND = 20, 1
_BETWEEN_APP_DEALS = 12  # The scenes and the countdown.
_PEEK = 5
_POURED_SHARE = 0.85


def usual_deals(players: int, limit: int) -> int:
    """About how many deals a game takes when half of them end in a shout.

    All but the king drink to the limit or just past it. The king stops short of it by a margin
    that is fitted to simulated games.
    """
    kings_sips = max(0, limit - 1.25 * sqrt(limit))
    sips = (players - 1) * (limit + (_OVERSHOOT if limit > 1 else 0.5)) + kings_sips
    return max(players - 1, int(rounded(sips / _SIPS_PER_DEAL)))


def usual_minutes(players: int, rules: HouseRules, mode: PlayMode) -> int:
    """A long game is rounded to five minutes, so that it promises no more than is known."""
    minutes = game_minutes(players, rules, mode)
    return max(1, int(rounded(minutes) if minutes < 15 else 5 * rounded(minutes / 5)))


def limit_for(minutes: int, players: int, rules: HouseRules, mode: PlayMode) -> int:
    """The limit at which a game comes nearest to lasting so long."""
    return min(
        LIMITS, key=lambda x: abs(game_minutes(players, replace(rules, limit=x), mode) - minutes)
    )


def game_minutes(players: int, rules: HouseRules, mode: PlayMode) -> float:
    hands = (players + 2) / 2  # On average, as players go out.
    dealing = _BETWEEN_APP_DEALS if mode.app_deals else _DEALING_BY_HAND + _FOR_EACH_HAND * hands
    peeks = (hands if mode.app_deals and not mode.own_phones else 1) if rules.peek else 0
    # A growing glass is extra large after two showdowns, and so for most of the game.
    glass = Glass.NORMAL if rules.glass is GlassRule.NORMAL else Glass.EXTRA_LARGE
    pour = _POURED_SHARE * (mode if mode.app_pours else PlayMode()).seconds(glass)
    return usual_deals(players, rules.limit) * (dealing + _PEEK * peeks + pour) / 60
