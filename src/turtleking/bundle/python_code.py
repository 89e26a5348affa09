"""The Python that the phone runs: the product's own packages, and the libraries that they use."""

from collections.abc import Iterator, Mapping
from importlib.metadata import distribution
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from turtleking.bundle import standard_library
from turtleking.bundle.comments import without_comments
from turtleking.screens.assets import SHEET_LIBRARIES

_OWN = (
    *("rules", "people", "formats", "store", "access", "games", "clubs", "tables"),
    *("tournaments", "migrations", "imports", "sync", "screens", "worker"),
)
LIBRARIES = ("cachetools", "jinja2", "markupsafe", "openskill")
SHEET_LIBRARIES_ZIP = "sheet-libraries.zip"


def own_sources() -> dict[str, bytes]:
    return {"turtleking/__init__.py": b""} | _sources(*(f"turtleking.{name}" for name in _OWN))


def archives(deflated: bool) -> dict[str, bytes]:
    """By address. The app has one to itself, because most updates leave the others as they are."""
    sources = own_sources(), _sources(*LIBRARIES), _sources(*SHEET_LIBRARIES)
    app, libraries, for_sheets = map(_shortened, sources)
    contents = {
        "app.zip": app,
        "libraries.zip": libraries,
        SHEET_LIBRARIES_ZIP: for_sheets,
        standard_library.ADDRESS: standard_library.needed_by(app | libraries | for_sheets),
    }
    return {address: _zipped(files, deflated) for address, files in contents.items()}


def licences() -> Iterator[tuple[str, bytes]]:
    for library in (*LIBRARIES, *SHEET_LIBRARIES):
        for file in distribution(library).files or ():
            if file.name.upper().startswith("LICEN"):
                yield f"{library}-{file.name}", file.read_binary()


def _sources(*packages: str) -> dict[str, bytes]:
    files = {}
    for package in packages:
        spec = find_spec(package)
        assert spec is not None
        folder = Path(str(spec.origin)).parent
        for file in sorted(folder.rglob("*")):
            if file.suffix in (".py", ".html", ".mo"):
                inside = file.relative_to(folder).as_posix()
                files[f"{package.replace('.', '/')}/{inside}"] = file.read_bytes()
    return files


def _shortened(files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {
        path: without_comments(content.decode()).encode() if path.endswith(".py") else content
        for path, content in files.items()
    }


def _zipped(files: Mapping[str, bytes], deflated: bool) -> bytes:
    """Without dates, so that the same code gives the same release."""
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for name in sorted(files):
            archive.writestr(
                ZipInfo(name), files[name], ZIP_DEFLATED if deflated else ZIP_STORED, 9
            )
    return packed.getvalue()
