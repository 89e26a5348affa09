"""Stores the games of a typed file, and remembers what was answered about it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import date

from turtleking.access.grants import stored_user
from turtleking.formats.sheets import Answers
from turtleking.games import filing, results, starting, storage
from turtleking.games.log import log_of
from turtleking.games.summary import Summary
from turtleking.imports.duplicates import Typed, ids_for
from turtleking.rules.game_result import GameResult
from turtleking.store import Club, Transaction, User
from turtleking.store.keys import digest

MOST_OUTLINES = 20


async def store(
    tx: Transaction,
    club: Club,
    typed: Sequence[Typed],
    wanted: Iterable[int],
    today: date,
    replaced: Iterable[Summary] = (),
    progress: Callable[[int], None] = lambda done: None,
) -> None:
    """`wanted` are the numbers of those games of the file to store. The `replaced` are deleted."""
    tx.is_import = True
    for game in replaced:
        await filing.delete(tx, game.row)
    ids = ids_for(typed, club)
    for done, number in enumerate(wanted, 1):
        progress(done)
        game_id, (played, day, group) = ids[number], typed[number]
        while await storage.find_played(tx, game_id):  # It is wanted again, or has been deleted.
            game_id = digest(game_id)
        at = tx.now + number / 1000  # Games of one date keep the order of the file.
        fields = {"date": day or today, "group": filing.clean_group(group), "import_id": tx.id}
        if isinstance(played, GameResult):
            await results.enter(tx, club, game_id, played, order=at, **fields)
        else:
            await starting.start(tx, club, played, game_id, log_of(played, at), None, **fields)


async def answers_for(tx: Transaction, outline: str) -> Answers | None:
    user = await tx.get(User, await tx.user())
    return user.answers.get(outline) if user else None


async def remember(tx: Transaction, outline: str, answers: Answers) -> None:
    user = await stored_user(tx)
    known = [each for each in user.answers.items() if each[0] != outline]
    known += [(outline, answers)] if answers != Answers() else []
    if (changed := replace(user, answers=dict(known[-MOST_OUTLINES:]))) != user:
        tx.update(user, answers=changed.answers)
