"""Games out of one store and into another."""

import json
from dataclasses import replace
from datetime import date
from unicodedata import normalize

import pytest

from tests.stored_games import GUEST, HOST, run, seated
from tests.stories import play, told
from turtleking import rules
from turtleking.formats.backup import (
    Backup,
    Label,
    SavedEntry,
    SavedGame,
    read_backup,
    write_backup,
)
from turtleking.formats.log import dump_typed
from turtleking.games import commands, spellings
from turtleking.games.access import transfer_links
from turtleking.games.dealing import actions, next_deal
from turtleking.games.games import Games
from turtleking.games.history import deleting, labels, listing
from turtleking.games.history.exporting import backup_of
from turtleking.games.history.importing import ImportResult, take_in
from turtleking.games.history.incoming import BadGame, from_backup, spellings_in
from turtleking.store.keys import key_of
from turtleking.games.state import State
from turtleking.games.stored_game import MOST_CHANGES, LogIsFull
from turtleking.rules import events
from turtleking.rules.dealing.play_mode import PlayMode
from turtleking.sql.store import open_store

ANNA, BO = rules.RecordDeal("Anna", "turtle"), rules.RecordDeal("Bo", "showdown")
DAY = date(2026, 7, 11)


@pytest.fixture
def other(tmp_path, clock):
    store = open_store(f"sqlite:///{tmp_path}/other.db")
    yield Games(store, clock)
    store.close()


async def file_of(games, key=HOST):
    return read_backup(write_backup(await backup_of(games, key)))


async def bring(games, backup, key=HOST, **options):
    counts = await take_in(games, from_backup(backup, key), key, **options)
    await spellings.take_in(games, key, spellings_in(backup))
    return counts


async def deals_kept(games, key):
    kept = (await listing.history(games, key)).games
    return sorted([told((await games.get(game.id)).game) for game in kept])


async def copies(games, key):
    return [game for game in (await listing.history(games, key)).games if game.copy]


def saved(game_id, *log):
    log = (SavedEntry(1.0, json.loads(json.dumps(dump_typed(event)))) for event in log)
    return SavedGame(game_id * 20, tuple(log))


async def test_a_backup_loses_nothing_and_makes_the_importer_keeper(games, other):
    stored = await seated(games, ace="low")
    stored = await run(games, stored, ANNA, BO, rules.DeleteDeal(1), rules.AddPlayer("Åse"))
    await run(games, stored, rules.Undo())
    await labels.relabel(games, stored.id, HOST, date=DAY, group="Klubben")
    stored = await games.get(stored.id)
    await spellings.keep(games, HOST, {"Aase": "Åse"})

    assert await bring(other, await file_of(games), GUEST) == {ImportResult.ADDED: 1}
    there = await other.get(stored.id)
    assert (there.game, there.log, there.summary) == (stored.game, stored.log, stored.summary)
    assert there.state.keepers == {GUEST}
    assert await file_of(other, GUEST) == await file_of(games)
    assert (await run(other, there, rules.Redo(), key=GUEST)).game.player("Åse")


async def test_turned_cards_travel_but_no_right_and_no_open_deal(games, other, clock):
    state = State(hosts=(HOST,), way=PlayMode(app_deals=True, app_pours=True))
    stored = await commands.start(games, play("Anna Bo"), state)
    deal = (await next_deal.deal(games, stored.id, HOST, 1)).state.deal
    deal = (await actions.pour(games, stored.id, HOST, deal.id)).state.deal
    before = write_backup(await backup_of(games, HOST))
    assert [word for word in (HOST, "rank", deal.id) if word.encode() in before] == []

    clock.now = deal.pour.deadline + 1
    stored = await actions.glass_is_full(games, stored.id, HOST, deal.id)
    assert stored.game.events[0].turned
    await bring(other, await file_of(games))
    there = await other.get(stored.id)
    assert (there.game, there.state.way) == (stored.game, state.way)


async def test_a_backup_holds_only_the_keepers_games_that_are_not_deleted(games):
    kept, second, deleted = [await seated(games) for _ in range(3)]
    await deleting.delete(games, deleted.id, HOST)
    theirs = await commands.start(games, play("Ib Li"), State(hosts=(GUEST,)))

    async def ids(*wanted):
        return {game.id for game in (await backup_of(games, *wanted)).games}

    assert await ids(HOST) == {kept.id, second.id}
    assert await ids(None) == {kept.id, second.id, theirs.id}
    assert await ids(HOST, kept.id) == {kept.id}
    assert await ids(HOST, theirs.id) == set()


