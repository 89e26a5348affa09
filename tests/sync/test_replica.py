"""What else than deals a phone and the server keep in step."""

from datetime import date

import pytest

from tests.family import game_in
from tests.stored_games import change, get
from tests.stories import told
from tests.sync.table import choose_turtle, come_to_rest, do, edit, erase, records, rematch
from turtleking import rules
from turtleking.games import errors
from turtleking.rules.dealing.play_mode import PlayMode
from turtleking.store import GameRow
from turtleking.sync.messages import KEY
from turtleking.sync.server import for_phone
from turtleking.sync.status import Saved
from turtleking.tables.seats import with_play_mode


async def ids_on(phone):
    return {row.id for row in await records(phone.db, GameRow) if row.erase_at is None}


async def rematch_on(phone, old_id, names="Anna Bo Carl"):
    return await rematch(phone.db, old_id, KEY, names)


async def test_a_game_born_on_the_phone_is_created_by_its_first_push(on_server, host):
    born = await host.start(limit=4)
    mine = await host.play(born, "Bo:turtle undo Anna:showdown")
    await host.sync()
    stored = await get(on_server, born)
    assert (stored.log, stored.row.date, stored.row.order) == (
        mine.log,
        mine.row.date,
        mine.row.order,
    )
    assert (stored.row.added_by, await host.saved(born)) == (host.key, Saved.EVERYWHERE)
    await come_to_rest(host)


async def test_two_rematches_with_no_server_are_one_with_its_keepers(on_server, host, guest, game):
    for phone, story in ((guest, "Bo:turtle"), (host, "Bo:turtle Anna:turtle")):
        await phone.play(game, rules.EndGame())
        await phone.play(second := await rematch_on(phone, game), story)
    for phone in (guest, host, guest):
        await phone.sync()
    stored = await get(on_server, (await get(on_server, game)).rematch)
    assert (stored.row.added_by, stored.table) == (host.key, (await get(on_server, game)).table)
    assert await ids_on(guest) == await ids_on(host) == {game, second}
    assert told(stored.game) == await guest.sheet(second) == "Bo:turtle Anna:turtle"
    await come_to_rest(host, guest)


async def test_a_rematch_of_a_rematch_is_never_pushed_first(on_server, host, guest, game):
    third = await rematch_on(guest, await rematch_on(guest, game))
    await guest.replica.sync([third])
    assert (await get(on_server, third)).table == (await get(on_server, game)).table


async def test_rematches_with_other_players_both_stay(on_server, host, guest, game):
    first, second = await rematch_on(host, game), await rematch_on(guest, game, "Anna Bo")
    for phone in (host, guest, host):
        await phone.sync()
    assert (await guest.get(game)).rematch == first
    assert await ids_on(host) == {game, first, second}
    await come_to_rest(host, guest)


@pytest.mark.parametrize("first_back", [0, 1])
async def test_the_date_and_group_written_last_hold(on_server, host, guest, game, first_back):
    await edit(host.db, game, KEY, date=date(2026, 7, 1), group="Early")
    await edit(guest.db, game, KEY, date=date(2026, 7, 2), group="Late")
    for phone in (host, guest, host, guest)[first_back:]:
        await phone.sync()
    for db in (on_server, host.db, guest.db):
        stored = await get(db, game)
        assert (stored.row.date, stored.row.group) == (date(2026, 7, 2), "Late")
    await come_to_rest(host, guest)


async def test_turtles_chosen_on_two_phones_all_hold(on_server, host, guest, game):
    await choose_turtle(host.db, game, KEY, 1, "grey-dots-bow")
    await choose_turtle(host.db, game, KEY, 2, "grey-dots-cap")
    await choose_turtle(guest.db, game, KEY, 2, "lime-star-top")
    for phone in (guest, host, guest):
        await phone.sync()
    for db in (on_server, host.db, guest.db):
        first, second, _ = (await get(db, game)).turtles.values()
        assert (first.look, second.look) == ("grey-dots-bow", "lime-star-top")
    assert await host.saved(game) == await guest.saved(game) == Saved.EVERYWHERE
    await come_to_rest(host, guest)


async def test_the_play_mode_comes_along(on_server, host, guest, game):
    await change(host.db, game, lambda x: with_play_mode(x, PlayMode(app_pours=True), 0), KEY)
    await do(on_server, game, guest.key, "Bo:turtle")
    await host.sync()
    assert (await get(on_server, game)).mode.app_pours
    await come_to_rest(host, guest)


async def delete(on_server, host, game):
    await edit(on_server, game, host.key, erase_at=1)


async def delete_and_erase(on_server, host, game):
    await delete(on_server, host, game)
    await erase(on_server, game)


