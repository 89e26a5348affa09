"""The links and tokens in d14d25d/ give what they gave, and can be ended as before."""

import pytest

from tests.releases.frozen import (
    CLUBS,
    EXPECTED,
    GAMES,
    WAYS,
    open_link,
    rights_expected,
    rights_of,
)
from tests.stored_games import get

LINKS, PHONES = EXPECTED["links"], EXPECTED["phones"]
CLUB = f"/c/{CLUBS['Sommerhuset']}"
# A transfer link now brings all that its user has: clubs and deleted games too. The games that
# `turtleking import` stored belong to the phone that claimed them, and no other link leads to them.
GIVES_NOW = {
    "transfer link, used by the second phone": [PHONES["first phone"], PHONES["second phone"]],
    "transfer link, used by the member's second phone": [PHONES["member"]],
    "transfer link of turtleking import, claimed": [PHONES["claimer of the import"]],
    "transfer link of turtleking import, unused": [
        {"hosts": ["by turtleking import, after the claim"], "only_keeps": [], "clubs": {}}
    ],
}


@pytest.mark.parametrize("way", WAYS)
async def test_every_link_still_works_or_is_still_dead(upgraded):
    for name, link in LINKS.items():
        stranger = upgraded.phone(f"who opens the {name}")
        assert ((await open_link(stranger, link["path"])).status == 200) == link["works"], name
        expected = rights_expected(*GIVES_NOW.get(name, [link["gives"]]))
        assert await rights_of(stranger) == expected, name


@pytest.mark.parametrize("way", WAYS)
async def test_every_token_commands_the_same_games(upgraded):
    sheets = [name for name, game in EXPECTED["games"].items() if game["api_status"] == 200]
    for number, old in enumerate(EXPECTED["tokens"].values()):
        commanded = []
        for name in sheets:
            version = (await get(upgraded.db, GAMES[name])).game.version
            command = {"id": f"probe {number}", "version": version, "type": "rename_player"}
            command |= {"player": 1, "name": f"Probe {number}"}
            answer = await upgraded.api(f"/api/games/{GAMES[name]}/commands", old["token"], command)
            assert answer.status_code in (200, 403), name
            commanded += [name] * answer.is_success
        assert commanded == old["may_command"]
        for club in ("Sommerhuset", "Kontoret"):
            game = {"players": ["Ada", "Bo"], "club": CLUBS[club]}
            answer = await upgraded.api("/api/games", old["token"], game)
            assert answer.status_code == (201 if club in old["clubs"] else 403)


async def test_renewing_the_link_to_join_shuts_out_the_members_on_all_their_phones(upgraded):
    await upgraded.phone("owner").post(f"{CLUB}/links", do="renew-join")
    for name in ("member", "member's second phone", "offline member"):
        keeps = (await rights_of(upgraded.phone(name)))["keeps"]
        assert not [game for game in keeps if game.startswith("club:")], name
    assert (await rights_of(upgraded.phone("second owner")))["clubs"] == {"Sommerhuset": "owner"}
    for name in ("member link, after the renewal", "member link, made by a member, unused"):
        assert (await open_link(upgraded.phone("stranger"), LINKS[name]["path"])).status == 403


async def test_renewing_all_links_shuts_out_the_second_owner(upgraded):
    await upgraded.phone("owner").post(f"{CLUB}/links", do="renew-all")
    assert (await rights_of(upgraded.phone("second owner")))["keeps"] == set()
    assert (await rights_of(upgraded.phone("owner")))["clubs"] == {"Sommerhuset": "owner"}


async def test_a_keeper_link_can_be_taken_back(upgraded):
    host, game = upgraded.phone("first phone"), GAMES["with a guest keeper"]
    await host.post(f"/g/{game}/share", do="take-back")
    guest = upgraded.phone("guest keeper")
    assert (await open_link(guest, LINKS["keeper link, used"]["path"])).status == 403
    assert (await rights_of(guest))["keeps"] == {"guest keeper's own"}
