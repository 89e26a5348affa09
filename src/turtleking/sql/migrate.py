"""Brings a database up to this release."""

from pathlib import Path

from sqlalchemy import Connection, Engine, inspect, text

from turtleking.sql.engines import take_time, writing
from turtleking.store.errors import NewerRelease

_MIGRATIONS = Path(__file__).parent / "migrations"
MIGRATION_LOCK = 0x7475_7274


def migrate(engine: Engine) -> None:
    """A database that is up to date, or from a newer release, is only read."""
    known = sorted(file.name.split("_")[0] for file in _MIGRATIONS.glob("versions/[0-9]*.py"))
    with engine.connect() as connection:
        stored = _stored_revision(connection)
    if stored is not None and stored not in known:
        raise NewerRelease
    if stored != known[-1]:
        with writing(engine) as connection:
            _upgrade(connection)


def _stored_revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.scalar(text("SELECT version_num FROM alembic_version"))  # type: ignore[no-any-return]


def _upgrade(connection: Connection) -> None:
    # Alembic is large, and most starts do not need it.
    from alembic.command import upgrade
    from alembic.config import Config

    take_time(connection)
    if connection.dialect.name == "postgresql":
        connection.execute(text(f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK})"))
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    upgrade(config, "head")
