"""Writes the file that a command is asked for."""

import os
import tempfile
from collections.abc import Iterable
from pathlib import Path

from turtleking.rules import Refusal


def write_new(file: Path, parts: Iterable[bytes]) -> None:
    """The file appears whole or not at all, for its owner only, and never replaces another."""
    taken = Refusal(f"{file} is already there. Choose a new name.")
    if file.exists():
        raise taken
    if not file.parent.is_dir():
        raise Refusal(f"There is no folder {file.parent}.")
    descriptor, draft = tempfile.mkstemp(".part", dir=file.parent)
    try:
        with os.fdopen(descriptor, "wb") as stream:
            stream.writelines(parts)
            stream.flush()
            os.fsync(descriptor)
        file.touch(exist_ok=False)
        Path(draft).replace(file)
    except FileExistsError:
        raise taken from None
    finally:
        Path(draft).unlink(missing_ok=True)
