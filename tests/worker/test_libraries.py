"""The engine's Python has fewer codecs and modules, and gets the libraries for sheet files late."""

import pytest

from tests.worker.engine import answer_in_the_engine
from turtleking.bundle.python_code import LIBRARIES
from turtleking.screens.assets import SHEET_LIBRARIES

SHEET_FILES = """
from datetime import date
from turtleking.formats.sheets import Answers, read_grids, read_sheets, write_csv, write_xlsx

def read(raw):
    return read_sheets(read_grids(raw), Answers(), date(2026, 12, 24)).readings[0].game

games = [read("Søren;Åse\\n;2".encode(each)) for each in ("cp1252", "utf-16", "utf-8-sig")]
games += [read(write(games[0].sheet, None, None, "da")) for write in (write_csv, write_xlsx)]
answer = [repr(game) for game in games]
"""
RATINGS = """
from turtleking.clubs.ratings import rate

skills = {}
for places in [[1, 2, 3, 4], [2, 1, 3, 3], [4, 1, 2, 3]] * 100:
    rate(skills, dict(enumerate(places)))
answer = [estimate for estimate, _ in skills.values()]
"""
CACHE = """
from cachetools import LRUCache

cache = LRUCache(2)
cache.update(Anna=1, Bo=2, Carl=3)
answer = sorted(cache)
"""


async def test_sheet_files_are_read_and_written_in_the_browser(pocket_site):
    games = await answer_in_the_engine(pocket_site, SHEET_FILES)
    assert games == ["<Game after deal 1: Søren 0, Åse 2>"] * 5


async def test_the_engine_rates_as_a_server_does(pocket_site):
    on_a_server = {}
    exec(RATINGS, on_a_server)
    in_the_engine = await answer_in_the_engine(pocket_site, RATINGS)
    assert in_the_engine == pytest.approx(on_a_server["answer"], abs=1e-9)


async def test_the_engine_has_cachetools(pocket_site):
    assert await answer_in_the_engine(pocket_site, CACHE) == ["Bo", "Carl"]


async def test_the_engine_starts_without_the_sheet_libraries(pocket_site):
    imported = await answer_in_the_engine(pocket_site, "import sys; answer = list(sys.modules)")
    assert set(SHEET_LIBRARIES).isdisjoint(imported)


def test_the_site_has_the_licence_of_each_library(pocket_site):
    licensed = {file.name.partition("-")[0] for file in (pocket_site / "licences").iterdir()}
    assert licensed >= {*LIBRARIES, *SHEET_LIBRARIES}
