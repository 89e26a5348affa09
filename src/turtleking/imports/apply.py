"""Stores what a plan has, and remembers what was answered about its file."""

import dataclasses
from collections import Counter
from typing import Any

from turtleking.access.grants import stored_user
from turtleking.clubs import clubs
from turtleking.clubs.merging import Outcome
from turtleking.formats.sheets import Answers
from turtleking.games import filing, results, starting
from turtleking.games.log import log_of
from turtleking.imports.duplicates import fingerprints
from turtleking.imports.parts import CHECKED, GAMES_AT_ONCE
from turtleking.imports.plan import Plan, read
from turtleking.rules.game_result import GameResult
from turtleking.store import Club, Played, Transaction, long_work
from turtleking.store.keys import new_id
from turtleking.store.records.origin import own_id

REPLACED, MOVED = "replaced", "moved"
MOST_OUTLINES = 20


async def apply(
    tx: Transaction, plan: Plan, *, replace: bool = False, delete: bool = False, move: bool = False
) -> tuple[Counter[str], Club]:
    """Gives what became of how many games, and their club.

    `replace` is about the earlier games that the file mends, and `delete` about those it lacks.
    """
    # A result that has only got its places is the same game, and must not count twice.
    same = {each.by for each in plan.changed if each.only_adds_places and not replace}
    tx.is_import, wanted = True, [at for at in plan.wanted if at not in same]
    mended = (plan.changed if replace else []) + (plan.struck if delete else [])
    long_work.begin(len(wanted) + len(mended) + move * len(plan.elsewhere) > GAMES_AT_ONCE)
    earlier = {each.by: each.game.row for each in mended if each.by is not None}
    # Games that replace others go where those were, unless a club is chosen.
    club = await tx.get(Club, mended[0].game.row.club) if mended and not plan.choices.club else None
    club = club or await clubs.stored(tx, plan.club)
    for each in mended:
        await filing.delete(tx, each.game.row)
    stored = {at: plan.known.get(at) for at in earlier} | (plan.elsewhere if move else {})
    moved = [x.row for x in stored.values() if x and x.row.club != club.id]
    for row in moved:
        # As its importer, a member can undo the move for as long as any import.
        tx.update(await filing.edit(tx, row, club=club.id), import_id=tx.id)
    await _add(tx, plan, wanted, club, earlier)
    await _remember(tx, plan)
    counts = Counter[str]({Outcome.ADDED: len(wanted), MOVED: len(moved), REPLACED: len(mended)})
    counts[Outcome.UNCHANGED] = len(plan.games) - len(wanted) - len(moved)
    return +counts, club


async def _add(
    tx: Transaction, plan: Plan, wanted: list[int], club: Club, earlier: dict[int, Played]
) -> None:
    """A game takes the `earlier` one's turn and note, and its date and group if it has none."""
    prints = fingerprints(plan.games)
    turns = dict(zip(sorted(earlier), sorted(x.order for x in earlier.values()), strict=True))
    for at in long_work.steps(wanted, end=CHECKED):
        (played, day, group), old = plan.games[at], earlier.get(at)
        game_id = new_id() if at in plan.known else own_id(new_id(), prints[at])
        moment = tx.now + at / 1000  # Games of one date keep the order of the file.
        fields: dict[str, Any] = {
            "date": day or (old.date if old else plan.choices.today),
            "group": filing.clean_group(group) or (old and old.group),
            "note": old.note if old else "",
            "order": turns.get(at, moment),
            "import_id": tx.id,
        }
        if isinstance(played, GameResult):
            await results.enter(tx, club, game_id, played, **fields)
        else:
            await starting.start(tx, club, played, game_id, log_of(played, moment), None, **fields)


async def _remember(tx: Transaction, plan: Plan) -> None:
    """The next file is looked up before anything is answered, so by the outline of a bare guess."""
    is_answered, guessed = plan.answers != Answers(), plan.found
    if is_answered:
        guessed = await read(tx, plan.grids, dataclasses.replace(plan.choices, picks={}), Answers())
    user, outline = await stored_user(tx), guessed.outline
    known = [each for each in user.answers.items() if each[0] != outline]
    known += [(outline, plan.answers)] if is_answered else []
    tx.update(user, answers=dict(known[-MOST_OUTLINES:]))
