"""Builds the engine, and the static site around it. Each release has a folder of its own."""

import json
import re
from base64 import b64encode
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from pathlib import Path

from turtleking.bundle import folder, python_code
from turtleking.bundle.release import release
from turtleking.screens.assets import ALL_STYLES, FOR_PAGES, PACKAGE, static_files, stylesheet
from turtleking.screens.language import LANGUAGES
from turtleking.screens.render import environment, render
from turtleking.screens.request import Site
from turtleking.screens.routes import ROUTES, path_pattern

SERVICE_WORKER, MANIFEST = "service-worker.js", "manifest.json"
_HERE = Path(__file__).parent
_PYODIDE_LOCK = "vendor/pyodide/pyodide-lock.json"  # It lists packages that are not shipped.


def build(destination: Path) -> None:
    """Writes the static site."""
    folder.check(destination)
    site = Site(root="#", assets=f"release-{release()}", pocket=True, on_phone=True)
    licences = {f"licences/{name}": text for name, text in _licences()}
    files = licences | engine_files(site) | {"index.html": _index(site).encode()}
    folder.write(destination, site.assets, files)


def engine_files(site: Site) -> dict[str, bytes]:
    """By address within the site: all that a phone keeps, and last the script that keeps it."""
    assets = site.assets.removeprefix("/")
    files = {f"{assets}/{name}": content for name, content in sorted(_release_files(site).items())}
    files[MANIFEST] = manifest(site)
    listed = [
        {"url": name, "size": len(content), "integrity": _integrity(content)}
        for name, content in files.items()
    ]
    constants = {
        "RELEASE": assets,
        "FILES": listed,
        "LATER": f"{assets}/{python_code.SHEET_LIBRARIES_ZIP}",
        "INDEX": _index(site),
        "HAS_SERVER": not site.pocket,
        "SERVER_ONLY": _server_only_paths(),
    }
    worker = "".join(f"const {name} = {json.dumps(value)};\n" for name, value in constants.items())
    source = (PACKAGE / "worker" / SERVICE_WORKER).read_bytes()
    return files | {SERVICE_WORKER: worker.encode() + source}


@cache
def manifest(site: Site) -> bytes:
    """What lets the app be added to a home screen."""
    return _fill(MANIFEST, release=site.assets.removeprefix("/")).encode()


def _server_only_paths() -> str:
    paths = (path_pattern(route.path).pattern for route in ROUTES if route.needs_server)
    return "^({})$".format("|".join(re.sub(r"\?P<\w+>", "", path) for path in paths))


def _index(site: Site) -> str:
    """The page that the app starts from when no server has drawn one."""

    def in_each_language(template: str) -> dict[str, str]:
        return {language: render(template, language, {"site": site}) for language in LANGUAGES}

    loading, shells = map(in_each_language, ("home/offline/loading.html", "frame/shell.html"))
    return _fill("index.html", site=site, loading=loading, shells=shells)


def _release_files(site: Site) -> dict[str, bytes]:
    files = {name: file.read_bytes() for name, file in static_files(*FOR_PAGES, "vendor").items()}
    files[ALL_STYLES] = stylesheet(ALL_STYLES)
    files[_PYODIDE_LOCK] = json.dumps(json.loads(files[_PYODIDE_LOCK]) | {"packages": {}}).encode()
    # A static host sends a zip as it is. A server compresses it whole, which makes it smaller.
    return files | python_code.archives(deflated=site.pocket)


def _licences() -> Iterator[tuple[str, bytes]]:
    yield from python_code.licences()
    for file in sorted(PACKAGE.glob("vendor/*/LICENSE")):
        yield f"{file.parent.name}-LICENSE", file.read_bytes()
    yield "NOTICES.md", (PACKAGE / "vendor/NOTICES.md").read_bytes()


def _fill(template: str, **context: object) -> str:
    source = (_HERE / "templates" / template).read_text("utf-8")
    return environment("en").from_string(source).render(context)


def _integrity(content: bytes) -> str:
    return f"sha256-{b64encode(sha256(content).digest()).decode()}"
