"""The list of changes: who made each, and who can undo it."""

import re

import pytest

from tests.forms import Form
from tests.stored_games import words
from turtleking.access.rights import FRESH_SECONDS
from turtleking.games.filing import KEPT_SECONDS
from turtleking.people.person import person_id

SHEET = b"Anna,Bo\n2,\n2,\n2,\n"
SEASONS = {"season_start": "2026-08-01", "season_months": 6}
TURTLE = {"colour": "sand", "shell": "star", "hat": "top"}
CORRECTION = {"type": "correct_deal", "deal": 1, "player": 1, "outcome": "showdown", "version": 2}


@pytest.fixture
async def club(family, clock):
    """The phone `member` is Bo's, `owner` is Anna's, and `cousin` is one more member's."""
    await family.post("cousin", "/join", link=family.links["join"])
    family.game = await family.play("Anna Bo")
    family.result = await family.enter("Carl Bo", "2027-01-15")
    await family.enter("Karl Bo")
    await family.enter("Ana Bo")
    await family.edit("Anna", merge="Ana")
    await family.post("member", "/people", name="Emil")
    for phone, name in (("owner", "Anna"), ("member", "Bo")):
        await family.post(phone, "/me", person=person_id(name))
    clock.now += FRESH_SECONDS
    return family


async def latest(club, phone="cousin"):
    """The first entry's text, and the id that its Undo sends."""
    page = await club.phone(phone).get(f"/c/{club.id}/changes")
    text = words(page).partition("List of changes ")[2].partition(" Undo")[0]
    return text, re.search(r'name="change" value="(.*?)"', page.body)[1]


async def undo(club, phone, change=None):
    return await club.post(phone, "/changes", change=change or (await latest(club))[1])


async def state(club):
    history = await club.history()
    return (
        (history.club.name, history.club.season_start, history.club.season_months),
        [(each.name, each.turtle.look, each.retired) for each in history.people],
        [(game.id, game.row.date, game.row.note, game.row.group) for game in history.played],
        await club.table(),
        await club.kings(),
    )


def posted(path, phone="member", **form):
    """`{game}` and `{result}` stand for the club's."""

    def change(club):
        ids = {"game": club.game, "result": club.result, "club": club.id}
        filled = {name: x.format(**ids) if isinstance(x, str) else x for name, x in form.items()}
        return club.post(phone, path.format(**ids), **filled)

    return change


def edited(name, **form):
    return lambda club: club.edit(name, **form)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (posted("/people", name="Dea"), "Added Dea"),
        (edited("Emil", remove="yes"), "Removed Emil"),
        (edited("Carl", new_name="Calle"), "Renamed Carl to Calle"),
        (edited("Anna", new_name="Ana"), "Counted Anna and Ana as one"),
        (edited("Carl", merge="Karl"), "Counted Karl and Carl as one"),
        (edited("Anna", part="Ana"), "Counted Ana apart again"),
        (edited("Carl", retired="yes"), "Retired Carl"),
        (edited("Carl", **TURTLE), "Changed the turtle of Carl"),
        (posted("/settings", club_name="Huset", **SEASONS), "Changed the club’s name or seasons"),
        (posted("/g/{game}/label", date="2026-01-01", note="Regn"), "Changed the date, group or"),
        (posted("/select", game="{game}", do="to_group", to_group="Jul"), "Changed the date, gr"),
        (posted("/g/{result}/order", place=1), "Changed the order of a day’s games"),
        (posted("/g/{result}/result", name=["Dea", "Bo"], king="Dea"), "Corrected a result"),
        (posted("/g/{game}/deals/1", **CORRECTION), "Corrected a finished game"),
        (posted("/g/{game}/undo", version=2), "Opened a finished game again"),
    ],
)
async def test_an_edit_shows_its_maker_and_any_member_can_undo_it(club, change, said):
    before = await state(club)
    await change(club)
    text, entry = await latest(club)
    assert (text.split()[0], said in text, await state(club) != before) == ("Bo", True, True)
    assert (await undo(club, "visitor", entry)).status == 403
    assert "It has been undone." in words(await undo(club, "cousin", entry))
    assert await state(club) == before


async def imported(club):
    preview = await club.post("member", "/files", upload=SHEET)
    await club.post("member", "/files", **Form(preview).fields | {"club": club.id, "store": "yes"})


async def moved_in(club):
    own = await club.play("Dea Bo", phone="owner", club="mine")
    await club.post("owner", "/c/mine/select", game=own, do="to_club", to_club=club.id)


@pytest.mark.parametrize(
    ("change", "said", "undoer"),
    [
        (lambda club: club.enter("Dea Bo"), "Bo .* Entered a result", "member"),
        (lambda club: club.enter("Dea Bo"), "Bo .* Entered a result", "owner"),
        (imported, "Bo .* Imported 1 game", "member"),
        (imported, "Bo .* Imported 1 game", "owner"),
        (moved_in, "Anna .* Moved 1 game here", "owner"),
        (posted("/select", "owner", game="{game}", do="to_club"), "Anna .* 1 game out", "owner"),
    ],
)
async def test_games_come_and_go_by_undo_only_for_whoever_may_remove(club, change, said, undoer):
    before = await state(club)
    await change(club)
    text, entry = await latest(club)
    assert re.match(said, text)
    assert ((await undo(club, "cousin", entry)).status, await state(club) != before) == (403, True)
    await undo(club, undoer, entry)
    assert await state(club) == before


