"""How scripts, styles and the engine travel."""

import json
import re
from base64 import b64encode
from hashlib import sha256

import pytest

from turtleking.bundle.release import assets_path
from turtleking.screens.assets import PACKAGE

BROWSER = {"Accept-Encoding": "gzip, deflate, br, zstd"}


@pytest.mark.parametrize("name", ["client/main.js", "vendor/pyodide/pyodide.mjs"])
@pytest.mark.parametrize(
    ("accepted", "encoding"),
    [
        ("gzip, deflate, br, zstd", "br"),
        ("gzip, deflate", "gzip"),
        ("br;q=0, GZIP; q=0.5", "gzip"),
        ("identity", None),
    ],
)
def test_a_script_comes_as_written_in_the_best_encoding(server, name, accepted, encoding):
    answer = server.http.get(f"{assets_path()}/{name}", headers={"Accept-Encoding": accepted})
    assert answer.content == (PACKAGE / name).read_bytes()
    assert answer.headers.get("content-encoding") == encoding
    assert answer.headers["content-type"].startswith("text/javascript")
    assert "Accept-Encoding" in answer.headers["vary"]
    assert "immutable" in answer.headers["cache-control"]


@pytest.mark.parametrize("name", ["", "client", "server/app.py", "client/%2e%2e/server/app.py"])
def test_nothing_else_of_the_package_is_served(server, name):
    assert server.http.get(f"{assets_path()}/{name}").status_code == 404


def test_what_a_first_game_needs_is_whole_and_under_four_and_a_half_megabytes(server):
    worker = server.http.get("/service-worker.js", headers=BROWSER)
    named = dict(re.findall(r"(?m)^const (FILES|LATER) = (.*);$", worker.text))
    size = worker.num_bytes_downloaded
    for file in json.loads(named["FILES"]):
        answer = server.http.get(f"/{file['url']}", headers=BROWSER)
        assert file["integrity"] == f"sha256-{b64encode(sha256(answer.content).digest()).decode()}"
        if file["url"] != json.loads(named["LATER"]):
            size += answer.num_bytes_downloaded
    assert size < 4_500_000
