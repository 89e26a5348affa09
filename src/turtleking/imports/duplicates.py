"""Which of a file's games are here already, and which earlier ones the file seems to mend."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import islice
from typing import NamedTuple

from turtleking.clubs.history import latest
from turtleking.formats.sheets import Reading
from turtleking.games.players import roster_of
from turtleking.games.summary import Summary
from turtleking.imports.facts import Facts, Scores, Typed, key_of, stored_facts, typed_facts
from turtleking.imports.mended import MOST_COMPARED, Mended, MendedFinder, import_of
from turtleking.rules.game_result import GameResult
from turtleking.rules.names import name_key
from turtleking.store import Club, Transaction
from turtleking.store.keys import digest
from turtleking.store.records.origin import origin

_Key = tuple[date | None, Scores]


class Duplicates(NamedTuple):
    """`known` goes by position in the file. It has None where the file itself repeats a game."""

    known: dict[int, Summary | None]
    mended: list[Mended]


class _Compared(NamedTuple):
    """The file as one club knows it. `others` are the club's games without its fingerprints."""

    facts: list[Facts]
    matched: dict[int, Summary]
    others: list[Summary]


def typed_as(reading: Reading, day: date | None, group: str | None) -> Typed:
    """A `day` or a `group` that is given holds, whatever the sheet says."""
    played = reading.result or reading.game
    assert played
    return Typed(played, day or reading.date, group or reading.group)


async def duplicates_of(
    tx: Transaction, games: Sequence[Typed], clubs: Iterable[Club], today: date
) -> Duplicates:
    """Where several of the clubs have a game, or one that is mended, the first of them counts."""
    known: dict[int, Summary | None] = dict.fromkeys(_repeated_as_results(games))
    origins = {origin(each): at for at, each in enumerate(fingerprints(games))}
    to_match = [at for at in range(len(games)) if at not in known]
    names, compared = {name for game in games for name in game.names}, []
    for club in clubs:
        roster = await roster_of(tx, club)
        if any(map(roster.find, names)):
            facts = [typed_facts(game, roster) for game in games]
            stored = (await latest(tx, club=club.id))[::-1]
            matched = {origins[key]: each for each in stored if (key := origin(each.id)) in origins}
            others = [each for each in stored if origin(each.id) not in origins]
            matched |= await _matched(
                tx, {x: facts[x] for x in to_match if x not in matched}, others
            )
            known = matched | known
            compared.append(_Compared(facts, matched, others))
    return await _with_mended(tx, known, compared, today)


async def _with_mended(
    tx: Transaction, known: dict[int, Summary | None], compared: list[_Compared], today: date
) -> Duplicates:
    """A file mends the games of one club only."""
    # A club that has the file from one import may have got just the games that were mended.
    from_one_import = [x for x in compared if len(set(map(import_of, x.matched.values()))) == 1]
    perhaps_mends = {at: game for each in from_one_import for at, game in each.matched.items()}
    for facts, matched, others in compared:
        known_here = dict.fromkeys(known) | perhaps_mends | matched
        mended = await MendedFinder(tx, facts, known_here, today).among(others, matched)
        if any(game and not known_here[at] for at, game in known.items()):
            # What this club seems to have too much may be mended by a game of another's.
            mended = [each for each in mended if each.by is not None]
        if mended:
            stored_mends = {
                at: known_here[at] for _, at, *_ in mended if at is not None and at in known
            }
            return Duplicates(known | stored_mends, mended)
    return Duplicates(known, [])


def fingerprints(games: Sequence[Typed]) -> list[str]:
    """An imported game's id holds one, so the game is known again after a correction or a move."""
    alike, found = Counter[str](), []
    # Two results with no date may be of different nights, unless the whole file is the same.
    whole = digest(*(_text(played) for played, *_ in games if isinstance(played, GameResult)))
    for played, day, _ in games:
        if isinstance(played, GameResult):
            content = digest(_text(played), str(day or whole))
        else:
            content = digest(repr((played.start, played.events)), str(day))
        alike[content] += 1
        found.append(digest(content, str(alike[content])))
    return found


def _text(result: GameResult) -> str:
    """Stored ids are made from it, so for a result with no order it must stay the bare repr."""
    return f"{result!r}{result.order or ''}"


async def _matched(
    tx: Transaction, new: dict[int, Facts], stored: list[Summary]
) -> dict[int, Summary]:
    """The stored games that the file tells too. Each stands for one of the file's at most."""
    waiting: dict[_Key, dict[int, Facts]] = defaultdict(dict)
    for at, facts in new.items():
        waiting[facts.date, facts.scores][at] = facts
    tables, matched = {(day, scores.players) for day, scores in waiting}, {}
    for game in stored:
        players = frozenset(map(key_of, game.players))
        if tables & {(game.row.date, players), (None, players)}:  # Only then is its log read.
            old = await stored_facts(tx, game)
            told = (x for key in _keys(old) for x in islice(waiting[key].items(), MOST_COMPARED))
            for at, facts in told:
                if _agree(old, facts, bool(import_of(game))):
                    del waiting[facts.date, facts.scores][at]
                    matched[at] = game
                    break
    return matched


def _keys(old: Facts) -> list[_Key]:
    """How a file may tell it: in full, with no date, or as a result with or without totals."""
    result = old.scores._replace(deals=())
    as_result = [(old.date, result), (old.date, result._replace(totals=frozenset()))]
    as_sheet: list[_Key] = [(old.date, old.scores), (None, old.scores)] if old.is_sheet else []
    return [*as_sheet, *(as_result if old.scores.king else ())]


def _agree(old: Facts, new: Facts, is_imported: bool) -> bool:
    """A sheet that was played in the app knows its own rules and places better than a file."""
    if not isinstance(told := new.played, GameResult):
        if isinstance(old.played, GameResult) or not is_imported:
            return old.is_sheet
        return (old.played.sheet.rules, old.places) == (told.sheet.rules, new.places)
    if not isinstance(old.played, GameResult):
        return True
    return (not told.order or new.places == old.places) and told.limit in (None, old.played.limit)


def _repeated_as_results(games: Sequence[Typed]) -> list[int]:
    """A workbook may list the results of the games that its other tabs hold."""
    keys = [(game.date, name_key(game.king or "")) for game in games]
    results = {at: None for at, game in enumerate(games) if isinstance(game.played, GameResult)}
    sheets, repeated = Counter(key for at, key in enumerate(keys) if at not in results), []
    for at in results:
        if games[at].date and sheets[keys[at]] > 0:
            sheets[keys[at]] -= 1
            repeated.append(at)
    return repeated
