"""A game has guessers, their reactions, and the verdicts on its shouts.

A party knows when its host was last seen.
"""

from alembic import op
from sqlalchemy import BigInteger, Column, Double, Text

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    for name in ("guessers", "reactions", "verdicts"):
        op.add_column("games", Column(name, Text, nullable=False, server_default="[]"))
    op.create_table(
        "presences",
        Column("id", Text, primary_key=True),
        Column("revision", BigInteger, nullable=False),
        Column("seen", Double, nullable=False),
        Column("host_seen", Double, nullable=False),
    )
