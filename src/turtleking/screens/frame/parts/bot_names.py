"""Names for bots, which read the same in Danish and English."""

from collections.abc import Iterable
from itertools import chain, count, islice

from turtleking.rules.names import name_key

_NAMES = ("Bip", "Zap", "Plop", "Klik", "Blob", "Snap", "Gluk", "Dut")


def bot_names(how_many: int, taken: Iterable[str]) -> list[str]:
    keys = set(map(name_key, taken))
    names = chain(_NAMES, (f"Bip {number}" for number in count(2)))
    return list(islice((name for name in names if name_key(name) not in keys), how_many))
