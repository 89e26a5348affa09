import re

import pytest

from tests.stored_games import HOST, Visitor, addresses, get, history_of, run, seated, words
from tests.stories import told
from turtleking import rules

MARKUP = '<i>"Bo</i>'


KEEPERS_ONLY = ("/way", "/players", "/house-rules", "/deals/1", "/label")
KEEPERS_ONLY += ("/turtle?player=2", "/lobby", "/guests", "/names")
REFUSED = {
    "/j/ACDEFH": 404,  # No game has this code.
    "/j/ACDEFH/guess": 404,
    "/keep": 403,  # No keeper link has been made.
    "/send": 404,  # Only a site with no server has it.
}


def expected_status(address, game_id, device):
    if address == f"/g/{game_id}/result":  # This game has a sheet.
        return 403 if device == "watcher" else 404
    if re.fullmatch("/c/.*/(settings|links|members)", address):  # Only a named club has these.
        return 404
    if address.startswith("/t/"):  # A game is no tournament.
        return 404
    if address.startswith("/c/"):  # Nobody else can look at a user's own club.
        return 404 if device == "watcher" and not address.endswith("/join") else 200
    page = address.removeprefix(f"/g/{game_id}")
    return REFUSED.get(page, 403 if device == "watcher" and page in KEEPERS_ONLY else 200)


async def eventful(db):
    """A game with every kind of change in it."""
    return await run(
        db,
        await seated(db, f"Anna {MARKUP} Carl", limit=4, drink=MARKUP),
        *[rules.RecordDeal(2, "showdown")] * 2,
        rules.AddPlayer("Gone"),
        rules.Undo(),
        rules.InsertDeal(1, 1, "turtle"),
        rules.CorrectDeal(1, 3, "turtle"),
        rules.DeleteDeal(1),
        rules.ChangeRules({"limit": 2}, strike=True),
        rules.AddPlayer("Dea"),
        rules.RenamePlayer("Dea", f"{MARKUP}2"),
        rules.WithdrawPlayer(3),
        rules.ReinstatePlayer(3),
        rules.Undo(),
        rules.Redo(),
    )


@pytest.mark.parametrize("language", ["en", "da"])
@pytest.mark.parametrize("device", ["host", "watcher"])
async def test_names_stay_text_and_keys_stay_secret_on_every_page(db, language, device):
    stored, visitor = await eventful(db), Visitor(db, device, language)
    for ending in ([], [rules.EndGame()]):
        stored = await run(db, stored, *ending)
        for address in addresses(stored, "GET"):
            response = await visitor.get(address)
            assert response.status == expected_status(address, stored.id, device), address
            if response.media_type == "text/html":
                assert not re.search(r'<i>|"Bo\b', response.body), address
                assert HOST not in response.body, address


@pytest.mark.parametrize("junk", ["", "x", "-1", "9" * 30, "\0", "٣"])
async def test_junk_in_any_form_gets_a_page(db, junk):
    stored, visitor = await eventful(db), Visitor(db)
    names = "version player outcome deal limit cards name start link rematch language back do"
    names += " date group pace temper bots players card grids today"
    for address in (each for each in addresses(stored, "POST") if not each.endswith("/delete")):
        for kind in ("correct_deal", "add_player", "change_rules", junk):
            response = await visitor.post(address, type=kind, **dict.fromkeys(names.split(), junk))
            assert response.status < 500
    assert (await get(db, stored.id)).game == stored.game


async def test_the_list_of_changes_tells_everything(db):
    text = words(await Visitor(db).get(f"/g/{(await eventful(db)).id}/changes"))
    for told_there in (
        "Undone: Gone joined on 0 sips",
        "Deal 1 corrected: Carl shouted turtle (was: Anna shouted turtle)",
        "House rules changed: Limit 2 (1 later entry struck)",
        "Redone: Carl came back",
    ):
        assert told_there in text


async def test_a_form_sent_twice_counts_once(db):
    visitor = Visitor(db)
    for _ in range(2):
        await visitor.post("/new", id="form", name=["Anna", "Bo", ""])
    (game,) = (await history_of(db)).played
    for _ in range(2):
        await visitor.post(f"/g/{game.id}/deals?player=2&outcome=turtle", version=1)
    assert told((await get(db, game.id)).game) == "Bo:turtle"


async def test_a_refusal_is_in_the_phones_language_and_keeps_what_was_typed(db):
    response = await Visitor(db, language="da").post("/new", name=["Åse", "ÅSE"], limit=9)
    assert response.status == 422
    assert "To spillere kan ikke begge hedde ÅSE." in words(response)
    assert all(f'value="{typed}"' in response.body for typed in ("Åse", "ÅSE", 9))


async def test_the_language_switch_leads_to_no_other_site(db):
    response = await Visitor(db).post("/language", language="da", back="//elsewhere.test")
    assert 'data-path="/"' in response.body
    assert response.language == "da"


async def test_a_phone_without_cookies_is_told_so(db):
    response = await Visitor(db, device="").post("/new", name=["Anna", "Bo"])
    assert "Allow cookies" in words(response)
