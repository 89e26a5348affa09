"""The database option, which several commands share."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Annotated

import platformdirs
import typer

from turtleking.cli.failure import Failure

if TYPE_CHECKING:
    from turtleking.sql.store import SqlStore

Database = Annotated[
    str | None,
    typer.Option(
        envvar="TURTLEKING_DATABASE",
        metavar="URL",
        help="sqlite:///FILE or postgresql://... The default is a file in your data folder.",
    ),
]


def database_url(given: str | None) -> str:
    if given is not None:
        return given
    folder = platformdirs.user_data_path("turtleking", appauthor=False, ensure_exists=True)
    return f"sqlite:///{folder / 'games.db'}"


@contextmanager
def opened(given: str | None) -> Iterator["SqlStore"]:
    from turtleking.sql.engines import BadDatabase
    from turtleking.sql.store import open_store

    try:
        store = open_store(database_url(given))
    except BadDatabase as error:
        raise Failure(error) from None
    with closing(store):
        yield store