async def test_everything_is_exported_however_many_spellings_the_keepers_have_merged(games):
    for key in (HOST, GUEST):
        await commands.start(games, play("Ib Li"), State(hosts=(key,)))
        await spellings.keep(games, key, {f"{key[:5]}{n}": f"Bo {n}" for n in range(600)})
    everything = await file_of(games, None)
    assert (len(everything.games), len(everything.merged)) == (2, spellings.MOST_MERGES)


async def test_merges_on_both_sides_never_stop_an_import_and_the_latest_stay(games, other, clock):
    await seated(games)
    for each, name in ((other, "Old"), (games, "New")):
        clock.now += 1
        await spellings.keep(each, HOST, {f"{name} {n}": "Bo" for n in range(600)})
    assert await bring(other, await file_of(games)) == {ImportResult.ADDED: 1}
    assert (await spellings.merged(other, HOST)).keys() > {f"New {n}" for n in range(600)}


async def test_the_last_word_on_a_spelling_holds_in_any_order_of_backups(games, other):
    files = []
    for merges in ({"Aase": "Åse"}, {}, {"Åse": "Aase"}, {}, {"Aase": "Åse"}):
        await spellings.keep(games, HOST, merges)
        files.insert(0, await file_of(games))
        for backup in files:
            for phone in (games, other):
                await bring(phone, backup)
                assert await spellings.merged(phone, HOST) == merges


async def test_a_parting_outlasts_a_backup_from_the_first_release_and_a_pass(games):
    undated = Backup((), {"Aase": "Åse"})
    for key in (HOST, GUEST):
        await bring(games, undated, key)
    await spellings.keep(games, HOST, {})
    await bring(games, undated)
    await transfer_links.redeem(games, await transfer_links.issue(games, [HOST]), GUEST)
    assert [await spellings.merged(games, key) for key in (HOST, GUEST)] == [{}, {}]


async def test_a_keeper_extends_a_game_and_an_older_or_equal_file_changes_nothing(games, other):
    stored = await run(games, await seated(games), ANNA)
    older = await file_of(games)
    await bring(other, older)
    stored = await run(games, stored, BO)
    newer = await file_of(games)

    assert await bring(other, newer) == {ImportResult.UPDATED: 1}
    rows = await other.store.read(stored.id)
    assert tuple(rows[1]) == stored.log
    for backup in (older, newer):
        assert await bring(other, backup) == {ImportResult.UNCHANGED: 1}
    assert await other.store.read(stored.id) == rows


async def test_a_log_that_went_another_way_is_kept_as_one_copy(games, other):
    stored = await seated(games)
    await bring(other, await file_of(games))
    there = await run(other, await other.get(stored.id), ANNA)
    stored = await run(games, stored, BO)

    assert await bring(other, await file_of(games)) == {ImportResult.COPIED: 1}
    assert await bring(other, await file_of(games)) == {ImportResult.UNCHANGED: 1}
    await run(games, stored, BO)
    assert await bring(other, await file_of(games)) == {ImportResult.UPDATED: 1}
    (copy,) = await copies(other, HOST)
    assert told((await other.get(copy.id)).game) == "Bo:showdown Bo:showdown"
    assert await other.get(stored.id) == there


async def test_another_key_gets_a_game_of_its_own_and_no_right_over_the_stored_one(games):
    stored = await run(games, await seated(games), ANNA)
    older = await file_of(games)
    assert await bring(games, older, GUEST) == {ImportResult.RESTORED: 1}
    stored = await run(games, stored, BO)
    assert await bring(games, await file_of(games), GUEST) == {ImportResult.UPDATED: 1}
    assert await bring(games, older, GUEST) == {ImportResult.UNCHANGED: 1}

    (own,) = (await listing.history(games, GUEST)).games
    assert (own.copy, stored.id in own.id) == (False, False)
    await run(games, await games.get(own.id), ANNA, key=GUEST)
    assert await deals_kept(games, GUEST) == ["Anna:turtle Bo:showdown Anna:turtle"]
    assert await games.get(stored.id) == stored


async def test_a_restored_game_is_known_again_wherever_its_backups_go(games, other):
    stored = await run(games, await seated(games), ANNA)
    first = await file_of(games)
    await bring(games, first, GUEST)
    (own,) = (await listing.history(games, GUEST)).games
    await run(games, await games.get(own.id), BO, key=GUEST)
    second = await file_of(games, GUEST)

    phones = [(games, key_of("third")), (games, HOST), (other, HOST)]
    for (store, key), files in zip(
        phones, [(second, first), (second,), (first, second)], strict=True
    ):
        for backup in files:
            await bring(store, backup, key)
        assert await deals_kept(store, key) == ["Anna:turtle Bo:showdown"]
    assert (await games.get(stored.id)).state.keepers == {HOST}


