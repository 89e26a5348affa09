"""Games out of one store and into another."""

import json
from dataclasses import replace
from datetime import date
from unicodedata import normalize

import pytest

from tests.dealt_game import ONE_PHONE, DealtGame
from tests.importing import backup_of
from tests.stored_games import GUEST, HOST, Visitor, get, history_of, run, seated, started
from tests.stories import play, told
from turtleking import rules
from turtleking.clubs import clubs, history
from turtleking.clubs.documents import document_of
from turtleking.clubs.phones import MACHINE
from turtleking.formats.backup import MARK, write_backup
from turtleking.formats.document import Document, Label, SavedClub, SavedEntry, SavedGame
from turtleking.formats.log import dump_typed
from turtleking.games import erasing, filing, storage
from turtleking.games.stored_game import MOST_CHANGES
from turtleking.imports.backups import BadGame, read_backup, restore
from turtleking.rules import events
from turtleking.sql.store import open_store
from turtleking.store import Club, Database, GameRow, Role
from turtleking.store.keys import key_of

ANNA, BO = rules.RecordDeal("Anna", "turtle"), rules.RecordDeal("Bo", "showdown")
DAY = date(2026, 7, 11)


@pytest.fixture
def other(tmp_path, clock):
    store = open_store(f"sqlite:///{tmp_path}/other.db")
    yield Database(store, clock)
    store.close()


async def file_of(db, phone="host"):
    return read_backup(await backup_of(Visitor(db, phone)))


async def everything(db):
    async def export(tx):
        return await document_of(tx, await tx.find(Club), await erasing.all_played(tx))

    return read_backup(write_backup(await db.run(export)))


async def bring(db, backup, key=HOST, **asker):
    counts, _ = await db.run(lambda tx: restore(tx, backup), key, **asker)
    return counts


async def kept(db, key=HOST):
    async def listed(tx):
        return await history.latest(tx, club={club.id for club in await clubs.of_user(tx)})

    return await db.run(listed, key)


async def deals_kept(db, key):
    return sorted([told((await get(db, game.id)).game) for game in await kept(db, key)])


async def copies(db):
    return [game for game in await kept(db) if game.row.copy]


async def edit(db, game_id, **fields):
    async def work(tx):
        await filing.edit(tx, await storage.find_played(tx, game_id), **fields)

    await db.run(work, HOST)


async def people(db):
    return [person.name for person in (await history_of(db)).people]


def saved(game_id, *log):
    log = (SavedEntry(1.0, json.loads(json.dumps(dump_typed(event)))) for event in log)
    return SavedGame(id=game_id * 20, club="", log=tuple(log), label=Label(date=DAY))


def backup(*games):
    return Document((SavedClub(id="", origin=""),), games)


async def test_a_backup_loses_nothing_and_makes_the_importer_keeper(db, other):
    stored = await seated(db, ace="low")
    stored = await run(db, stored, ANNA, BO, rules.DeleteDeal(1), rules.AddPlayer("Åse"))
    await run(db, stored, rules.Undo())
    await edit(db, stored.id, date=DAY, group="Klubben", note="Regn")
    stored = await get(db, stored.id)

    assert await bring(other, await file_of(db), GUEST) == {"added": 1}
    there = await get(other, stored.id)
    assert (there.game, there.log, there.turtles) == (stored.game, stored.log, stored.turtles)
    first, second = await file_of(db), await file_of(other, "guest")
    assert second.clubs[0].people == first.clubs[0].people
    assert replace(second.games[0], club="") == replace(first.games[0], club="")
    assert (await run(other, there, rules.Redo(), key=GUEST)).game.player("Åse")


async def test_turned_cards_travel_but_no_right_and_no_open_deal(db, other, clock):
    table = DealtGame(db, clock)
    await table.start(ONE_PHONE, stack=())
    await table.do("pour")
    before = await backup_of(Visitor(db))
    assert [word for word in (HOST, "rank", table.deal_id) if word.encode() in before] == []

    await table.to_the_brim()
    stored = table.stored
    assert stored.game.events[0].turned
    await bring(other, await file_of(db))
    there = await get(other, stored.id)
    assert (there.game, there.mode) == (stored.game, ONE_PHONE)


async def test_a_backup_holds_only_the_keepers_games_that_are_not_deleted(db):
    first, second, deleted = [await seated(db) for _ in range(3)]
    await edit(db, deleted.id, erase_at=0)
    await started(db, play("Ib Li"), GUEST)
    assert {game.id for game in (await file_of(db)).games} == {first.id, second.id}


async def test_the_last_word_on_a_merge_holds_in_any_order_of_backups(db, other, clock):
    await seated(db, "Åse Bo")
    await seated(db, "Aase Bo")
    ids = {name: (await history_of(db)).roster.find(name).id for name in ("Åse", "Aase")}
    files = []
    for page, form, left in (
        ("Åse", {"merge": ids["Aase"]}, {"Åse"}),
        ("Åse", {"part": ids["Aase"]}, {"Åse", "Aase"}),
        ("Aase", {"merge": ids["Åse"]}, {"Aase"}),
        ("Aase", {"part": ids["Åse"]}, {"Åse", "Aase"}),
    ):
        clock.now += 1
        await Visitor(db).post(f"/c/mine/people/{ids[page]}", **form)
        files.insert(0, await file_of(db))
        for file in files:
            for place in (db, other):
                await bring(place, file)
                assert set(await people(place)) == left | {"Bo"}


