"""The table stays together: on the home page, on the rematch's form and in the rematch."""

import re

import pytest

from tests.party import REAL_CARDS, game_of
from tests.stored_games import let_keep, words
from turtleking.games.stored_game import IDLE_SECONDS
from turtleking.store.keys import key_of
from turtleking.tables.guests import seated_phones


async def finished(party, guests="Anna Bo Carl", **agreed):
    await party.started(guests, limit=2, **REAL_CARDS, **agreed)
    await party.post("Anna", "menu", type="end_game", version=1)


async def lead_of_home(party, phone="Anna"):
    """The words and the address of its main button."""
    page = await party.phone(phone).get("/")
    ((address, label),) = re.findall(
        r'<a class="button [^"]*primary[^"]*" href="(.*?)">(.*?)<', page.body
    )
    return label, address


async def names_by_phone(party, *phones):
    seated = seated_phones(await party.stored())
    return [seated.get(key_of(phone)) for phone in phones]


async def test_play_again_is_the_tables_rematch_for_as_long_as_the_evening_lasts(party, clock):
    await finished(party)
    label, address = await lead_of_home(party)
    assert label == "Play again"
    assert f'name="rematch" value="{party.id}"' in (await party.phone("Anna").get(address)).body
    clock.now += IDLE_SECONDS
    assert "Who is playing?" in words(await party.phone("Anna").get(address))


async def test_play_again_takes_the_tv_of_a_plain_sheet_along(party):
    party.id = game_of(await party.phone("Anna").post("/new", name=["Anna", "Bo"]))
    await party.sees("tv", "/tv")
    await party.post("Anna", "menu", type="end_game", version=1)
    assert "Rematch" in words(await party.phone("Anna").get((await lead_of_home(party))[1]))


async def test_the_home_page_leads_host_and_guests_back_and_not_to_an_older_game(party, clock):
    party.id = game_of(await party.phone("Anna").post("/new", name=["Ib", "Ea"]))
    await party.post("Anna", "menu", type="end_game", version=1)
    clock.now += 60
    await party.open(**REAL_CARDS)
    back = "Back to the party", f"/g/{party.id}"
    assert [await lead_of_home(party, phone) for phone in ("Anna", "Bo")] == [back, back]
    await party.post("Anna", "start")
    assert await lead_of_home(party) == ("Carry on", f"/g/{party.id}")
    await party.post("Anna", "menu", type="end_game", version=1)
    assert await lead_of_home(party, "Bo") == back
    clock.now += IDLE_SECONDS
    assert "Back to the party" not in words(await party.phone("Bo").get("/"))


async def test_a_new_name_on_the_form_keeps_the_guests_seat_and_turtle(party):
    await finished(party)
    await party.join("Dea")
    before = await party.stored()
    await party.rematch(await party.rematch_form() | {"name": ["Anna", "Bob", "Carl", "Dorte"]})
    assert await party.players() == ["Anna 0 in", "Bob 0 in", "Carl 0 in", "Dorte 0 in"]
    assert await names_by_phone(party, "Bo", "Dea") == ["Bob", "Dorte"]
    assert (await party.stored()).turtles[2] == before.turtles[2]


async def test_one_who_is_added_after_another_was_removed_does_not_get_their_phone(party):
    await finished(party)
    changed = {"name": ["Anna", "Bo", "Mormor"], "rows": "Anna\tBo"}
    await party.rematch(await party.rematch_form() | changed)
    assert await names_by_phone(party, "Bo", "Carl") == ["Bo", None]


async def test_a_renamed_guest_who_has_left_meanwhile_is_not_in_the_rematch(party):
    await finished(party)
    form = await party.rematch_form() | {"name": ["Anna", "Bob", "Carl"]}
    await party.post("Bo", "door", do="leave")
    await party.rematch(form)
    assert await party.players() == ["Anna 0 in", "Carl 0 in"]


async def test_a_given_turtle_stays_though_another_guest_has_chosen_its_colour(party):
    await party.open("Anna", **REAL_CARDS)
    await party.post("Bo", "join", name="Bo", colour="red", shell="star", hat="top")
    await party.post("Anna", "start")
    await party.post("Anna", "menu", type="end_game", version=1)
    await party.rematch()
    looks = [turtle.look for turtle in (await party.stored()).turtles.values()]
    assert looks == ["red-dots-bow", "red-star-top"]


@pytest.mark.parametrize(("agreed", "places"), [({}, "lasted"), ({"places": "total"}, "total")])
async def test_a_party_places_by_who_lasted_unless_the_host_says_otherwise(party, agreed, places):
    await finished(party, **agreed)
    assert (await party.stored()).sheet.rules.places == places
    form = await party.phone("Anna").get(f"/new?rematch={party.id}")
    assert re.search(r'name="places" value="(\w+)"[^>]* checked', form.body)[1] == places


async def test_a_note_is_for_keepers(party):
    await finished(party)
    await party.post("Anna", "label", note="Bo cheats")
    await let_keep(party.db, party.id, key_of("Keeper"))
    views = ("", "/menu", "/sheet", "/tv", "/changes", "/export", "/share", "/sheet.csv", "/label")
    paths = ["/", "/more", "/backup.json", "/c/mine/games", *(f"/g/{party.id}{x}" for x in views)]

    async def shown_to(phone):
        return {x for x in paths if "Bo cheats" in str((await party.phone(phone).get(x)).body)}

    assert await shown_to("Bo") == await shown_to("Watcher") == set()
    for phone in ("Anna", "Keeper"):
        assert await shown_to(phone) >= {"/more", f"/g/{party.id}", f"/g/{party.id}/menu"}
    party.clock.now += 60
    await party.post("Bo", "door", do="take-over")
    assert "You run the table" in await party.sees("Bo")
    assert await shown_to("Bo") == set()
