"""A member's phone plays the club's games with no server."""

import pytest

from tests.family import game_in
from tests.stored_games import words
from turtleking.clubs import clubs, links, people
from turtleking.clubs.books import books_of
from turtleking.games.club import Role
from turtleking.games.history import labels
from turtleking.store.keys import key_of
from turtleking.rules.game_result import game_result
from turtleking.screens.request import Request, Site
from turtleking.screens.routes import handle
from turtleking.sync.rebase import DEVICE
from turtleking.sync.tails import Saved

OWNER = key_of("owner")


async def on_phone(keeper, path, **form):
    fields = {name: value if isinstance(value, list) else [value] for name, value in form.items()}
    method, site = "POST" if form else "GET", Site(on_phone=True)
    return await handle(Request(keeper.games, method, path, DEVICE, "en", fields, None, site, True))


@pytest.fixture
async def club(on_server, host):
    club = await clubs.found(on_server, "Sommerhuset", OWNER)
    await links.join(on_server, club.id, await new_link(on_server, club.id), host.key)
    await people.add(on_server, club.id, OWNER, "Anna")
    await host.sync()
    return club.id


async def new_link(on_server, club):
    return await links.make(on_server, club, OWNER, Role.MEMBER)


async def play_offline(host, club):
    game_id = game_in(await on_phone(host, "/new", club=club, name=["anna", "Bo"], limit="2"))
    await host.play(game_id, "Bo:showdown")
    return game_id


async def kings(on_server, club):
    return [game.king for game in (await books_of(on_server, club)).played]


async def test_a_game_its_rematch_and_a_result_join_the_club_on_the_return(on_server, host, club):
    assert "Start a game" in words(await on_phone(host, f"/c/{club}"))
    first = await play_offline(host, club)
    await on_phone(host, "/new", rematch=first, name=["Anna", "Bo"])
    await on_phone(host, "/result", club=club, name=["Anna", "Bo"], king="Bo", date="2026-10-17")
    await host.sync()
    assert await kings(on_server, club) == ["Bo", "Anna", None]
    assert await host.saved(first) is Saved.EVERYWHERE


async def test_the_phone_has_nobody_elses_key(on_server, host, club):
    note = await host.store.note(f"club:{club}")
    assert "Anna" in note
    assert not [key for key in (await clubs.get(on_server, club)).members if key in note]
    assert OWNER not in note


async def test_after_a_renewal_the_game_waits_on_the_phone_for_a_new_link(on_server, host, club):
    game_id = await play_offline(host, club)
    await links.renew(on_server, club, OWNER, Role.MEMBER)
    await host.sync()
    assert (await host.saved(game_id), await kings(on_server, club)) == (Saved.ONLY_HERE, [])
    assert "becomes your own copy" in words(await on_phone(host, "/only-here"))
    assert "Sommerhuset" not in words(await on_phone(host, "/"))
    await links.join(on_server, club, await new_link(on_server, club), host.key)
    await host.sync()
    assert await kings(on_server, club) == ["Anna"]


async def test_if_the_club_is_gone_the_game_is_the_phones_own(on_server, host, club):
    game_id = await play_offline(host, club)
    await clubs.delete(on_server, club, OWNER)
    await host.sync()
    assert await host.saved(game_id) is Saved.EVERYWHERE
    assert (await on_server.get(game_id)).state.club is None


async def test_a_member_plays_on_in_a_game_that_another_started(on_server, host, guest, club):
    await links.join(on_server, club, await new_link(on_server, club), guest.key)
    game_id = game_in(await on_phone(host, "/new", club=club, name=["Anna", "Bo"], limit="2"))
    await host.sync()
    await guest.replica.sync([game_id])
    await guest.play(game_id, "Anna:showdown")
    await guest.sync()
    assert await kings(on_server, club) == ["Bo"]


async def test_a_note_written_offline_leaves_anothers_correction_alone(on_server, host, club):
    form = {"club": club, "name": ["Anna", "Bo"], "king": "Anna", "date": "2026-10-17"}
    game_id = game_in(await on_phone(host, "/result", **form))
    await host.sync()
    await labels.relabel(on_server, game_id, OWNER, result=game_result(["Anna", "Bo"], "Bo"))
    await on_phone(host, f"/g/{game_id}/label", date="2026-10-17", note="Regnvejr")
    await host.sync()
    (game,) = (await books_of(on_server, club)).played
    assert (game.king, game.note, await host.saved(game_id)) == ("Bo", "Regnvejr", Saved.EVERYWHERE)
