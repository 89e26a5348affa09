"""What the table lacks, and the app supplies. It never changes the count."""

from dataclasses import dataclass
from enum import StrEnum

from turtleking.rules.house_rules import Glass

Pace = StrEnum("Pace", "SLOW NORMAL QUICK")


_SECONDS = {Glass.NORMAL: 12, Glass.LARGE: 18, Glass.EXTRA_LARGE: 24}
_STRETCH = {Pace.SLOW: 1.5, Pace.NORMAL: 1, Pace.QUICK: 0.5}


@dataclass(frozen=True, slots=True)
class PlayMode:
    """Without `own_phones`, the whole table plays on the keeper's.

    A `coached` game is practice. It is in no list, and is erased after a while.
    """

    app_deals: bool = False
    app_pours: bool = False
    own_phones: bool = False
    pace: Pace = Pace.NORMAL
    coached: bool = False

    @property
    def sheet_only(self) -> bool:
        return not (self.app_deals or self.app_pours)

    def seconds(self, glass: Glass) -> float:
        return _SECONDS[glass] * _STRETCH[self.pace]
