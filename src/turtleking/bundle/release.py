"""A release is named after its content, so that a browser may keep its files for good."""

from functools import cache
from hashlib import sha256
from importlib.metadata import version

from turtleking.bundle.python_code import LIBRARIES, own_sources
from turtleking.screens.assets import (
    ALL_STYLES,
    FIRST_STYLES,
    FOR_PAGES,
    PACKAGE,
    SHEET_LIBRARIES,
    static_files,
    stylesheet,
)


@cache
def release() -> str:
    """From the sources, so that a server knows it without building the engine."""
    files = [
        *static_files(*FOR_PAGES, "vendor/idb").values(),
        PACKAGE / "vendor/pyodide/pyodide.mjs",  # It holds Pyodide's version.
        *sorted((PACKAGE / "bundle").glob("*.py")),
        *sorted((PACKAGE / "bundle/templates").iterdir()),
    ]
    hashed = sha256(" ".join(map(version, (*LIBRARIES, *SHEET_LIBRARIES))).encode())
    styles = map(stylesheet, (ALL_STYLES, FIRST_STYLES))
    for content in (*(file.read_bytes() for file in files), *styles, *own_sources().values()):
        hashed.update(content)
    return hashed.hexdigest()[:12]


def assets_path() -> str:
    return f"/assets/{release()}"
