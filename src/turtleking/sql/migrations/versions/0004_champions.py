"""A club has closed groups, and a language."""

from alembic import op
from sqlalchemy import Column, Text

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("clubs", Column("closed_groups", Text, nullable=False, server_default="[]"))
    op.add_column("clubs", Column("language", Text, nullable=False, server_default=""))
