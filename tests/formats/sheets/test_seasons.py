"""A random season, written in any shape, is read back the same or with a doubt."""

from random import Random

import pytest

from tests.ledgers import SHAPES, Season
from tests.sheet_files import found_in
from turtleking.formats.sheets import Grid

SEASONS = 40
shapes = pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: shape.__name__)


def of_sheet(sheet, kept):
    players = {
        "deals": lambda x: (x.total, x.status),
        "totals": lambda x: x.total,
        "places": lambda x: x.place,
        None: lambda x: None,
    }[kept]
    deals = [(sheet.player(deal.player).name, deal.sips) for deal in sheet.deals]
    king = sheet.king and sheet.king.name
    return king, {x.name: players(x) for x in sheet.players}, deals if kept == "deals" else None


def of_reading(reading):
    if result := reading.result:
        kept = result.totals or result.order or [None] * len(result.players)
        return result.king, dict(zip(result.players, kept, strict=True)), None
    return of_sheet(reading.game.sheet, "deals") if reading.game else str(reading.fault)


def grid_of(rows):
    return Grid("", tuple(tuple(map(str, row)) for row in rows))


@shapes
def test_a_dated_season_is_read_back_the_same(shape):
    for seed in range(SEASONS):
        season = Season(Random(seed))
        found = found_in([grid_of(shape(season))])
        written = [(x.date, of_sheet(x.sheet, SHAPES[shape])) for x in season.nights]
        if [(x.date, of_reading(x)) for x in found.readings] != written:
            choices = [games for x in found.questions for games in x.choices.values()]
            assert any(len(games) == len(written) for games in choices), seed


@shapes
def test_without_its_dates_and_limit_it_is_the_same_or_has_a_doubt(shape):
    for seed in range(SEASONS):
        season = Season(Random(seed))
        season.form = ""
        rows = [row for row in shape(season) if not str(row[:1]).startswith(("['Limit", "['Græ"))]
        found = found_in([grid_of(rows)])
        is_noticed = found.doubts[0] or not all(x.king for x in found.readings)
        written = [of_sheet(night.sheet, SHAPES[shape]) for night in season.nights]
        assert is_noticed or list(map(of_reading, found.readings)) in (written, []), seed
