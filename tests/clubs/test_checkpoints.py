"""The kept totals equal a recount, whatever happens to a club. `history_of` compares the two."""

from contextlib import closing, suppress
from datetime import date
from random import Random

import pytest

from tests import histories
from tests.family import Family
from tests.stored_games import get, run
from turtleking import rules
from turtleking.clubs import checkpoints, clubs, history
from turtleking.clubs.totals import ALL_TIME, Period, Totals
from turtleking.games import results
from turtleking.games.erasing import erase_some_that_are_due
from turtleking.games.filing import KEPT_SECONDS
from turtleking.rules.game_result import game_result
from turtleking.sql.store import open_store
from turtleking.store import Change, Checkpoint, Club, Database
from turtleking.store.club_versions import version_of
from turtleking.store.errors import StorageFull
from turtleking.store.keys import key_of, new_id
from turtleking.store.records.origin import own_id

# The two Sørens never meet, so that they can be counted as one.
TABLES = ("Anna Bo Søren", "Bo Soeren Carl", "Carl Anna", "Soeren Anna", "Dea Bo Anna Carl")
DAYS = ("2025-12-31", "2026-01-01", "2026-03-01", "2026-03-02", "2026-10-17")
PERIODS = (
    ALL_TIME,
    Period(date(2026, 1, 1), date(2026, 12, 31)),
    Period(last=date(2026, 3, 1)),
    Period(date(2026, 1, 1), date(2026, 3, 1)),
    Period(group=frozenset({"Easter"})),
)
OWNER = key_of("owner")


@pytest.fixture(autouse=True)
def many_checkpoints(monkeypatch):
    monkeypatch.setattr(checkpoints, "FAR", 7)
    monkeypatch.setattr(checkpoints, "NEAR", (3, 1))
    monkeypatch.setattr(checkpoints, "FEWEST_GAMES", 1)


class Happenings:
    """Each is tried on some game. Many are refused, which is no matter."""

    def __init__(self, family, chance):
        self.family, self.chance, self.pick, self.ids = family, chance, chance.choice, []

    def names(self):
        names = self.pick(TABLES).split()
        return " ".join(self.chance.sample(names, len(names)))

    async def post(self, path, **form):
        return await self.family.post("owner", path, **form)

    async def play(self):
        start = self.pick((self.family.play, self.family.play, self.family.start))
        self.ids.append(await start(self.names(), today=self.pick(DAYS)))

    async def enter(self):
        self.ids.append(await twin(self.family, new_id(), self.names(), self.pick(DAYS)))

    async def restore(self):
        twin_id = own_id(new_id(), self.pick(self.ids))
        self.ids.append(await twin(self.family, twin_id, self.names(), self.pick(DAYS)))

    async def correct(self):
        commands = (rules.Undo(), rules.Redo(), rules.EndGame(), rules.AddPlayer("Emil"))
        commands += (rules.CorrectDeal(1, 1, rules.Outcome.SHOWDOWN), rules.RenamePlayer(1, "Gro"))
        stored = await get(self.family.db, self.pick(self.ids))
        await run(self.family.db, stored, self.pick(commands), key=OWNER)

    async def finish(self):
        for game in (await self.family.history()).played:
            if not game.over:
                stored = await get(self.family.db, game.id)
                return await run(self.family.db, stored, rules.EndGame(), key=OWNER)
        return await self.play()

    async def label(self):
        group = self.pick(("", "Easter"))
        await self.post(f"/g/{self.pick(self.ids)}/label", date=self.pick(DAYS), group=group)

    async def reorder(self):
        await self.post(f"/g/{self.pick(self.ids)}/order", place=1)

    async def select(self):
        action = self.pick(("delete", "delete", "bring-back", "erase", "to_club"))
        await self.post("/select", do=action, game=self.pick(self.ids))

    async def move_back(self):
        for game_id in self.ids:
            await self.post("/c/mine/select", do="to_club", to_club=self.family.id, game=game_id)

    async def merge(self):
        roster = (await self.family.history()).roster
        if (one := roster.find("Søren")) and (other := roster.find("Soeren")):
            await self.post(f"/people/{one.id}", **{self.pick(("merge", "part")): other.id})

    async def change_seasons(self):
        months = self.pick((12, 3))
        await self.post("/settings", club_name="X", season_start="2000-01-01", season_months=months)

    async def undo(self):
        changes = await self.family.db.run(lambda tx: tx.find(Change, ("at",), 3))
        if changes:
            await self.post("/changes", change=self.pick(changes).id)

    async def import_(self):
        backup = await self.family.phone("owner").get("/backup.json")
        await self.correct()
        await self.select()
        await self.post("/files", upload=backup.body)


