"""What a database's errors mean to a player."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import DBAPIError

from turtleking.store.errors import StorageFull, StorageReadOnly, Unavailable

log = logging.getLogger(__name__)

# By the start of SQLite's name for the error, or of PostgreSQL's SQLSTATE.
_MEANINGS: dict[str, type[Unavailable]] = {
    "SQLITE_FULL": StorageFull,
    "SQLITE_IOERR_SHMSIZE": StorageFull,
    "SQLITE_IOERR_WRITE": StorageFull,
    "SQLITE_READONLY": StorageReadOnly,
    "53100": StorageFull,
    "25006": StorageReadOnly,
}


@contextmanager
def explained(driver_error: type[Exception] = DBAPIError) -> Iterator[None]:
    """Statements that go straight to the driver raise its own kind of error."""
    try:
        yield
    except (DBAPIError, driver_error) as error:
        cause = getattr(error, "orig", error)
        name = getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None) or ""
        # The database's own message may quote a row, and rows hold names.
        log.warning("The database failed: %s %s", type(cause).__name__, name)
        meanings = (meaning for start, meaning in _MEANINGS.items() if name.startswith(start))
        raise next(meanings, Unavailable) from error
