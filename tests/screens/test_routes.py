"""What holds for every route: it guards what its path names, and is one transaction."""

import json

import pytest

from tests.stored_games import Visitor, addresses, get, keeper_link, seated, words
from turtleking.games import commands
from turtleking.rules import RecordDeal
from turtleking.screens import routes
from turtleking.screens.errors import InTheFuture
from turtleking.screens.play.menu.handlers import menu
from turtleking.screens.route import Route
from turtleking.store import Change, Device, Link
from turtleking.store.records.kinds import KINDS

ACTIONS = [
    "sit",
    "stand",
    "deal",
    "pause",
    "resume",
    "skip",
    "shout",
    "hold",
    "peek",
    "pass",
    "pour",
    "full",
    "call-off",
    "interrupt",
    "leave",
    "return",
    "remove",
    "lock",
    "unlock",
    "bot",
    "invite",
    "take-back",
    "add",
    "renew-look",
    "renew-join",
    "renew-all",
    "way-back",
    "undo",
    "to_group",
    "to_club",
    "delete",
    "bring-back",
    "erase",
]
# The routes that do one of several things. Any other gets the form once.
WITH_ACTIONS = ("/felt", "/door", "/share", "/links", "/select", "/deleted", "/phones")


async def all_records(db):
    async def read(tx):
        return {(kind, each.key): each for kind in KINDS for each in await tx.find(kind)}

    return await db.run(read)


async def a_form_for_any_route(db, stored):
    """It names the club and the game wherever a form can, and a member's would be accepted."""
    change, *_ = await db.run(lambda tx: tx.find(Change, club=stored.club.id))
    tap = {"id": "tap", "kind": "deal", "shown": 1, "seen": 1, "player": 3, "outcome": "turtle"}
    form = dict.fromkeys(("game", "table", "rematch"), stored.id)
    form |= dict.fromkeys(("club", "to_club"), stored.club.look)
    form |= dict.fromkeys(("new_name", "club_name", "note", "group", "to_group"), "Troll")
    form |= {"name": ["Dea", "Emil"], "king": "Dea", "date": "2026-12-24", "place": 1, "limit": 9}
    form |= {"type": "end_game", "version": 1, "taps": json.dumps([tap]), "change": change.id}
    form |= {"deal": stored.row.deal.id, "player": 3, "card": 0, "outcome": "turtle"}
    form |= {"colour": "red", "shell": "dots", "hat": "bow", "person": stored.row.people["bo"]}
    return form | {"app_deals": False, "link": "#guess"}


@pytest.mark.parametrize("phone", ["stranger", "watcher"])
async def test_no_route_lets_an_outsider_change_anything_or_see_a_secret(db, family, party, phone):
    """The stranger has the game's address. The watcher also has the link to look at the club."""
    await family.enter("Anna Bo Farmor")
    await family.post("Anna", "/join", link=family.links["join"])
    await party.open("Anna Bo", club=family.id)
    await party.join("Anna", "Farmor", other=1)
    await party.post("Anna", "start")
    await party.post("Anna", "door", do="lock")
    await party.to_the_pour()
    keeper = await keeper_link(db, party.id, "Anna")
    await family.post("owner", "/links", do="renew-look")
    stored, visitor = await party.stored(), Visitor(db, phone)
    form, before = await a_form_for_any_route(db, stored), await all_records(db)

    secrets = {link.partition("#")[2] for link in (keeper, family.links["join"])}
    secrets |= {key for kind, key in before if kind in (Device, Link)}
    if phone == "stranger":
        secrets |= {stored.club.look, stored.club.id, stored.club.name}
        form |= dict.fromkeys(("club", "to_club"), stored.club.id)

    def known(address):
        return address.replace(stored.club.look, form["club"])

    asked = [(known(each), await visitor.get(known(each))) for each in addresses(stored, "GET")]
    for address in map(known, addresses(stored, "POST")):
        for action in ACTIONS if address.endswith(WITH_ACTIONS) else ["undo"]:
            asked.append((address, await visitor.post(address, do=action, **form)))
        asked.append((address, await visitor.post(address, **form | {"rematch": ""})))

    for address, page in asked:
        typed = {form["club"]} if not address.startswith("/g/") else set()
        assert page.status < 500, address
        assert not [each for each in secrets - typed if each in str(page.body)], address
    after, theirs = await all_records(db), {stored.club.id, stored.id}
    assert {key: after.get(key) for key in before} == before
    for record in (after[key] for key in after.keys() - before.keys()):
        assert not theirs & {getattr(record, field, None) for field in ("club", "table", "show")}


async def test_a_refused_form_stores_nothing_of_what_it_had_done_before(db, monkeypatch):
    async def act(request, stored):
        await commands.run(request.tx, stored, RecordDeal(1, "turtle"), "one", 1)
        raise InTheFuture(date="Tomorrow")

    monkeypatch.setattr(routes, "ROUTES", [Route("/g/{stored}/menu", menu, act)])
    stored, before = await seated(db), await all_records(db)
    assert "Tomorrow has not come" in words(await Visitor(db).post(f"/g/{stored.id}/menu"))
    assert (await all_records(db), await get(db, stored.id)) == (before, stored)


async def test_a_form_that_overfills_the_club_leaves_no_game_and_no_person(db, family, monkeypatch):
    monkeypatch.setattr("turtleking.games.players.MOST_PEOPLE", 2)
    before = await all_records(db)
    page = await family.post("member", "/new", name=["Anna", "Bo", "Carl"], club=family.id)
    assert "A club holds at most 2 people" in words(page)
    assert await all_records(db) == before
