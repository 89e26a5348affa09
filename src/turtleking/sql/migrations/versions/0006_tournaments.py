"""Tournaments, the games that are played in them, and what a lobby has agreed on for one."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, ForeignKey, Text

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("games", Column("tournament", Text))
    op.add_column("games", Column("first_ended", Double))
    op.add_column("tables", Column("heats", BigInteger))
    op.add_column("tables", Column("tournament_limit", BigInteger))
    op.create_table(
        "tournaments",
        Column("id", Text, primary_key=True),
        Column("revision", BigInteger, nullable=False),
        Column("club", Text, ForeignKey("clubs.id"), nullable=False),
        Column("name", Text, nullable=False),
        Column("date", Text, nullable=False),
        Column("heats", BigInteger, nullable=False),
        Column("rules", Text, nullable=False),
        Column("mode", Text, nullable=False),
        Column("entrants", Text, nullable=False),
        Column("rounds", Text, nullable=False),
        Column("next_round", Text),
        Column("is_paused", Boolean, nullable=False),
        Column("is_idle", Boolean, nullable=False),
    )
    op.create_index("tournaments_by_club", "tournaments", ["club"])