async def test_a_parting_outlasts_a_backup_from_the_first_release(db):
    games = [saved("a", play("Åse Bo").start), saved("b", play("Aase Bo").start)]
    old = [{"id": x.id, "log": [{"at": 1, "event": x.log[0].event}]} for x in games]
    file = json.dumps({"format": MARK, "version": 1, "games": old, "merged": {"Aase": "Åse"}})
    await bring(db, read_backup(file.encode()))
    assert await people(db) == ["Bo", "Åse"]
    roster = (await history_of(db)).roster
    await Visitor(db).post(f"/c/mine/people/{roster.find('Åse').id}", part=roster.find("Aase").id)
    await bring(db, read_backup(file.encode()))
    assert await people(db) == ["Aase", "Bo", "Åse"]


async def test_a_keeper_extends_a_game_and_an_older_or_equal_file_changes_nothing(db, other):
    stored = await run(db, await seated(db), ANNA)
    older = await file_of(db)
    await bring(other, older)
    stored = await run(db, stored, BO)
    newer = await file_of(db)

    assert await bring(other, newer) == {"updated": 1}
    there = await get(other, stored.id)
    assert there.log == stored.log
    for file in (older, newer):
        assert await bring(other, file) == {"unchanged": 1}
    assert await get(other, stored.id) == there


async def test_a_log_that_went_another_way_is_kept_as_one_copy(db, other):
    stored = await seated(db)
    await bring(other, await file_of(db))
    there = await run(other, await get(other, stored.id), ANNA)
    stored = await run(db, stored, BO)

    assert await bring(other, await file_of(db)) == {"copied": 1}
    assert await bring(other, await file_of(db)) == {"unchanged": 1}
    await run(db, stored, BO)
    assert await bring(other, await file_of(db)) == {"updated": 1}
    (copy,) = await copies(other)
    assert told((await get(other, copy.id)).game) == "Bo:showdown Bo:showdown"
    assert await get(other, stored.id) == there


async def test_another_user_gets_a_game_of_their_own_and_no_right_over_the_stored_one(db):
    stored = await run(db, await seated(db), ANNA)
    older = await file_of(db)
    assert await bring(db, older, GUEST) == {"restored": 1}
    stored = await run(db, stored, BO)
    assert await bring(db, await file_of(db), GUEST) == {"updated": 1}
    assert await bring(db, older, GUEST) == {"unchanged": 1}

    (own,) = await kept(db, GUEST)
    assert (own.row.copy, stored.id in own.id) == (False, False)
    await run(db, await get(db, own.id), ANNA, key=GUEST)
    assert await deals_kept(db, GUEST) == ["Anna:turtle Bo:showdown Anna:turtle"]
    assert await get(db, stored.id) == stored
    assert (await Visitor(db, "guest").get(f"/g/{stored.id}/label")).status == 403


async def test_a_restored_game_is_known_again_wherever_its_backups_go(db, other):
    await run(db, await seated(db), ANNA)
    first = await file_of(db)
    await bring(db, first, GUEST)
    (own,) = await kept(db, GUEST)
    await run(db, await get(db, own.id), BO, key=GUEST)
    second = await file_of(db, "guest")

    for place, key, files in (
        (db, key_of("third"), (second, first)),
        (db, HOST, (second,)),
        (other, HOST, (first, second)),
    ):
        for file in files:
            await bring(place, file, key)
        assert await deals_kept(place, key) == ["Anna:turtle Bo:showdown"]


async def test_a_file_with_two_games_of_one_evening_restores_both_once(db):
    stored = await seated(db)
    await bring(db, await file_of(db), GUEST)
    (own,) = await kept(db, GUEST)
    await run(db, stored, ANNA)
    await run(db, await get(db, own.id), BO, key=GUEST)
    both, third = await everything(db), key_of("third")
    for outcome in ("restored", "unchanged"):
        assert await bring(db, both, third) == {outcome: 2}
    assert await deals_kept(db, third) == ["Anna:turtle", "Bo:showdown"]


async def test_a_club_and_one_restored_from_it_stay_two_when_everything_moves(family, other):
    await family.play()
    await bring(family.db, await file_of(family.db, "owner"), GUEST)
    both = await everything(family.db)
    assert await bring(family.db, both, MACHINE, role=Role.OWNER) == {"unchanged": 2}
    for outcome in ("added", "unchanged"):
        assert await bring(other, both) == {outcome: 2}
    assert len({game.row.club for game in await kept(other)}) == 2


async def test_a_member_restores_a_club_that_its_owner_has_deleted_as_their_own(family):
    await family.play()
    file = await file_of(family.db, "member")
    await family.post("owner", "/delete")
    for outcome in ("restored", "unchanged"):
        assert await bring(family.db, file, key_of("member")) == {outcome: 1}
    assert len(await kept(family.db, key_of("member"))) == 1
    assert await kept(family.db, key_of("owner")) == []


