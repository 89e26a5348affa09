"""One person under two spellings. A merge is the keeper's own, and changes no sheet."""

import json
from collections.abc import Iterable, Mapping

from turtleking.games.games import Games
from turtleking.games.summary import Summary
from turtleking.rules.errors import Refusal, translatable
from turtleking.rules.names import clean_name, name_key

MOST_MERGES = 1000

# For a spelling, the name that it is counted under. That name is never itself a spelling here.
Merged = dict[str, str]


class TwoPeople(Refusal):
    code = "two_people"
    text = translatable("%(one)s and %(other)s have played in the same game, so they are two.")


class TooManyMerges(Refusal):
    code = "too_many_merges"
    text = translatable("At most %(most)s spellings can be merged.")


async def merged(games: Games, key: str) -> Merged:
    found: Merged = json.loads(await games.store.note(f"merged:{key}") or "{}")
    return found


async def keep(games: Games, key: str, merges: Merged) -> None:
    if merges != await merged(games, key):
        await games.store.put_note(f"merged:{key}", json.dumps(merges) if merges else None)


def joined(merges: Merged, more: Mapping[str, str]) -> Merged:
    """Both sets of merges. Where they disagree, the first holds."""
    if len(more) > MOST_MERGES:
        raise TooManyMerges(most=MOST_MERGES)
    found = {name_key(spelling): (spelling, name) for spelling, name in merges.items()}
    for spelling, name in more.items():
        spelling, name = clean_name(spelling), clean_name(name)
        gone, name = name_key(spelling), found.get(name_key(name), (name, name))[1]
        if gone not in found and gone != name_key(name):
            moved = {key: (old, name) for key, (old, to) in found.items() if name_key(to) == gone}
            found |= moved | {gone: (spelling, name)}
    if len(found) > MOST_MERGES:
        raise TooManyMerges(most=MOST_MERGES)
    return dict(found.values())


def merge(merges: Merged, spelling: str, name: str, played: Iterable[Summary]) -> Merged:
    person = {name_key(each): name_key(into) for each, into in merges.items()}
    both = {name_key(spelling), name_key(name)}
    for game in played:
        keys = (name_key(result.name) for result in game.results if not result.bot)
        if len(both) == 2 and both <= {person.get(key, key) for key in keys}:
            raise TwoPeople(one=spelling, other=name)
    return joined(merges, {spelling: name})
