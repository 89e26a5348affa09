"""The last release, to measure beside today's code. A machine's speed drifts, and a ratio holds."""

import subprocess
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

RELEASE = "d14d25d"


@cache
def released_command():
    """Its `turtleking`. The first call installs it, from this repository's history."""
    folder = user_cache_path("turtleking") / f"release-{RELEASE}"
    if not folder.exists():
        folder.mkdir(parents=True)
        git = ["git", "-C", Path(__file__).parents[1], "archive", RELEASE]
        files = subprocess.run(git, stdout=subprocess.PIPE, check=True).stdout
        subprocess.run(["tar", "-x", "-C", folder], input=files, check=True)
    subprocess.run([folder / "scripts/install"], check=True)
    return str(folder / ".venv/bin/turtleking")
