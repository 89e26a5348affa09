"""A game has guessers, their reactions, and the verdicts on its shouts."""

from alembic import op
from sqlalchemy import Column, Text

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    for name in ("guessers", "reactions", "verdicts"):
        op.add_column("games", Column(name, Text, nullable=False, server_default="[]"))
