"""A club's standings are kept, and a game's restored twins can be looked up."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, ForeignKey, Text, text

from turtleking.store.records.origin import origin

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    db = op.get_bind()
    for table in ("games", "results"):
        op.add_column(table, Column("origin", Text, nullable=False, server_default=""))
        ids = db.scalars(text(f"SELECT id FROM {table}"))
        if rows := [{"id": each, "origin": origin(each)} for each in ids]:
            db.execute(text(f"UPDATE {table} SET origin = :origin WHERE id = :id"), rows)
        op.create_index(f"{table}_by_origin", table, ["origin"])
    op.create_index("games_by_over", "games", ["over", "club", "date", "order"])
    op.create_table(
        "club_versions",
        Column("id", Text, primary_key=True),
        Column("revision", BigInteger, nullable=False),
        Column("club", Text, ForeignKey("clubs.id"), nullable=False),
        Column("stamp", Text, nullable=False),
        Column("games", BigInteger),
        Column("has_checkpoints", Boolean, nullable=False),
    )
    op.create_index("club_versions_by_club", "club_versions", ["club"])
    op.create_table(
        "checkpoints",
        Column("id", Text, primary_key=True),
        Column("revision", BigInteger, nullable=False),
        Column("club", Text, ForeignKey("clubs.id"), nullable=False),
        Column("period", Text, nullable=False),
        Column("games", BigInteger, nullable=False),
        Column("date", Text, nullable=False),
        Column("order", Double, nullable=False),
        Column("last", Text, nullable=False),
        Column("totals", Text, nullable=False),
    )
    op.create_index("checkpoints_by_club", "checkpoints", ["club", "date", "order"])
