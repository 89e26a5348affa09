"""Writes a site into a folder, and replaces only what it wrote itself."""

import re
import shutil
from collections.abc import Mapping
from pathlib import Path

from turtleking.rules import Refusal

_MARK = ".turtleking-pocket"
_RELEASE = re.compile(r"release-[0-9a-f]{12}")


def check(folder: Path) -> None:
    is_free = not folder.exists() or (folder.is_dir() and not any(folder.iterdir()))
    if not is_free and not (folder / _MARK).is_file():
        raise Refusal(f"{folder} holds something that this command did not write.")


def write(folder: Path, release: str, files: Mapping[str, bytes]) -> None:
    """The files are written in order, so what points to a release should come after it."""
    mark = b"Written by `turtleking pocket`, which may write here again.\n"
    for name, content in {_MARK: mark, **files}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    for old in folder.iterdir():
        if _RELEASE.fullmatch(old.name) and old.name != release:
            shutil.rmtree(old)
