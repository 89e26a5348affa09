"""`turtleking dump` and `turtleking restore`"""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument

from turtleking.cli.database import Database, database_url, opened
from turtleking.cli.files import write_new
from turtleking.rules import Refusal

_STREAM = Path("-")


def dump(
    file: Annotated[Path, Argument(metavar="FILE", help="A new file, or - for standard output.")],
    database: Database = None,
) -> None:
    """Back up every game with its links and rights. It is safe while the server runs."""
    from turtleking.sql.backup import all_rows
    from turtleking.sql.backup_file import to_lines

    url = database_url(database)
    # Opening a mistyped file would make it, and give an empty backup.
    if url.startswith("sqlite:///") and not Path(url.removeprefix("sqlite:///")).exists():
        raise Refusal(f"There is no database at {url}.")
    with opened(url) as store:
        lines = (f"{line}\n" for line in to_lines(all_rows(store.engine)))
        if file == _STREAM:
            sys.stdout.writelines(lines)
            sys.stdout.flush()
        else:
            write_new(file, map(str.encode, lines))
            print(f"Wrote the backup to {file}. Keep it private: it opens every game.")


def restore(
    file: Annotated[Path, Argument(metavar="FILE", help="A backup, or - for standard input.")],
    database: Database = None,
) -> None:
    """Fill an empty database from a backup that `dump` wrote."""
    from turtleking.sql import backup
    from turtleking.sql.backup_file import read_rows

    source = sys.stdin.fileno() if file == _STREAM else file
    with open(source, "rb") as stream, opened(database) as store:  # noqa: PTH123
        try:
            backup.restore(store.engine, read_rows(stream))
        except Refusal as error:
            raise Refusal(f"{error} Nothing was restored.") from None
    print("Restored the backup.")
