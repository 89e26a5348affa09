"""The database option, which several commands share."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import closing
from typing import TYPE_CHECKING, Annotated, TypeVar

import platformdirs
from typer import Option

from turtleking import store
from turtleking.clubs.phones import MACHINE

if TYPE_CHECKING:
    from turtleking.sql.store import SqlStore

T = TypeVar("T")

_HELP = "sqlite:///FILE or postgresql://... The default is a file in your data folder."
Database = Annotated[str | None, Option(envvar="TURTLEKING_DATABASE", metavar="URL", help=_HELP)]


def database_url(given: str | None) -> str:
    if given is not None:
        return given
    folder = platformdirs.user_data_path("turtleking", appauthor=False, ensure_exists=True)
    return f"sqlite:///{folder / 'games.db'}"


def opened(given: str | None) -> closing["SqlStore"]:
    from turtleking.sql.store import open_store

    return closing(open_store(database_url(given)))


def run(given: str | None, work: Callable[[store.Transaction], Awaitable[T]]) -> T:
    """In one transaction, as the machine's owner, who may do everything."""
    with opened(given) as sql:
        return asyncio.run(store.Database(sql).run(work, MACHINE, role=store.Role.OWNER))