async def test_a_file_with_two_games_of_one_evening_restores_both_once(games):
    stored = await seated(games)
    await bring(games, await file_of(games), GUEST)
    (own,) = (await listing.history(games, GUEST)).games
    await run(games, stored, ANNA)
    await run(games, await games.get(own.id), BO, key=GUEST)
    both, third = await file_of(games, None), key_of("third")
    for result in (ImportResult.RESTORED, ImportResult.UNCHANGED):
        assert await bring(games, both, third) == {result: 2}
    assert await deals_kept(games, third) == ["Anna:turtle", "Bo:showdown"]


async def test_names_that_an_editor_has_decomposed_are_the_same_game(games):
    await run(games, await seated(games, "Åse René"), rules.RenamePlayer(2, "Zoë"))
    decomposed = normalize("NFD", write_backup(await backup_of(games, HOST)).decode())
    assert await bring(games, read_backup(decomposed.encode())) == {ImportResult.UNCHANGED: 1}


async def test_a_copy_that_was_played_on_is_not_cut_back_by_its_original(games, other):
    stored = await seated(games)
    await bring(other, await file_of(games))
    await run(other, await other.get(stored.id), ANNA)
    await run(games, stored, BO)
    original = await file_of(games)
    await bring(other, original)
    (copy,) = await copies(other, HOST)
    await run(other, await other.get(copy.id), BO)
    both = Backup((*(await backup_of(other, HOST, copy.id)).games, *original.games))
    await deleting.delete(other, copy.id, HOST)
    await other.store.erase(other.now() + deleting.KEPT_SECONDS)

    await bring(other, both)
    assert told((await other.get(copy.id)).game) == "Bo:showdown Bo:showdown"


async def test_the_owner_extends_any_game_without_taking_it(games, other):
    stored = await seated(games)
    await bring(other, await file_of(games))
    await run(games, stored, BO)
    assert await bring(other, await file_of(games), GUEST, as_owner=True) == {
        ImportResult.UPDATED: 1
    }
    assert (await other.get(stored.id)).state.keepers == {HOST}


async def test_the_later_label_holds(games, other, clock):
    stored = await seated(games)
    await labels.relabel(games, stored.id, HOST, date=DAY, group="Old")
    older = await file_of(games)
    clock.now += 1
    await labels.relabel(games, stored.id, HOST, date=DAY, group="New")
    for backup in (older, await file_of(games), older):
        await bring(other, backup)
    assert (await other.get(stored.id)).state.label.group == "New"


async def test_only_its_keeper_brings_a_deleted_game_back(games):
    stored = await seated(games)
    backup = await file_of(games)
    await deleting.delete(games, stored.id, HOST)
    await bring(games, backup, GUEST)
    assert (await listing.history(games, HOST)).games == []
    await bring(games, backup)
    assert (await games.get(stored.id)).game == stored.game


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
        replace(GOOD, log=(SavedEntry(1.0, {"type": None}),)),
        replace(GOOD, log=(replace(GOOD.log[0], at=float("inf")),)),
        replace(GOOD, log=(replace(GOOD.log[0], command_id="\0"),)),
        replace(GOOD, label=Label(group="a\nb")),
    ],
)
async def test_one_bad_game_stops_the_whole_import(games, bad):
    with pytest.raises(BadGame, match="Game 2 in the backup"):
        await bring(games, Backup((saved("a", START), bad), {"Aase": "Åse"}))
    assert (await games.store.list_games(None), await spellings.merged(games, HOST)) == ([], {})


async def test_a_game_with_as_many_corrections_as_it_can_hold_restores(games):
    game = play("Anna Bo Carl", "Anna:turtle Bo:turtle Carl:turtle")
    there, back = (events.DealCorrected(1, a, "turtle", b, "turtle") for a, b in ((2, 1), (1, 2)))
    log = [*game.events, *[there, back] * MOST_CHANGES][:MOST_CHANGES]
    assert await bring(games, Backup((saved("a", game.start, *log),))) == {ImportResult.ADDED: 1}
    assert await deals_kept(games, HOST) == ["Bo:turtle Bo:turtle Carl:turtle"]


async def test_striking_and_undoing_cannot_make_a_game_too_large_for_a_backup(games, monkeypatch):
    monkeypatch.setattr("turtleking.games.stored_game._LONGEST_LOG", 1000)
    stored = await run(games, await seated(games, "Anna Bo"), ANNA, BO, BO)
    with pytest.raises(LogIsFull):
        await run(games, stored, *[rules.ChangeRules({"limit": 1}, strike=True), rules.Undo()] * 5)
