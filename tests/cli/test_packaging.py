import shutil
import subprocess
from pathlib import Path

import pytest

from tests.servers import Server

ROOT = Path(__file__).parents[2]


def run(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_runs_outside_the_checkout(tmp_path, source):
    uv, copy, venv = ROOT / ".tools/bin/uv", tmp_path / "copy", tmp_path / "venv"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "*.mo", "__pycache__"))
    shutil.copy(ROOT / ".gitignore", copy)
    if source == "wheel":
        run(uv, "build", "--out-dir", tmp_path, copy)
        (wanted,) = tmp_path.glob("*.whl")
    else:
        for step in ("init", "add .", "-c user.name=test -c user.email=test commit -m copy"):
            run("git", *step.split(), cwd=copy)
        wanted = f"git+{copy.as_uri()}"
    run(uv, "venv", "--python", ROOT / ".venv/bin/python", venv)
    run(uv, "pip", "install", "--python", venv, "-c", ROOT / "requirements/run.txt", wanted)
    shutil.rmtree(copy)

    with Server(tmp_path / "games.db", command=[venv / "bin/turtleking"]) as server:
        page = server.http.get(f"/g/{server.new_game().id}", headers={"Accept-Language": "da"})
        assert "Klar til første giv" in page.text
    run(venv / "bin/turtleking", "pocket", tmp_path / "site")
    assert list((tmp_path / "site").glob("*/pocket/icon-512.png"))
