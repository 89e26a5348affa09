"""What may be a name, and when two names are the same (ruling 9)."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping

from turtleking.rules.errors import BadName, NameTaken, translatable

LONGEST_NAME = 40

# Besides the classic controls: line separators, the overrides that reverse the text after
# them, and code points that UTF-8 or XML cannot carry.
CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def clean_name(typed: str) -> str:
    """The name as it is kept: trimmed and in NFC."""
    name = unicodedata.normalize("NFC", typed).strip()
    if CONTROLS.search(name):
        raise BadName(translatable("A name cannot hold line breaks or other control characters."))
    if all(unicodedata.category(character) in ("Cf", "Zs") for character in name):
        raise BadName(translatable("A name cannot be empty."))
    if len(name) > LONGEST_NAME:
        text = translatable("“%(start)s…” is too long. A name has at most %(most)s characters.")
        raise BadName(text, start=name[:20], most=LONGEST_NAME)
    return name


def name_key(name: str) -> str:
    """Equal for two spellings that differ only in case or Unicode form."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", name.strip()).casefold())


def new_name(typed: str, taken: Iterable[str]) -> str:
    """A clean name that differs from all those taken."""
    name = clean_name(typed)
    if name_key(name) in map(name_key, taken):
        raise NameTaken(name=name)
    return name


def renames_in_order(names: Mapping[int, tuple[str, str]]) -> Iterator[tuple[int, str]]:
    """From each player's old and new name, renames in an order in which each name is free."""
    edited = {player: pair for player, pair in names.items() if pair[0] != pair[1]}
    stepped_aside = set()
    while edited:
        holders = {name_key(old): player for player, (old, _) in edited.items()}
        free = [who for who, (_, new) in edited.items() if holders.get(name_key(new), who) == who]
        player = free[0] if free else next(iter(edited))
        old, new = edited[player]
        if free or player in stepped_aside:
            del edited[player]
        else:  # Two have swapped names, so one of them has another for a moment.
            stepped_aside.add(player)
            edited[player], new = (f"{old[:30]} ({player})", new), f"{old[:30]} ({player})"
        yield player, new
