"""The files that a browser fetches. Their addresses are their paths within the package."""

import re
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
# What a page may need. The engine needs the rest of vendor/ too.
FOR_PAGES = ("client", "screens", "worker", "vendor/idiomorph", "vendor/fredoka")
# Only sheet files need these, so a phone fetches them once it can play.
SHEET_LIBRARIES = ("openpyxl", "et_xmlfile", "defusedxml", "charset_normalizer")

# Joined, so that a first page is lighter (docs/speed.md). They lie beside fonts.css, for its links.
ALL_STYLES, FIRST_STYLES = "screens/frame/all.css", "screens/frame/first.css"
# The first styles are all but these. frame/page.html says which pages get which.
_NOT_FIRST = (
    "party/",
    "tournament/",
    "play/dealt_game/",
    "play/scenes/",
    "play/guessing/",
    "files/preview/",
)

# Not from `mimetypes`, since Windows may have other types in its registry.
_MEDIA_TYPES = {
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".woff2": "font/woff2",
    ".zip": "application/octet-stream",
}
# Without its comments and layout, the stylesheet is 3 kB lighter with gzip.
_COMMENT_OR_LAYOUT = re.compile(rb"/\*.*?\*/\s*|(?<=[{};,])\n\s*", re.DOTALL)


def static_files(*folders: str) -> dict[str, Path]:
    files = (file for folder in folders for file in sorted((PACKAGE / folder).rglob("*")))
    return {f.relative_to(PACKAGE).as_posix(): f for f in files if f.suffix in _MEDIA_TYPES}


def media_type(address: str) -> str:
    return "text/css" if address.endswith(".css") else _MEDIA_TYPES[Path(address).suffix]


@cache
def stylesheet(address: str) -> bytes:
    """The screens' styles as one. The base comes first, and then the others by name."""
    screens, left_out = PACKAGE / "screens", _NOT_FIRST if address == FIRST_STYLES else ()
    found = {file.relative_to(screens).as_posix(): file for file in screens.rglob("*.css")}
    files = (file for name, file in found.items() if not name.startswith(left_out))
    in_order = sorted(files, key=lambda file: (file.name != "base.css", file.name))
    return _COMMENT_OR_LAYOUT.sub(b"", b"".join(file.read_bytes() for file in in_order))
