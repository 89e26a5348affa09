"""Stores the games of a typed file, and remembers what was answered about it."""

from collections import Counter
from collections.abc import Container
from datetime import date

from turtleking.access.grants import stored_user
from turtleking.clubs.merging import Outcome
from turtleking.formats.sheets import Answers
from turtleking.games import filing, results, starting
from turtleking.games.log import log_of
from turtleking.imports.duplicates import Plan, fingerprints
from turtleking.imports.parts import CHECKED, GAMES_AT_ONCE
from turtleking.rules.game_result import GameResult
from turtleking.store import Club, Transaction, User, long_work
from turtleking.store.keys import new_id
from turtleking.store.records.origin import own_id

REPLACED = "replaced"
MOST_OUTLINES = 20


async def store(
    tx: Transaction,
    club: Club,
    plan: Plan,
    today: date,
    replace: bool,
    anyway: Container[int] = (),
) -> Counter[str]:
    """Known games are left out, unless they are wanted `anyway`. Counts what became of each."""
    tx.is_import, replaced = True, plan.earlier if replace else []
    for game in replaced:
        await filing.delete(tx, game.row)
    prints = fingerprints(plan.games)
    wanted = [at for at in range(len(plan.games)) if at not in plan.known or at in anyway]
    long_work.begin(len(wanted) + len(replaced) > GAMES_AT_ONCE)
    for at in long_work.steps(wanted, end=CHECKED):
        played, day, group = plan.games[at]
        game_id = new_id() if at in plan.known else own_id(new_id(), prints[at])
        moment = tx.now + at / 1000  # Games of one date keep the order of the file.
        fields = {"date": day or today, "group": filing.clean_group(group), "import_id": tx.id}
        if isinstance(played, GameResult):
            await results.enter(tx, club, game_id, played, order=moment, **fields)
        else:
            await starting.start(tx, club, played, game_id, log_of(played, moment), None, **fields)
    counts = Counter[str]({Outcome.ADDED: len(wanted)})
    counts[Outcome.UNCHANGED], counts[REPLACED] = len(plan.games) - len(wanted), len(replaced)
    return +counts


async def answers_for(tx: Transaction, outline: str) -> Answers | None:
    user = await tx.get(User, await tx.user())
    return user.answers.get(outline) if user else None


async def remember(tx: Transaction, outline: str, answers: Answers) -> None:
    user = await stored_user(tx)
    known = [each for each in user.answers.items() if each[0] != outline]
    known += [(outline, answers)] if answers != Answers() else []
    tx.update(user, answers=dict(known[-MOST_OUTLINES:]))
