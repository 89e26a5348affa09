"""`turtleking pocket`"""

from pathlib import Path
from typing import Annotated

from typer import Argument


def pocket(
    folder: Annotated[
        Path, Argument(metavar="DIR", help="New, empty, or written by this command.")
    ],
) -> None:
    """Write the app as a static site that needs no server."""
    from turtleking.bundle.build import build

    build(folder)
    print(f"Wrote the site to {folder}. Put it on any static HTTPS host.")