async def test_a_result_that_is_no_longer_fresh_is_the_owners_to_undo(club, clock):
    await club.enter("Dea Bo")
    clock.now += FRESH_SECONDS
    assert "Only an owner" in words(await undo(club, "member"))


async def test_an_import_cannot_be_undone_once_what_it_replaced_would_be_erased(club, clock):
    await imported(club)
    clock.now += KEPT_SECONDS
    assert (await undo(club, "owner")).status == 409


@pytest.mark.parametrize("kings", [[], ["Dea"]])
async def test_undoing_the_import_of_a_club_deletes_it_unless_it_has_played_since(club, kings):
    file = (await club.phone("member").get(f"/c/{club.id}/backup.json")).body
    await club.post("heir", "/files", upload=file)
    club.id = re.search(r'href="/c/(\w+)"', (await club.phone("heir").get("/")).body)[1]
    entry = (await latest(club, "heir"))[1]
    for king in kings:
        await club.play(f"{king} Bo", phone="heir")
    await undo(club, "heir", entry)
    assert ("Sommerhuset" in await club.sees("visitor")) == bool(kings)
    assert not kings or await club.kings() == kings


async def test_a_member_brings_a_deleted_game_back_and_only_an_owner_undoes_that(club):
    before = await state(club)
    await club.post("owner", f"/g/{club.game}/delete")
    assert re.match("Anna .* Deleted 1 game", (await latest(club))[0])
    await undo(club, "member")
    assert re.match("Bo .* Brought back 1 game", (await latest(club))[0])
    assert ((await undo(club, "member")).status, await state(club)) == (403, before)
    await undo(club, "owner")
    assert (await club.phone("owner").get(f"/g/{club.game}")).status == 404


async def test_deleting_the_club_and_bringing_it_back_are_listed_and_the_owners(club):
    await club.post("owner", "/delete")
    await club.post("owner", "/bring-back")
    listed = await club.sees("member", "/changes")
    assert re.search("Anna .* Brought the club back Undo Anna .* Deleted the club", listed)
    assert (await undo(club, "member")).status == 403
    await undo(club, "owner")
    assert "There is no club" in await club.sees("member")


async def test_undoing_the_crown_gives_no_right_to_remove_and_an_owner_puts_it_back(club):
    before, game = await state(club), f"/g/{club.game}"
    await club.post("member", f"{game}/undo", version=2)
    for path, action in ((f"{game}/delete", ""), ("/select", "delete"), ("/select", "to_club")):
        assert (await club.post("member", path, game=club.game, do=action)).status == 403
    await club.post("member", f"{game}/deals", version=3, player=1, outcome="showdown")
    assert (await club.kings())[-2] == "Bo"
    assert re.match("Bo .* Opened a finished game again", (await latest(club))[0])
    await undo(club, "owner")
    assert await state(club) == before


async def test_what_was_changed_again_is_undone_from_the_latest_backwards(club):
    await club.edit("Carl", new_name="Calle")
    first = (await latest(club))[1]
    await club.edit("Calle", new_name="Far")
    assert "Undo the later change first" in words(await undo(club, "owner", first))
    await undo(club, "owner")
    await undo(club, "owner", first)
    assert "Carl 1/1" in await club.table()


async def test_a_second_tap_on_undo_does_nothing(club):
    await club.edit("Carl", retired="yes")
    entry = (await latest(club))[1]
    await undo(club, "owner", entry)
    assert re.match("Anna .* Let Carl play again", (await latest(club))[0])
    await club.edit("Carl", retired="yes")
    await undo(club, "owner", entry)
    assert "Retired" in await club.sees("owner", "/people")


async def test_a_maker_who_has_not_said_who_they_are_is_named_once_they_do(club):
    await club.post("cousin", "/people", name="Dea")
    assert re.search("changes A member since .* Added Dea", await club.sees("owner", "/changes"))
    await club.post("cousin", "/me", person=person_id("Carl"))
    assert "changes Carl" in await club.sees("owner", "/changes")


async def test_a_change_keeps_its_name_when_its_maker_says_another_or_leaves(club):
    await club.post("member", "/people", name="Dea")
    await club.post("member", "/me", person=person_id("Carl"))
    await club.post("member", "/leave")
    assert re.match("Bo .* Added Dea", (await latest(club))[0])


async def test_a_game_that_has_left_the_club_is_no_longer_shown_in_its_list(club):
    await club.post("owner", "/select", game=club.result, do="to_club")
    await club.post("owner", f"/g/{club.result}/label", note="Private")
    assert "Private" not in await club.sees("member", "/changes")
    assert "a club that you are not in" in words(await undo(club, "member"))
