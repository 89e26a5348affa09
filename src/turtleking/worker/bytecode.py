"""Compiles Python on the phone, a file for each step. It runs before the app has been imported.

Bytecode belongs to one version of Python, and the machine that builds the site may have another.
"""

import marshal
import sys
from collections.abc import Iterator
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path
from zipfile import ZipFile

APP = Path(__file__).parents[2]
_UNCHECKED = MAGIC_NUMBER + b"\1\0\0\0" + bytes(8)


def compile_app() -> Iterator[None]:
    for file in list(APP.rglob("*.py")):
        compiled = Path(cache_from_source(str(file)))
        compiled.parent.mkdir(exist_ok=True)
        compiled.write_bytes(_bytecode(file.read_bytes(), str(file)))
        yield


def pack_app(destination: str) -> Iterator[None]:
    with ZipFile(destination, "w") as archive:
        for file in filter(Path.is_file, APP.rglob("*")):
            archive.write(file, file.relative_to(APP))
            yield


def pack_standard_library(destination: str) -> Iterator[None]:
    """All of it, with bytecode beside the modules that are in use."""
    source = next(path for path in sys.path if path.startswith("/lib") and path.endswith(".zip"))
    in_use = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    with ZipFile(source) as library, ZipFile(destination, "w") as archive:
        for name in library.namelist():
            content = library.read(name)
            archive.writestr(name, content)
            if f"{source}/{name}" in in_use:
                archive.writestr(f"{name}c", _bytecode(content, f"{source}/{name}"))
            yield


def _bytecode(source: bytes, path: str) -> bytes:
    return _UNCHECKED + marshal.dumps(compile(source, path, "exec"))
