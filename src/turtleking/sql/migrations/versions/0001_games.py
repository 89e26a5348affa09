"""Games, their logs, their keepers, and notes."""

from alembic import op
from sqlalchemy import BigInteger, Column, Double, ForeignKey, Integer, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "games",
        Column("id", Text, primary_key=True),
        Column("revision", BigInteger, nullable=False),
        Column("touched", Double, nullable=False),
        Column("code", Text, index=True, unique=True),
        Column("erase_at", Double, index=True),
        Column("summary", Text, nullable=False),
        Column("state", Text, nullable=False),
    )
    op.create_table(
        "events",
        Column("game_id", Text, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        Column("version", Integer, primary_key=True),
        Column("command_id", Text, nullable=False),
        Column("fingerprint", Text, nullable=False),
        Column("at", Double, nullable=False),
        Column("event", Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "keepers",
        Column("game_id", Text, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        Column("key", Text, primary_key=True, index=True),
    )
    op.create_table(
        "notes",
        Column("key", Text, primary_key=True),
        Column("text", Text, nullable=False),
    )