async def twin(family, result_id, names, day):
    async def enter(tx):
        club, result = await tx.get(Club, family.id), game_result(names.split(), names.split()[0])
        return await results.enter(tx, club, result_id, result, date=date.fromisoformat(day))

    family.clock.now += 1
    return (await family.db.run(enter, OWNER)).id


async def compare(db, periods):
    async def look(tx):
        for club in await clubs.of_user(tx):
            games = (await history.count(tx, club=club.id)).total()
            assert ((await version_of(tx, club.id)).games or 0) == games
            for period in periods:
                await histories.history_of(tx, club, period)

    await db.run(look, OWNER)


@pytest.mark.parametrize("seed", range(2))
async def test_kept_totals_equal_a_recount_whichever_process_writes(database, clock, seed):
    with closing(open_store(database)) as one, closing(open_store(database)) as other:
        chance, both = Random(seed), [Database(one, clock), Database(other, clock)]
        family = await Family(both[0], clock).found()
        happen = Happenings(family, chance)
        for _ in range(6):
            await happen.play()
            await happen.enter()
        names = "play enter restore correct correct label label reorder select select move_back"
        names += " finish finish merge change_seasons undo import_"
        for _ in range(60):
            family.db = chance.choice(both)
            with suppress(rules.Refusal):
                await getattr(happen, chance.choice(names.split()))()
            await compare(chance.choice(both), chance.sample(PERIODS, 3))


async def test_after_a_restart_and_a_new_result_only_that_is_counted(
    family, store, clock, monkeypatch
):
    for day in range(1, 21):
        await family.enter(date=f"2026-10-{day:02}")
    await family.sees("visitor")
    await family.enter("Bo Anna", "2026-10-21")
    added, add = [], Totals.add
    monkeypatch.setattr(Totals, "add", lambda self, game: (added.append(game), add(self, game)))
    family.db = Database(store, clock)
    for _ in range(3):
        assert "Anna 20 21" in await family.sees("visitor")
    # That is for the season. The result's own page has counted it for all time.
    assert [game.row.date.day for game in added] == [21]


async def test_a_game_that_changes_during_a_count_is_in_no_checkpoint(family, monkeypatch):
    first, *_ = [await family.enter(date=day) for day in DAYS]
    counted = history.counted

    async def count_and_delete(*arguments):
        monkeypatch.setattr(history, "counted", counted)
        await family.post("owner", f"/g/{first}/delete")
        return await counted(*arguments)

    monkeypatch.setattr(history, "counted", count_and_delete)
    await family.sees("visitor")
    assert await family.table() == ["Anna 4/4", "Bo 0/4"]


async def test_standings_are_shown_when_no_checkpoint_can_be_stored(family, store, monkeypatch):
    for day in DAYS:
        await family.enter(date=day)

    async def refuse(writes):
        raise StorageFull

    monkeypatch.setattr(store, "commit", refuse)
    assert "Anna 5 5" in await family.sees("visitor", "?season=all")


async def test_a_club_is_erased_with_its_checkpoints(family, db, clock):
    for day in DAYS:
        await family.enter(date=day)
    await family.sees("visitor")
    assert await db.run(lambda tx: tx.find(Checkpoint))
    await family.post("owner", "/delete")
    clock.now += KEPT_SECONDS + 1
    while await db.run(erase_some_that_are_due):
        pass
    assert await db.run(lambda tx: tx.find(Checkpoint)) == []
    assert await db.run(lambda tx: tx.get(Club, family.id)) is None


async def test_an_id_made_to_look_like_a_twin_does_not_count_in_a_games_place(family):
    real = await family.enter("Anna Bo")
    await twin(family, own_id(new_id(), real), "Bo Anna", "2026-10-17")
    assert await family.table() == ["Anna 1/1", "Bo 0/1"]