@pytest.mark.parametrize("loss", [delete, delete_and_erase])
@pytest.mark.parametrize("choice", ["copy", "drop"])
async def test_a_tail_with_nowhere_to_go_stays_until_a_person_says(
    on_server, host, guest, game, loss, choice
):
    await guest.play(game, "Bo:turtle")
    await loss(on_server, host, game)
    for _ in range(2):
        await guest.sync()
    assert (await guest.saved(game), await guest.sheet(game)) == (
        Saved.NEEDS_ATTENTION,
        "Bo:turtle",
    )
    page = await guest.decide(game, choice)
    copy = choice == "copy" and game_in(page)
    await guest.sync()
    assert await ids_on(guest) == ({copy} if choice == "copy" else set())
    if choice == "copy":
        stored = await get(on_server, copy)
        assert (told(stored.game), stored.row.added_by) == ("Bo:turtle", guest.key)
    await come_to_rest(host, guest)


@pytest.mark.parametrize("loss", [delete, delete_and_erase])
async def test_with_no_tail_a_deleted_game_just_leaves_the_phone(
    on_server, host, guest, game, loss
):
    await loss(on_server, host, game)
    await guest.sync()
    assert await ids_on(guest) == set()
    assert bool(await guest.replica.find(game)) == (loss is delete)


async def test_a_refused_tail_goes_through_once_the_game_is_back(on_server, host, guest, game):
    await guest.play(game, "Bo:turtle")
    await delete(on_server, host, game)
    await guest.sync()
    await edit(on_server, game, host.key, erase_at=None)
    await guest.sync()
    assert told((await get(on_server, game)).game) == "Bo:turtle"


async def test_deleting_and_bringing_back_reach_the_server(on_server, host, game):
    await edit(host.db, game, KEY, erase_at=1)
    await host.sync()
    with pytest.raises(errors.UnknownGame):
        await get(on_server, game)
    await edit(host.db, game, KEY, erase_at=None)
    await host.sync()
    assert (await get(on_server, game)).row.erase_at is None


async def test_a_deletion_takes_no_deals_that_its_maker_never_saw(on_server, host, guest, game):
    await edit(host.db, game, KEY, erase_at=1)
    await do(on_server, game, guest.key, "Bo:turtle")
    await host.sync()
    assert told((await get(on_server, game)).game) == await host.sheet(game) == "Bo:turtle"
    await come_to_rest(host, guest)


async def test_an_erased_rematchs_deals_do_not_come_into_the_next(on_server, host, guest, game):
    await host.play(second := await rematch_on(host, game), "Bo:turtle")
    await host.sync()
    await guest.sync()
    await delete_and_erase(on_server, host, second)
    await host.sync()
    assert await rematch_on(host, game) == second
    for phone in (host, guest, guest):
        await phone.sync()
    assert told((await get(on_server, second)).game) == await guest.sheet(second) == ""


def recent(stored):
    """As a keeper's page carries it."""
    return for_phone(stored, max(0, len(stored.log) - 5), is_member=True)


async def test_a_page_brings_the_replica_up_to_date_unless_there_is_a_gap(on_server, host, game):
    assert await host.replica.take_from_page(
        recent(await do(on_server, game, host.key, "Bo:turtle"))
    )
    later = await do(on_server, game, host.key, "Anna:turtle undo " * 3)
    assert not await host.replica.take_from_page(recent(later))
    assert await host.sheet(game) == "Bo:turtle"


async def test_events_that_are_too_new_leave_the_tail_alone(on_server, host, game):
    await host.play(game, "Bo:turtle")
    stored = await do(on_server, game, host.key, "Anna:turtle")
    newer = stored.log[1]._replace(event='{"type":"turtle_danced"}')

    async def upgrade(tx):
        tx.write_log(tx.update(stored.row), (stored.log[0], newer), kept=1)

    await on_server.run(upgrade)
    await host.sync()
    assert (await host.saved(game), await host.sheet(game)) == (Saved.ON_PHONE, "Bo:turtle")


async def test_a_turtle_that_another_has_chosen_is_not_pushed_back(on_server, host, guest, game):
    await choose_turtle(on_server, game, host.key, 1, "grey-dots-bow")
    revision = (await get(on_server, game)).revision
    await guest.sync()
    assert (await guest.get(game)).turtles[1].look == "grey-dots-bow"
    assert (await get(on_server, game)).revision == revision


async def test_an_answer_holds_although_the_phone_has_synced_while_it_asked(host, guest, game):
    for phone, story in ((host, "Anna:turtle"), (guest, "Bo:turtle")):
        await phone.play(game, story)
        await phone.sync()
    shown = (await guest.get(game)).row.revision
    await guest.sync()
    await guest.decide(game, "drop", agreed_at=shown)
    assert await guest.sheet(game) == "Anna:turtle"
