"""The installation in d14d25d/ shows what it showed, however it comes to this release."""

import pytest
from sqlalchemy import select

from tests.releases.frozen import (
    CLUBS,
    DEVICES,
    EXPECTED,
    GAMES,
    MERGED,
    NAMES,
    WAYS,
    asked_by,
    by_name,
    check_club,
    check_games,
    games_shown,
    hall_of_fame,
    history_of,
    old_rows,
    rights_expected,
    rights_of,
    standings_shown,
)
from tests.stored_games import get, words
from turtleking.clubs import history
from turtleking.clubs.phones import MACHINE
from turtleking.clubs.totals import recount
from turtleking.games import erasing
from turtleking.imports import undoing
from turtleking.sql.schema import events

in_every_way = pytest.mark.parametrize("way", WAYS)

PHONES = EXPECTED["phones"]
SHARED_A_TRANSFER_LINK = [("first phone", "second phone"), ("member", "member's second phone")]
# They kept games of another phone's, and such a game now counts only in that phone's club.
KEPT_FOR_OTHERS = {
    "guest keeper": ["with a guest keeper"],
    "keeper from the second game": ["shared chain 3, started by the guest", "shared chain 2"],
    "host by turtleking games": ["shut-out member's own"],
    "offline member": ["replica: only helps to keep"],
    "guest in a club's game": ["club: by the shut-out member"],
    "member who left": ["club: by the member who left"],
}


def counted_outside_clubs(game):
    return EXPECTED["games"][game]["over"] and not EXPECTED["games"][game]["club"]


def phones_of_user(name):
    return [PHONES[x] for x in next((x for x in SHARED_A_TRANSFER_LINK if name in x), [name])]


@in_every_way
async def test_every_game_and_result_is_as_it_was(upgraded):
    assert await check_games(upgraded.db, EXPECTED["games"], MERGED) == EXPECTED["games"].keys()
    for name, game in EXPECTED["games"].items():
        answer = await upgraded.api(f"/api/games/{GAMES[name]}")
        page = await upgraded.phone("first phone").get(f"/g/{GAMES[name]}")
        assert answer.status_code == game["api_status"], name
        assert page.status == (404 if game["deleted"] else 200), name


@in_every_way
async def test_no_event_is_rewritten(upgraded, tmp_path):
    sheets = {GAMES[name] for name, game in EXPECTED["games"].items() if not game["only_result"]}
    before = [tuple(x.values()) for x in old_rows(tmp_path)["events"] if x["game_id"] in sheets]
    with upgraded.db.store.engine.connect() as db:
        assert sorted(map(tuple, db.execute(select(events)))) == sorted(before)


@in_every_way
async def test_clubs_have_the_same_people_and_standings(upgraded):
    tokens = {
        "Sommerhuset": DEVICES["member"],
        "Kontoret": EXPECTED["tokens"]["member token of Kontoret"]["token"],
    }
    for name, token in tokens.items():
        for asker in (None, token):
            await check_club(upgraded, CLUBS[name], EXPECTED["clubs"][name], asker)
    assert (await upgraded.api(f"/api/clubs/{CLUBS['Nedlagt']}")).status_code == 404


@in_every_way
async def test_every_phone_has_the_rights_of_its_user(upgraded):
    for name in PHONES:
        assert await rights_of(upgraded.phone(name)) == rights_expected(*phones_of_user(name)), name


@in_every_way
async def test_a_phones_own_club_is_its_hall_of_fame_without_shared_clubs_games(upgraded):
    for name, old in PHONES.items():
        phone, helped = upgraded.phone(name), KEPT_FOR_OTHERS.get(name, [])
        own = [
            game for game in (await history_of(phone)).played if NAMES[game.id] in old["history"]
        ]
        assert [NAMES[game.id] for game in reversed(own)] == [
            x for x in old["history"] if not EXPECTED["games"][x]["club"] and x not in helped
        ], name
        kept = await asked_by(phone, history.at_others_tables)
        assert [NAMES[row.id] for row in kept] == helped, name
        if len(phones_of_user(name)) == 1 and not any(map(counted_outside_clubs, helped)):
            assert await hall_of_fame(phone) == by_name(old["hall_of_fame_outside_clubs"]), name


