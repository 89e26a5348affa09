"""The tables of schema 0001, which dumps of version 1 hold."""

from sqlalchemy import BigInteger, Column, Double, ForeignKey, Integer, MetaData, Table, Text

metadata = MetaData()

games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    Column("revision", BigInteger, nullable=False),
    Column("touched", Double, nullable=False),
    Column("code", Text, index=True, unique=True),
    Column("erase_at", Double, index=True),
    Column("summary", Text, nullable=False),
    Column("state", Text, nullable=False),
)

events = Table(
    "events",
    metadata,
    Column("game_id", ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("command_id", Text, nullable=False),
    Column("fingerprint", Text, nullable=False),
    Column("at", Double, nullable=False),
    Column("event", Text, nullable=False),
    sqlite_with_rowid=False,
)

keepers = Table(
    "keepers",
    metadata,
    Column("game_id", ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("key", Text, primary_key=True, index=True),
)

notes = Table(
    "notes",
    metadata,
    Column("key", Text, primary_key=True),
    Column("text", Text, nullable=False),
)
