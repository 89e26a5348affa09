import json
from datetime import date

import pytest

from turtleking.formats.backup import LARGEST_BACKUP, is_json, stand_in, write_backup
from turtleking.formats.document import Document, Label, SavedClub, SavedEntry, SavedGame
from turtleking.imports.backups import read_backup
from turtleking.rules import Malformed
from turtleking.rules.dealing.play_mode import PlayMode


def document(club_id):
    game = SavedGame(
        id="a" * 20,
        club=club_id,
        log=(SavedEntry(1.5, {"type": "undone"}, "command", "print"),),
        label=Label(date=date(2026, 7, 11), group="Åses ferie"),
        way=PlayMode(app_deals=True),
    )
    return Document((SavedClub(id=club_id, origin="o" * 20, name="Sørens klub"),), (game,))


TEXT = write_backup(document("secret")).decode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_backup_reads_back_however_an_editor_saved_it(encoding):
    raw = f"\n{json.dumps(json.loads(TEXT), indent=2, ensure_ascii=False)}".encode(encoding)
    assert is_json(raw)
    assert read_backup(raw) == document(stand_in("secret"))


@pytest.mark.parametrize("raw", [b"", b"Anna,Bo", b"[Anna],{Bo}", b"{Anna},Bo", b"PK\x03\x04\0\0"])
def test_a_sheet_is_not_taken_for_json(raw):
    assert not is_json(raw)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TEXT[:-20], "damaged or cut short"),
        (f"// From my phone\n{TEXT}", "Line 1, “// From my phone”, is not part of a backup"),
        (f"{TEXT}\n# Saved in May", "Line 3, “# Saved in May”"),
        (f"```json\n{TEXT}```", "Line 1, “```json”"),
        ("[]", "not a Turtle King backup"),
        (TEXT.replace("turtleking-backup", "other"), "not a Turtle King backup"),
        (TEXT.replace('"version":4', '"version":6,"more":1'), "newer Turtle King"),
        (TEXT.replace('"version":4', '"version":0'), "“version”"),
        (TEXT.replace('"version":4,', ""), "“version”"),
        (TEXT.replace("2026-07-11", "2026-02-31"), "“date”"),
        (TEXT.replace('"label"', '"hosts":[],"label"'), "“hosts”"),
        (TEXT.replace("1.5", '"noon"'), "“at”"),
        (TEXT.replace('"undone"', "[" * 20 + "]" * 20), "damaged or cut short"),
    ],
    ids=lambda value: value[-12:],
)
def test_a_damaged_backup_is_refused(text, cause):
    with pytest.raises(Malformed, match=cause):
        read_backup(text.encode())


def test_a_backup_that_is_too_large_is_refused():
    with pytest.raises(Malformed, match="at most 32 MB"):
        read_backup(TEXT.encode().ljust(LARGEST_BACKUP + 1))