async def test_a_guest_keepers_hall_of_fame_has_only_its_own_games(upgraded):
    hall = await hall_of_fame(upgraded.phone("guest keeper"))
    assert [(x["name"], x["crowns"], x["games"], x["turtle"]) for x in hall.values()] == [
        ("Gustav", 1, 1, "orange-stripes-cap"),
        ("Anna", 0, 1, "grey-star-top"),
    ]


@in_every_way
@pytest.mark.parametrize(
    ("first", "second", "played_since"),
    [
        ("first phone", "second phone", "first phone's, after the transfer"),
        ("member", "member's second phone", "in the deleted club, by a member"),
    ],
)
async def test_a_phone_that_took_over_has_its_hall_of_fame_and_what_the_first_played_since(
    upgraded, first, second, played_since
):
    own = await history_of(upgraded.phone(second))
    as_it_was = [x for x in own.played if NAMES[x.id] != played_since and (x.deals or x.king)]
    standings = recount(own.club, own.roster, as_it_was).standings
    assert standings_shown(standings) == by_name(PHONES[second]["hall_of_fame_outside_clubs"])
    assert played_since in [NAMES[game.id] for game in own.played]
    assert (await history_of(upgraded.phone(first))).played == own.played


async def test_the_clubs_pages_open(upgraded):
    for phone, club in (("second phone", "mine"), ("owner", CLUBS["Sommerhuset"])):
        for page in ("", "/kings", "/people", "/games", "/deleted", "/changes", "/backup.json"):
            assert (await upgraded.phone(phone).get(f"/c/{club}{page}")).status == 200, page
    for name in PHONES:
        assert (await upgraded.phone(name).get("/")).status == 200, name


async def test_a_rematch_still_follows_its_game(upgraded):
    for name, rematch in (
        ("chain 1", "chain 4, by the second phone"),
        ("club: chain 1", "club: chain 2, by another member"),
        ("shared chain 2", "shared chain 3, started by the guest"),
        ("shared chain 1", None),  # Another keeper came, so the next game began a table.
    ):
        assert NAMES.get((await get(upgraded.db, GAMES[name])).rematch) == rematch


async def test_a_former_name_and_a_merged_one_still_find_their_people(upgraded):
    roster = (await history_of(upgraded.phone("member"), CLUBS["Sommerhuset"])).roster
    assert roster.find("Store Carl").former_names == ("Carl",)
    assert roster.find("Carl").name == "Carl"  # Someone new has taken the name.
    assert roster.counted_as(roster.find("inge")).name == "Farmor"


async def test_a_deleted_game_waits_out_its_ten_minutes(upgraded, then):
    await upgraded.db.run(erasing.erase_some_that_are_due)
    assert (await games_shown(upgraded.db)).keys() == EXPECTED["games"].keys()
    assert "Zenia" in words(await upgraded.phone("first phone").get("/c/mine/deleted"))
    then.now += 600
    await upgraded.db.run(erasing.erase_some_that_are_due)
    gone = EXPECTED["games"].keys() - await games_shown(upgraded.db)
    assert gone == {"deleted", "club: deleted"}


@in_every_way
async def test_answers_about_a_file_are_remembered(upgraded):
    for name, imported in EXPECTED["remembered_answers"].items():
        preview = await upgraded.phone(name).post("/files", pasted=imported["sheet"])
        assert "answers from last time" in words(preview)


async def test_the_commands_last_import_can_still_be_undone(upgraded):
    await upgraded.db.run(undoing.undo, MACHINE)
    deleted = {name for name, game in (await games_shown(upgraded.db)).items() if game["deleted"]}
    assert deleted == {"by turtleking import, after the claim", "deleted", "club: deleted"}


@in_every_way
async def test_a_result_sent_to_the_api_again_is_not_stored_again(upgraded):
    for sent in EXPECTED["api_results"].values():
        assert (await upgraded.api(sent["path"], sent["token"], sent["body"])).status_code == 200
    assert (await games_shown(upgraded.db)).keys() == EXPECTED["games"].keys()
