"""Python's standard library, cut down to what the phone's code can come to import."""

import re
from collections.abc import Iterator, Mapping
from zipfile import ZipFile

from turtleking.bundle.comments import without_comments
from turtleking.screens.assets import PACKAGE

ADDRESS = "vendor/pyodide/python_stdlib.zip"

# No import statement leads to these: C code or JavaScript imports them, or a codec's name does.
_ALWAYS = ("_pyodide", "pyodide", "encodings", "site", "zipimport", "_strptime", "_pylong")
# Libraries import these only in functions that a phone never calls, or in case a part in C is
# missing. Such a module is still kept if the app imports it, or another does unconditionally.
_UNUSED = (
    *("_pyrepl", "argparse", "doctest", "getopt", "optparse", "pdb", "pydoc", "unittest"),
    *("concurrent.futures.interpreter", "concurrent.futures.process", "multiprocessing"),
    *("email", "ftplib", "http", "ssl", "urllib.request"),
    *("ctypes", "importlib.metadata", "plistlib", "tarfile"),
    *("_pydatetime", "_pydecimal", "_pyio"),
    *("charset_normalizer.cli", "defusedxml.xmlrpc", "defusedxml.sax", "defusedxml.expatreader"),
    *("defusedxml.minidom", "defusedxml.pulldom", "defusedxml.expatbuilder"),
)

_IMPORT = re.compile(r"(?m)^( *)(?:from +([\w.]+) +)?import +(\([^)]*\)|(?:.*\\\n)*.*)")
_NAME = re.compile(r"#.*|([\w.*]+)(?: +as +\w+)?")


def needed_by(code: Mapping[str, bytes]) -> dict[str, bytes]:
    """The files that this code imports, however late and however indirectly. Both are by path."""
    with ZipFile(PACKAGE / ADDRESS) as archive:
        library = {_module(path): path for path in archive.namelist() if path.endswith(".py")}
        wanted = [module for module in library if _is_within(module, _ALWAYS)]
        for path in code:
            if path.endswith(".py") and not _is_within(_module(path), _UNUSED):
                wanted += _imports(path, code[path].decode())
        kept: dict[str, bytes] = {}
        while wanted:
            module = wanted.pop()
            if module in library and (path := library[module]) not in kept:
                source = without_comments(archive.read(path).decode())
                kept[path] = source.encode()
                wanted += _imports(path, source)
    return kept | {"sitecustomize.py": (PACKAGE / "bundle/sitecustomize.py").read_bytes()}


def _module(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _is_within(module: str, packages: tuple[str, ...]) -> bool:
    return any(f"{module}.".startswith(f"{package}.") for package in packages)


def _imports(path: str, source: str) -> Iterator[str]:
    """Every name that may be a module, with the packages that it lies in."""
    for indent, origin, names in _IMPORT.findall(source):
        dots = len(origin) - len(origin.lstrip("."))
        package = path.split("/")[:-dots] if dots else []
        for name in filter(None, _NAME.findall(names)):
            parts = [*package, *filter(None, f"{origin}.{name}".split("."))]
            is_optional = indent and not path.startswith("turtleking/")
            if not (is_optional and _is_within(".".join(parts), _UNUSED)):
                yield from (".".join(parts[: end + 1]) for end in range(len(parts)))
