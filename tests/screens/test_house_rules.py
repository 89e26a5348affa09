"""Whatever is in the table of house rules reaches the form, the sheet files and the API."""

import re

import pytest

from tests.sheet_files import readings
from tests.stored_games import Visitor, get, seated, words
from turtleking.formats.codec import dump
from turtleking.formats.sheet_json import sheet_fields
from turtleking.rules.house_rules import HOUSE_RULES
from turtleking.server import bodies

CHANGED = {name: rule.choices[-1] if rule.choices else "saft" for name, rule in HOUSE_RULES.items()}


@pytest.mark.parametrize("language", ["en", "da"])
@pytest.mark.parametrize(("name", "value"), CHANGED.items())
async def test_a_rule_is_offered_saved_told_and_exported(db, name, value, language):
    stored, keeper = await seated(db), Visitor(db, language=language)
    form = await keeper.get(f"/g/{stored.id}/house-rules")
    assert re.search(f'<input [^>]*name="{name}"', form.body)

    change = {"type": "change_rules", "version": 1, name: value}
    page = await keeper.post(f"/g/{stored.id}/house-rules", **change)
    game = (await get(db, stored.id)).game
    assert getattr(game.sheet.rules, name) == value != HOUSE_RULES[name].default
    assert re.search(r"(House rules changed|Husregler\w* ændret): \w", words(page))

    (reading,) = readings((await keeper.get(f"/g/{stored.id}/sheet.csv")).body)
    assert reading.game.sheet.rules == game.sheet.rules
    assert (
        dump(sheet_fields(game.sheet, 2))["rules"].keys()
        == bodies.HouseRules.model_fields.keys()
        == set(CHANGED)
    )
