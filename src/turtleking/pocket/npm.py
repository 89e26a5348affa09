"""Fetches a pinned npm package, without Node."""

import os
import re
import tarfile
from base64 import b64encode
from hashlib import sha512
from http.client import HTTPException
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from urllib.request import urlopen

import platformdirs

from turtleking.pocket.errors import CannotBuild

_DEFAULT_REGISTRY = "https://registry.npmjs.org"
_LARGEST = 50_000_000


class Package(NamedTuple):
    name: str
    version: str
    sha512: str
    files: tuple[str, ...]


def files_of(package: Package) -> dict[str, bytes]:
    with tarfile.open(fileobj=BytesIO(_tarball(package))) as archive:
        found = {name: archive.extractfile(f"package/{name}") for name in package.files}
        return {name: file.read() for name, file in found.items() if file}


def registry() -> str:
    """As npm would choose it: the environment, then this folder's .npmrc, then the user's."""
    settings = {name.lower(): value for name, value in os.environ.items()}
    if configured := settings.get("npm_config_registry"):
        return configured
    users = Path(settings.get("npm_config_userconfig") or Path.home() / ".npmrc")
    for file in filter(Path.is_file, (Path(".npmrc"), users)):
        text = file.read_text("utf-8-sig", errors="replace")
        if found := re.findall(r"""(?m)^\s*registry\s*=\s*["']?([^\s"']+)""", text):
            return os.path.expandvars(str(found[-1]))
    return _DEFAULT_REGISTRY


def _tarball(package: Package) -> bytes:
    filename = f"{package.name}-{package.version}.tgz"
    folder = os.environ.get("TURTLEKING_CACHE") or platformdirs.user_cache_dir("turtleking")
    cached = Path(folder, filename)
    if cached.is_file() and _is_intact(kept := cached.read_bytes(), package):
        return kept
    try:
        with urlopen(f"{registry().rstrip('/')}/{package.name}/-/{filename}", timeout=60) as answer:
            tarball: bytes = answer.read(_LARGEST)
    except (OSError, HTTPException, ValueError) as error:
        # Other errors quote the registry's address, which may hold a password.
        cause = error if isinstance(error, OSError) else "its address or answer is not valid"
        raise CannotBuild(f"Could not fetch {filename} from the npm registry: {cause}") from None
    if not _is_intact(tarball, package):
        raise CannotBuild(f"The download of {filename} does not match its pinned hash.")
    cached.parent.mkdir(parents=True, exist_ok=True)
    cached.write_bytes(tarball)
    return tarball


def _is_intact(tarball: bytes, package: Package) -> bool:
    return b64encode(sha512(tarball).digest()).decode() == package.sha512
