"""Short codes: a way to a table that can be shouted across a room."""

import re
import secrets
from dataclasses import replace

from turtleking.games.storage import is_deleted
from turtleking.games.stored_game import StoredGame, live_code
from turtleking.rules.errors import Refusal, translatable
from turtleking.store import GameRow, Pairing, Table, Transaction
from turtleking.store.keys import digest

# No sign that is easily read as another, such as O and 0, I and 1, S and 5, or U and V.
SIGNS = "ACDEFHJKMNPRTWXY3479"
LENGTH = 6
_PROOF_LENGTH = 10  # About 60 bits. A longer link would make the QR code harder to scan.


class UnknownCode(Refusal):
    text = translatable("No game has that code just now. Check it with the keeper.")


async def with_code(tx: Transaction, stored: StoredGame) -> StoredGame:
    """The game, at a table with a code that works. One is drawn when first asked for."""
    if await _works(tx, stored.table):
        return stored
    table = tx.update(stored.table, code=await unused(tx), code_drawn=tx.now)
    return replace(stored, table=table)


def proof_of(holder: Table | Pairing) -> str:
    """What a QR link has after the code. It cannot be guessed, so its tries need no limit."""
    return digest("proof", holder.id, holder.code or "")[:_PROOF_LENGTH]


async def find(tx: Transaction, typed: str, proof: str | None = None) -> Table | Pairing:
    """A wrong `proof` gets the same refusal as a wrong code, so that it gives no code away."""
    code = re.sub(r"[\s-]", "", typed).upper()
    if len(code) == LENGTH and set(code) <= set(SIGNS):
        holders: list[Table | Pairing] = [*await tx.find(Table, code=code)]
        holders += await tx.find(Pairing, code=code)
        for holder in (each for each in holders if proof in (None, proof_of(each))):
            if isinstance(holder, Pairing) or await _works(tx, holder):
                return holder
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
