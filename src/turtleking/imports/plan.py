"""What importing a sheet file would come to. Nothing is stored until the plan is applied."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from typing import Any

from turtleking.access.rights import Right, allowed
from turtleking.clubs import clubs
from turtleking.formats.sheets import Answers, BadSheet, Found, Grid, Reading, read_sheets
from turtleking.formats.sheets.answers import Numbers
from turtleking.games.summary import Summary
from turtleking.games.tournament_games import tournament_of
from turtleking.imports.duplicates import duplicates_of, typed_as
from turtleking.imports.facts import Typed
from turtleking.imports.mended import Mended
from turtleking.rules.errors import translatable
from turtleking.rules.names import name_key
from turtleking.store import Club, Transaction, User

_UNFINISHED = translatable("This game has no king, so it is stored unfinished.")
_SEVERAL_UNFINISHED = translatable(
    "%(count)s games have no king, so they are stored unfinished. This is the first."
)


@dataclass(frozen=True)
class Choices:
    """What the importer has said. With `answers` None, those from last time are used.

    A game is given by its `spot`. Those that are wanted `anyway` are stored although known.
    """

    today: date
    answers: Answers | None = None
    picks: Mapping[str, Numbers] = field(default_factory=dict)
    house_rules: Mapping[str, Any] = field(default_factory=dict)
    group: str | None = None
    club: Club | None = None
    dates: Mapping[str, date] = field(default_factory=dict)
    left_out: Collection[str] = ()
    anyway: Collection[str] = ()


@dataclass(frozen=True)
class Plan:
    """`games` are those of the `readings`, which have no fault and are not left out.

    `known` and `elsewhere` go by position in those. `club` may be yet to be founded.
    Its doubts are those in `found`, any games that are `mended`, and `answers_in_doubt`.
    """

    grids: Sequence[Grid]
    choices: Choices
    answers: Answers
    found: Found
    answers_in_doubt: bool
    readings: list[Reading]
    games: list[Typed]
    known: dict[int, Summary | None]
    mended: list[Mended]
    club: Club | None
    elsewhere: dict[int, Summary]  # Known games in other clubs, which the importer may move.

    @property
    def is_remembered(self) -> bool:
        return self.choices.answers is None and self.answers != Answers()

    @property
    def faulty(self) -> list[Reading]:
        return [x for x in self.found.readings if x.fault and spot(x) not in self.choices.left_out]

    @property
    def wanted(self) -> list[int]:
        """The positions of the games that would be added."""
        known, anyway = self.known, self.choices.anyway
        return [at for at, x in enumerate(self.readings) if at not in known or spot(x) in anyway]

    @property
    def changed(self) -> list[Mended]:
        return [each for each in self.mended if each.by is not None]

    @property
    def struck(self) -> list[Mended]:
        return [each for each in self.mended if each.by is None]

    @property
    def is_surely_mended(self) -> bool:
        return all(each.is_sure for each in self.changed)

    @property
    def is_misplaced(self) -> bool:
        """If the club has some of the games, the others may have been moved away on purpose."""
        here = self.club and self.club.id
        return not any(game and game.row.club == here for game in self.known.values())

    @property
    def players(self) -> list[str]:
        return _players(self.games)

    @property
    def is_one_to_a_date(self) -> bool:
        """Then its games can be called evenings."""
        return len({game.date for game in self.games if game.date}) == len(self.games)


def spot(reading: Reading) -> str:
    """Where the game begins, so that a choice stays with it when others come and go."""
    return f"{reading.grid}-{reading.at.row}-{reading.at.column}"


async def read(tx: Transaction, grids: Sequence[Grid], choices: Choices, answers: Answers) -> Found:
    asked = (grids, answers, choices.today, choices.picks)
    return await tx.db.in_thread(partial(read_sheets, *asked, **choices.house_rules))


async def plan(
    tx: Transaction, grids: Sequence[Grid], choices: Choices, among: Sequence[Club] | None = None
) -> Plan:
    """The file is compared with the games of the clubs `among`, or else the importer's."""
    answers, found, in_doubt = await _read_as_last_time(tx, grids, choices)
    readings = [x for x in found.readings if not (x.fault or spot(x) in choices.left_out)]
    games = [typed_as(x, choices.dates.get(spot(x)), choices.group) for x in readings]
    mine, chosen = await clubs.of_user(tx), choices.club and choices.club.id
    among = sorted(mine if among is None else among, key=lambda x: (x.id != chosen, not x.name))
    known, mended = await duplicates_of(tx, games, among, choices.today)
    if len(readings) < len(found.readings):  # What the file seems to lack may just be left out.
        mended = [each for each in mended if each.by is not None]
    club = choices.club or await _likely_club(tx, mine, games, mended, known)
    elsewhere = {
        at: game
        for at, game in known.items()
        if game and spot(readings[at]) not in choices.anyway and await _can_move(tx, game, club)
    }
    made = Plan(
        grids, choices, answers, found, in_doubt, readings, games, known, mended, club, elsewhere
    )
    _doubt_the_unfinished([readings[at] for at in made.wanted], found)
    return made


async def _read_as_last_time(
    tx: Transaction, grids: Sequence[Grid], choices: Choices
) -> tuple[Answers, Found, bool]:
    """An answer from last time is a doubt if it changes the games, or settles a question."""
    found = await read(tx, grids, choices, answers := choices.answers or Answers())
    user = None if choices.answers else await tx.get(User, await tx.user())
    if not (user and (remembered := user.answers.get(found.outline))):
        return answers, found, False
    again = await read(tx, grids, choices, remembered)
    if _is_valid(found) and not _is_valid(again):
        return answers, found, False
    before, after = ([(x.game, x.result, x.date) for x in y.readings] for y in (found, again))
    return remembered, again, before != after or bool(found.questions)


def _is_valid(found: Found) -> bool:
    return bool(found.readings) and not any(each.fault for each in found.readings)


async def _likely_club(
    tx: Transaction,
    mine: list[Club],
    games: list[Typed],
    mended: list[Mended],
    known: dict[int, Summary | None],
) -> Club | None:
    """Where the file has gone before, or else where its people play."""
    before = [each.game.row.club for each in mended]
    before += [game.row.club for game in known.values() if game]
    club = next((each for each in mine if each.id in before[:1]), None)
    if club and (club.name or mended):
        return club
    return await clubs.likely_for(tx, mine, _players(games)) or clubs.own_among(mine)


def _players(games: list[Typed]) -> list[str]:
    return list({name_key(name): name for game in games for name in game.names}.values())


async def _can_move(tx: Transaction, game: Summary, club: Club | None) -> bool:
    if tournament_of(game.row) or (club and club.id == game.row.club):
        return False
    return Right.REMOVE in await allowed(tx, game.row)


def _doubt_the_unfinished(readings: list[Reading], found: Found) -> None:
    unfinished = [x for x in readings if x.game and not (x.game.sheet.over or x.is_exported)]
    for first in unfinished[:1]:
        text = _SEVERAL_UNFINISHED if unfinished[1:] else _UNFINISHED
        found.doubts[first.grid].insert(0, BadSheet(text, first.at, count=len(unfinished)))
