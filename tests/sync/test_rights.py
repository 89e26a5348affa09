"""A push can do no more than its user could on a screen, whatever program has made it."""

from dataclasses import replace

import pytest

from tests.stored_games import GUEST, get, let_keep, row_of
from tests.sync.table import edit, records
from turtleking.access.rights import FRESH_SECONDS
from turtleking.clubs import clubs, documents
from turtleking.formats.document import CountedOnce, Document, SavedClub
from turtleking.store import KINDS
from turtleking.store.keys import key_of, new_id
from turtleking.sync.messages import Exchange, Wanted
from turtleking.sync.server import exchange

OWNER, MEMBER, STRANGER = map(key_of, ("owner", "member", "stranger"))
LATER = 2_000_000_000.0


@pytest.fixture
async def game(db, clock, family):
    """The member's, and over for some time. The guest keeps it too."""
    await let_keep(db, game_id := await family.play())
    clock.now += FRESH_SECONDS
    stored = await get(db, game_id)
    return documents.saved_game(stored.row, stored.log)


@pytest.fixture
async def result(db, family):
    return replace(documents.saved_result(await row_of(db, await family.enter())), revision=0)


@pytest.fixture
async def club(db, family):
    stored = (await family.history()).club
    return await db.run(lambda tx: documents.saved_club(tx, stored))


async def push(db, key, saved):
    """Gives the code that it is refused with, and then nothing may have been stored."""
    kind = f"{type(saved).__name__.removeprefix('Saved').lower()}s"
    before = [await records(db, each) for each in KINDS]
    answer = await exchange(db, key, Exchange((), Document(**{kind: (saved,)})), str)
    if refused := answer.refused.get(saved.id):
        assert [await records(db, each) for each in KINDS] == before
    return refused and refused.code


def edited(saved, **fields):
    return replace(saved, changed_at=dict.fromkeys(fields, LATER), **fields)


@pytest.mark.parametrize(
    ("key", "code"),
    [(OWNER, None), (MEMBER, "not_owner"), (GUEST, "not_host"), (STRANGER, "not_keeper")],
    ids=["owner", "member", "guest", "stranger"],
)
@pytest.mark.parametrize("how", ["deleted", "moved out"])
async def test_only_an_owner_removes_a_finished_game(db, family, game, key, code, how):
    own = await db.run(clubs.own_or_new, key)
    removed = edited(game, erase_at=1) if how == "deleted" else edited(game, club=own.id)
    assert await push(db, key, removed) == code
    assert await family.kings() == (["Anna"] if code else [])


async def test_a_member_cannot_take_a_game_out_of_the_standings_as_a_copy(db, family, game):
    copy = replace(game, label=replace(game.label, copy=True), changed_at={"copy": LATER})
    await push(db, MEMBER, copy)
    assert "Anna 1/1" in await family.table()


async def test_only_a_member_brings_back_a_deleted_game(db, family, game):
    await edit(db, game.id, OWNER, erase_at=1)
    assert await push(db, GUEST, edited(game, erase_at=None)) == "not_member"
    assert await push(db, MEMBER, edited(game, erase_at=None)) is None
    assert await family.kings() == ["Anna"]


async def test_only_an_owner_deletes_the_club(db, club):
    assert await push(db, MEMBER, edited(club, erase_at=1)) == "not_owner"


@pytest.mark.parametrize("key", [GUEST, STRANGER], ids=["guest", "stranger"])
async def test_nothing_goes_into_anothers_club(db, game, result, club, key):
    renamed = replace(club, people=(edited(club.people[0], name="Fjols"),))
    new = [replace(each, id=new_id()) for each in (game, result)]
    for saved in (edited(club, name="Min"), renamed, *new):
        assert await push(db, key, saved) == "not_member"
    own = replace(game, id=new_id(), club=(await db.run(clubs.own_or_new, key)).id)
    assert await push(db, key, own) is None
    assert await push(db, key, edited(own, club=club.id)) == "not_member"


async def test_a_stranger_pulls_nothing(db, game, result, club):
    wanted = tuple(Wanted(each.id, club.id) for each in (game, result, club))
    answer = await exchange(db, STRANGER, Exchange(wanted), str)
    assert (answer.document, len(answer.refused), answer.erased) == (Document(), 3, {})


async def test_a_new_thing_cannot_take_the_id_of_another_kind(db, game, result, club):
    new_club = SavedClub(id="", origin=new_id(), name="Min")
    taken = {game.id: game, result.id: result, club.id: new_club, game.table: None}
    for saved in (game, result, new_club):
        for key in (key for key, kind in taken.items() if kind is not saved):
            assert await push(db, MEMBER, replace(saved, id=key)) == "malformed"


async def test_a_new_club_cannot_take_anothers_address(db, family, club):
    new = SavedClub(id=new_id(), origin=new_id(), name="Min", look=club.look)
    assert await push(db, STRANGER, new) is None
    assert [x.look != club.look for x in await db.run(clubs.of_user, STRANGER)] == [True]


async def test_a_note_of_what_counted_once_must_fit_the_log(db, game):
    note = CountedOnce(len(game.log), ("tap",))
    await push(db, GUEST, replace(edited(game, counted_once=note), unlogged_taps={"tap": 1}))
    assert (await row_of(db, game.id)).counted_once is None