async def test_names_that_an_editor_has_decomposed_are_the_same_game(db):
    await run(db, await seated(db, "Åse René"), rules.RenamePlayer(2, "Zoë"))
    decomposed = normalize("NFD", (await backup_of(Visitor(db))).decode())
    assert await bring(db, read_backup(decomposed.encode())) == {"unchanged": 1}


async def test_decomposed_names_still_find_their_renamed_people(db, other):
    await seated(db, "Åse Bo")
    person = (await history_of(db)).roster.find("Åse")
    await Visitor(db).post(f"/c/mine/people/{person.id}", new_name="Mor")
    await seated(db, "Mor Åse")
    decomposed = normalize("NFD", (await backup_of(Visitor(db))).decode())
    await bring(other, read_backup(decomposed.encode()))
    there, here = [[x.players for x in await kept(place)] for place in (other, db)]
    assert [[x.name for x in game] for game in there] == [[x.name for x in game] for game in here]


async def test_a_copy_that_was_played_on_is_not_cut_back_by_its_original(db, other, clock):
    stored = await seated(db)
    await bring(other, await file_of(db))
    await run(other, await get(other, stored.id), ANNA)
    await run(db, stored, BO)
    original = await file_of(db)
    await bring(other, original)
    (copy,) = await copies(other)
    await run(other, await get(other, copy.id), BO)
    longer = [game for game in (await file_of(other)).games if game.id == copy.id]
    await edit(other, copy.id, erase_at=0)
    clock.now += filing.KEPT_SECONDS
    await other.run(erasing.erase_some_that_are_due)

    await bring(other, backup(*(replace(game, club="") for game in (*longer, *original.games))))
    assert told((await get(other, copy.id)).game) == "Bo:showdown Bo:showdown"


async def test_the_machines_owner_extends_any_game_without_taking_it(db, other):
    stored = await seated(db)
    await bring(other, await file_of(db))
    await run(db, stored, BO)
    assert await bring(other, await file_of(db), MACHINE, role=Role.OWNER) == {"updated": 1}
    assert (await deals_kept(other, HOST), await kept(other, MACHINE)) == (["Bo:showdown"], [])


async def test_the_later_label_holds(db, other, clock):
    stored = await seated(db)
    await edit(db, stored.id, group="Old")
    older = await file_of(db)
    clock.now += 1
    await edit(db, stored.id, group="New")
    for file in (older, await file_of(db), older):
        await bring(other, file)
    assert (await get(other, stored.id)).row.group == "New"


async def test_only_its_keeper_brings_a_deleted_game_back(db):
    stored = await seated(db)
    file = await file_of(db)
    await edit(db, stored.id, erase_at=0)
    await bring(db, file, GUEST)
    assert await kept(db) == []
    await bring(db, file)
    assert (await get(db, stored.id)).game == stored.game


START = play("Anna Bo").start
GOOD = saved("b", START)


@pytest.mark.parametrize(
    "bad",
    [
        saved("a", START),
        saved("/", START),
        saved("b"),
        saved("b", START, START),
        saved("b", events.Undone(), START),
        saved("b", START, events.DealRecorded(1, 3, "turtle")),
        saved("b", START, *[events.PlayerWithdrew(1), events.Undone()] * 2501),
        replace(GOOD, club="another"),
        replace(GOOD, log=(SavedEntry(1.0, {"type": None}),)),
        replace(GOOD, log=(replace(GOOD.log[0], at=float("inf")),)),
        replace(GOOD, log=(replace(GOOD.log[0], command_id="\0"),)),
        replace(GOOD, label=Label(date=DAY, group="a\nb")),
    ],
)
async def test_one_bad_game_stops_the_whole_import(db, bad):
    with pytest.raises(BadGame, match="Game 2 in the backup"):
        await bring(db, backup(saved("a", START), bad))
    assert [await db.run(lambda tx, x=kind: tx.find(x)) for kind in (GameRow, Club)] == [[], []]


async def test_a_game_with_as_many_corrections_as_it_can_hold_restores(db):
    game = play("Anna Bo Carl", "Anna:turtle Bo:turtle Carl:turtle")
    there, back = (events.DealCorrected(1, a, "turtle", b, "turtle") for a, b in ((2, 1), (1, 2)))
    log = [*game.events, *[there, back] * MOST_CHANGES][:MOST_CHANGES]
    assert await bring(db, backup(saved("a", game.start, *log))) == {"added": 1}
    assert await deals_kept(db, HOST) == ["Bo:turtle Bo:turtle Carl:turtle"]


async def test_striking_and_undoing_cannot_make_a_game_too_large_for_a_backup(db, monkeypatch):
    monkeypatch.setattr("turtleking.games.stored_game._LONGEST_LOG", 1000)
    stored = await run(db, await seated(db, "Anna Bo"), ANNA, BO, BO)
    with pytest.raises(rules.Refusal, match="list of changes is full"):
        await run(db, stored, *[rules.ChangeRules({"limit": 1}, strike=True), rules.Undo()] * 5)
