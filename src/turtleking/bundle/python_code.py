"""The Python that the phone runs: the product's own packages, and the libraries that they use."""

from collections.abc import Iterator, Mapping
from importlib.metadata import distribution
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

_OWN = (
    *("rules", "people", "formats", "store", "access", "games", "clubs", "tables"),
    *("migrations", "imports", "sync", "screens", "worker"),
)
LIBRARIES = ("cachetools", "jinja2", "markupsafe")
# These stay zipped on the phone until a sheet file or a rating needs them.
ZIPPED_LIBRARIES = ("openpyxl", "et_xmlfile", "defusedxml", "charset_normalizer", "openskill")


def own_sources() -> dict[str, bytes]:
    return {"turtleking/__init__.py": b""} | _sources(*(f"turtleking.{name}" for name in _OWN))


def app_zip() -> bytes:
    return zipped(own_sources())


def libraries_zip() -> bytes:
    """Apart from the app, because most updates leave the libraries as they are."""
    on_demand = zipped(_sources(*ZIPPED_LIBRARIES))
    return zipped(_sources(*LIBRARIES) | {"on-demand.zip": on_demand})


def licences() -> Iterator[tuple[str, bytes]]:
    for library in (*LIBRARIES, *ZIPPED_LIBRARIES):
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


def zipped(files: Mapping[str, bytes]) -> bytes:
    """Without dates, so that the same code gives the same release."""
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name], ZIP_DEFLATED, 9)
    return packed.getvalue()
