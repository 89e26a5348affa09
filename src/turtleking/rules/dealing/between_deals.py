"""What is left of the last deal that the app ran, and when it deals the next."""

from dataclasses import dataclass

COUNTDOWN = 5.0  # Seconds.


@dataclass(frozen=True, slots=True)
class LastDeal:
    """`level` is how full the app's glass was at a shout.

    In a coached game, `seen` is the rank that the learner saw among so many `players`.
    It `was_idle` if nobody did anything in it.
    """

    id: str
    level: float | None = None
    seen: int | None = None
    players: int = 0
    was_idle: bool = False


@dataclass(frozen=True, slots=True)
class Countdown:
    """It is paused while it has no `ends`. `dealer` is the phone that dealt last.

    If it `is_idle`, it paused by itself after a deal in which nobody did anything.
    """

    ends: float | None
    dealer: str | None
    is_idle: bool = False
