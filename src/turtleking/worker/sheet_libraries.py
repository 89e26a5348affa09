"""The libraries that only sheet files need. They come after the rest of the engine, if at all."""

import sys
from importlib.abc import MetaPathFinder
from pathlib import Path
from typing import Any

from turtleking.rules.errors import translatable
from turtleking.screens.assets import SHEET_LIBRARIES
from turtleking.screens.errors import NeedsServer

_ARCHIVE = Path("/lib/sheet-libraries.zip")


class NotFetched(NeedsServer, ImportError):
    text = translatable(
        "This phone has not yet fetched the part of the app that reads and writes spreadsheets. "
        "Try again when it has a connection."
    )


class _Refusing(MetaPathFinder):
    """It is asked last, so only for what no other finder has."""

    def find_spec(self, name: str, *_: object) -> None:
        if name in SHEET_LIBRARIES:
            raise NotFetched


def refuse_until_added() -> None:
    sys.meta_path.append(_Refusing())


def add(archive: Any) -> None:
    """From an ArrayBuffer. They stay zipped, and are compiled when they are first imported."""
    _ARCHIVE.write_bytes(archive.to_bytes())
    sys.path.append(str(_ARCHIVE))
