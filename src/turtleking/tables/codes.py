"""Short codes: a way to a table that can be shouted across a room."""

import re
import secrets
from dataclasses import replace

from turtleking.games.storage import is_deleted
from turtleking.games.stored_game import StoredGame, live_code
from turtleking.rules.errors import Refusal, translatable
from turtleking.store import GameRow, Pairing, Table, Transaction

# No sign that is easily read as another, such as O and 0, I and 1, S and 5, or U and V.
SIGNS = "ACDEFHJKMNPRTWXY3479"
LENGTH = 6


class UnknownCode(Refusal):
    text = translatable("No game has that code just now. Check it with the keeper.")


async def with_code(tx: Transaction, stored: StoredGame) -> StoredGame:
    """The game, at a table with a code that works. One is drawn when first asked for."""
    if await _works(tx, stored.table):
        return stored
    table = tx.update(stored.table, code=await unused(tx), code_drawn=tx.now)
    return replace(stored, table=table)


async def find(tx: Transaction, typed: str) -> Table | Pairing:
    code = re.sub(r"[\s-]", "", typed).upper()
    if len(code) == LENGTH and set(code) <= set(SIGNS):
        for table in await tx.find(Table, code=code):
            if await _works(tx, table):
                return table
        if pairings := await tx.find(Pairing, code=code):
            return pairings[0]
    raise UnknownCode


async def unused(tx: Transaction) -> str:
    while True:
        code = "".join(secrets.choice(SIGNS) for _ in range(LENGTH))
        if not any([await tx.find(kind, code=code) for kind in (Table, Pairing)]):
            return code


async def _works(tx: Transaction, table: Table) -> bool:
    row = await tx.get(GameRow, table.game)
    if table.game and (row is None or is_deleted(row)):
        return False
    return bool(live_code(table, row.touched if row else 0, tx.now))
