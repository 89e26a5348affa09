"""Two people have the same form open. What the first saves outlasts the second's saving."""

from datetime import date

import pytest

from tests.forms import Form
from tests.stored_games import HOST, Visitor, get, row_of, run, seated, words
from tests.stories import told
from turtleking import rules
from turtleking.screens.club.results.form import total_field


class Open:
    """A form that has been opened, and is saved later."""

    def __init__(self, visitor, path):
        self.visitor, self.path = visitor, path

    async def open(self):
        self.form = Form(await self.visitor.get(self.path))
        return self

    async def save(self, **edits):
        page = await self.visitor.post(self.path, **self.form.fields | edits)
        self.form = Form(page)
        return page


async def both(visitor, path):
    return [await Open(visitor, path).open() for _ in range(2)]


TOTALS = {total_field("Anna"): 6, total_field("Bo"): 3}


@pytest.mark.parametrize(
    ("edit", "field", "value"),
    [
        ({"king": "Bo"}, "king", "Bo"),
        ({"name": ["Anna", "Bo", "Carl"]}, "players", ("Anna", "Bo", "Carl")),
        (TOTALS, "totals", (6, 3)),
    ],
)
async def test_saving_a_results_date_leaves_anothers_correction(family, db, edit, field, value):
    game_id = await family.enter("Anna Bo")
    first, second = await both(family.phone("member"), f"/g/{game_id}/result")
    await first.save(**edit)
    await second.save(date="2026-10-18")
    label = await row_of(db, game_id)
    assert (getattr(label.result, field), label.date) == (value, date(2026, 10, 18))


async def test_saving_a_games_date_leaves_anothers_note_and_group(db):
    stored = await seated(db)
    await Visitor(db).post(f"/g/{stored.id}/label", note="Regn\nog blæst")
    first, second = await both(Visitor(db), f"/g/{stored.id}/label")
    await first.save(note="Sol", group="Skagen")
    await second.save(date="2026-10-18")
    label = await row_of(db, stored.id)
    assert (label.note, label.group, label.date) == ("Sol", "Skagen", date(2026, 10, 18))


async def test_a_note_that_both_have_written_is_shown_before_it_is_replaced(db):
    stored = await seated(db)
    first, second = await both(Visitor(db), f"/g/{stored.id}/label")
    await first.save(note="Sol", group="Skagen")
    refused = await second.save(note="Regn")
    assert (refused.status, "changed this to “Sol”" in words(refused)) == (409, True)
    assert (await row_of(db, stored.id)).note == "Sol"
    await second.save()
    label = await row_of(db, stored.id)
    assert (label.note, label.group) == ("Regn", "Skagen")


async def test_a_note_can_still_be_emptied(db):
    stored = await seated(db)
    await Visitor(db).post(f"/g/{stored.id}/label", note="Sol")
    await (await Open(Visitor(db), f"/g/{stored.id}/label").open()).save(note="")
    assert (await row_of(db, stored.id)).note == ""


async def test_a_clubs_name_outlasts_a_change_of_its_seasons(family, db):
    first, second = await both(family.phone("member"), f"/c/{family.id}/settings")
    await first.save(club_name="Skagen")
    await second.save(season_months=3)
    club = (await family.history()).club
    assert (club.name, club.season_months) == ("Skagen", 3)


async def test_house_rules_that_are_saved_again_leave_the_other_keepers(db):
    stored = await seated(db)
    first, second = await both(Visitor(db), f"/g/{stored.id}/house-rules")
    await first.save(limit=4)
    assert (await second.save(ace="low")).status == 409
    await second.save()
    agreed = (await get(db, stored.id)).game.sheet.rules
    assert (agreed.limit, agreed.ace) == (4, "low")


async def test_a_correction_that_is_saved_again_leaves_the_other_keepers(db):
    stored = await run(db, await seated(db), rules.RecordDeal(1, "turtle"))
    first, second = await both(Visitor(db), f"/g/{stored.id}/deals/1")
    await first.save(type="correct_deal", player=2)
    assert (await second.save(type="correct_deal", outcome="showdown")).status == 409
    await second.save(type="correct_deal")
    assert told((await get(db, stored.id)).game) == "Bo:showdown"


async def test_the_pace_outlasts_another_change_to_the_play_mode(db):
    stored = await seated(db)
    first, second = await both(Visitor(db), f"/g/{stored.id}/way")
    await first.save(app_pours=True, pace="slow")
    await second.save(app_deals=True)
    way = (await get(db, stored.id)).row.mode
    assert (way.app_deals, way.app_pours, way.pace) == (True, True, "slow")


async def test_a_lobbys_limit_outlasts_a_change_of_its_pace(party):
    await party.open()
    first, second = await both(party.phone("Anna"), f"/g/{party.id}/lobby")
    await first.save(limit=4)
    await second.save(pace="slow")
    lobby = await party.stored()
    assert (lobby.table.rules.limit, lobby.table.mode.pace) == (4, "slow")


@pytest.mark.parametrize(("typed", "start"), [({}, 2), ({"start": 1}, 1)])
async def test_a_latecomers_total_is_todays_highest_unless_it_was_typed(db, typed, start):
    stored = await seated(db)
    players = await Open(Visitor(db), f"/g/{stored.id}/players").open()
    await run(db, stored, rules.RecordDeal(1, "showdown"), key=HOST)
    assert (await players.save(name="Dea", do="add", **typed)).status == 409
    await players.save(do="add")
    assert (await get(db, stored.id)).game.player("Dea").total == start
