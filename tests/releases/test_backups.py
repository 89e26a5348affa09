"""The backups in d14d25d/, as a new phone imports each into an empty installation."""

import pytest

from tests.releases.frozen import (
    EXPECTED,
    FOLDER,
    MERGED,
    NAMES,
    asked_by,
    by_name,
    check_club,
    check_games,
    games_shown,
    hall_of_fame,
    history_of,
    installation,
    rights_of,
)
from turtleking.clubs import clubs


@pytest.mark.parametrize("name", EXPECTED["backups"])
async def test_a_backup_gives_the_same_games_people_and_standings(name, tmp_path, then):
    old = EXPECTED["backups"][name]
    async with installation(f"sqlite:///{tmp_path}/games.db", then) as server:
        phone = server.phone("new phone")
        for _ in range(2):  # The second time changes nothing.
            assert (await phone.post("/files", (FOLDER / name).read_bytes())).status == 200
            assert await check_games(server.db, old["games"], MERGED) == old["games"].keys()
        assert await hall_of_fame(phone) == by_name(old["phone"]["hall_of_fame_outside_clubs"])
        rights = await rights_of(phone)
        assert rights["invites"] == set(old["phone"]["hosts"])
        assert rights["clubs"] == old["phone"]["clubs"]

        (club,) = await asked_by(phone, clubs.of_user)
        listed = [NAMES[game.id] for game in (await history_of(phone, club.id)).played]
        assert listed[::-1] == [
            x for x in old["phone"]["history"] if x != "restored under a new id"
        ]
        if "club" in old:
            await check_club(server, club.look, old["club"], phone.device)


@pytest.mark.parametrize(
    ("name", "phone"),
    [
        ("backup-2.json", "importer"),
        ("backup-3.json", "first phone"),
        ("club-backup.json", "owner"),
    ],
)
async def test_a_backup_of_what_the_installation_has_changes_nothing(upgraded, name, phone):
    before = await games_shown(upgraded.db), await hall_of_fame(upgraded.phone(phone))
    assert (await upgraded.phone(phone).post("/files", (FOLDER / name).read_bytes())).status == 200
    assert (await games_shown(upgraded.db), await hall_of_fame(upgraded.phone(phone))) == before
