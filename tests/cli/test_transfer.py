import json
import locale
import os
from datetime import date

import pytest

from tests.servers import turtleking
from tests.sheet_files import reading, workbook
from tests.stored_games import GUEST, Visitor, history_of
from tests.stories import play
from turtleking.cli.export import _separators
from turtleking.cli.files import write_new
from turtleking.formats.backup import LARGEST_BACKUP
from turtleking.rules import Refusal
from turtleking.store import GameRow

SEASON = "11/7/2026\nAnna,Bo\n1,\n\nIb,Åse\n,2\n"


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Runs in a folder of its own, on the database of the `db` fixture."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TURTLEKING_DATABASE", f"sqlite:///{tmp_path}/games.db")
    (tmp_path / "season.csv").write_text(SEASON, "utf-8")
    return lambda line: turtleking(*line.split())


async def stored(db):
    rows = await db.run(lambda tx: tx.find(GameRow, ("date", "order"), erase_at=None))
    return rows[::-1]


async def test_a_season_is_imported_once_and_a_phone_becomes_its_keeper(command, db):
    first = command("import season.csv --group Klubben")
    assert ("2 games added." in first.stdout, first.stderr) == (True, "")
    assert first.stdout.startswith("Found 2 games and 4 players.\nNo limit is given for 2 games")
    assert "2 games already here." in command("import season.csv").stdout

    await Visitor(db, "guest").post("/bring", link=first.stdout.split()[-1])
    listed = (await history_of(db, GUEST)).played
    assert [(str(x.row.date), x.row.group) for x in listed] == [("2026-07-11", "Klubben")] * 2
    assert "2 games already here." in command("import season.csv").stdout


async def test_doubts_are_printed_and_strict_refuses_them(command, db, tmp_path):
    (tmp_path / "doubtful.csv").write_text("Anna,Bo,Giver\n2,,Bo\n2,,\n2,,", "utf-8")
    strict = command("import doubtful.csv --strict")
    assert (strict.returncode, await stored(db)) == (1, [])
    assert "Doubt at C1: This was left out: “Giver”, “Bo”." in strict.stderr
    assert "Doubt at C1" in command("import doubtful.csv").stdout
    assert "already here" in command("import doubtful.csv --strict --column giver=ignore").stdout
    assert "answers that were given" in command("import doubtful.csv --strict").stdout


async def test_a_mended_file_is_a_doubt_until_it_replaces_and_an_undo_brings_back(
    command, db, tmp_path
):
    async def deals():
        return [x.deals for x in await stored(db)]

    command("import season.csv")
    (tmp_path / "season.csv").write_text(f"{SEASON}1,", "utf-8")
    assert "mended copy" in command("import season.csv --strict").stderr
    assert "Without --replace" in command("import season.csv").stdout
    assert await deals() == [1, 1, 2]
    assert "of 1 game of 2026-07-11." in (said := command("import season.csv --replace").stdout)
    assert "1 game replaced." in said
    assert await deals() == [1, 2]
    command("import --undo")
    assert await deals() == [1, 1, 2]


async def test_typed_games_with_no_king_are_one_doubt_and_an_exported_one_is_none(command, db):
    said = command("import season.csv --dates day-first --strict").stderr
    assert (said.count("no king"), "Doubt at A2: 2 games have no king" in said) == (1, True)
    command("import season.csv")
    command(f"export {(await stored(db))[0].id} --output game.csv")
    assert command("import game.csv --strict --database sqlite:///other.db").returncode == 0


async def test_one_faulty_tab_stops_the_import(command, db, tmp_path):
    book = workbook(Friday=[["Anna", "Bo"], [1]], Sunday=[["Anna", "Bo"], [1, 2]])
    (tmp_path / "season.xlsx").write_bytes(book)
    run = command("import season.xlsx")
    assert (run.returncode, run.stdout) == (1, "")
    assert run.stderr.startswith("Game 2, tab 'Sunday': Row 2")
    assert await stored(db) == []


def test_a_long_import_shows_progress_and_its_backup_moves_to_another_database(command, tmp_path):
    (tmp_path / "long.csv").write_text(f"{SEASON}\n" * 125, "utf-8")
    assert "50% done" in command("import long.csv").stderr
    assert command("export --output all.json").stdout == "Wrote 250 games to all.json.\n"
    assert "250 games added." in command("import all.json --database sqlite:///other.db").stdout
    again = command("export --database sqlite:///other.db").stdout
    there, here = json.loads(again), json.loads((tmp_path / "all.json").read_bytes())
    assert there["clubs"][0]["people"] == here["clubs"][0]["people"]
    assert [x | {"club": ""} for x in there["games"]] == [x | {"club": ""} for x in here["games"]]


async def test_one_game_as_a_sheet(command, db, tmp_path):
    command("import season.csv --limit 2")
    game_id = (await stored(db))[-1].id
    assert command(f"export {game_id[:8]} --output game.XLSX").returncode == 0
    danish = command(f"export {game_id} --format csv --language da").stdout
    assert "Grænse;2" in danish
    assert "Limit;2" in command(f"export {game_id} --format csv --region dk").stdout
    assert "Grænse,2" in command(f"export {game_id} --format csv --language da --region US").stdout
    for found in (reading(danish), reading((tmp_path / "game.XLSX").read_bytes())):
        assert found.game == play("Ib Åse", "Åse:showdown", limit=2)
        assert found.date == date(2026, 7, 11)


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("export --output season.csv --format json", 1, "already there"),
        ("export --output no/all.json", 1, "no folder"),
        ("export --format csv", 2, "one game"),
        ("export --region Denmark", 2, "two letters"),
        ("export nothing", 1, "No game has"),
        ("import missing.csv", 1, "missing.csv"),
        ("import odd.json", 1, "“�[2J”"),
        ("import odd.json --limit 4", 2, "for sheets"),
        ("import", 2, "either a FILE"),
        ("import --undo", 1, "cannot be undone"),
        ("import season.csv --rows deal --numbers final", 2, "sips or running"),
        ("import season.csv --column Anna", 2, "NAME=ROLE"),
        ("import season.csv --column Tove=ignore", 1, "It has: 'Anna', 'Bo'"),
    ],
)
def test_refusals_leave_the_folder_as_it_was(command, tmp_path, line, status, cause):
    (tmp_path / "odd.json").write_text(r'{"format":"turtleking-backup","version":1,"\u001b[2J":1}')
    run = command(line)
    assert (run.returncode, run.stdout) == (status, "")
    assert cause in run.stderr
    assert (tmp_path / "season.csv").read_text("utf-8") == SEASON
    assert not list(tmp_path.glob("*.part"))


def test_csv_follows_the_machine_unless_an_option_says(monkeypatch):
    monkeypatch.setattr(locale, "setlocale", lambda category, name: None)
    monkeypatch.setattr(locale, "localeconv", lambda: {"decimal_point": ","})
    assert (_separators(None, None), _separators("en", None)) == ((";", ","), (",", "."))


def test_a_backup_of_any_size_is_imported(command, tmp_path):
    command("import season.csv")
    (tmp_path / "all.json").write_bytes(command("export").stdout.encode().ljust(LARGEST_BACKUP + 9))
    assert "2 games added." in command("import all.json --database sqlite:///other.db").stdout


def test_a_full_disk_leaves_no_file(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError("No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        write_new(tmp_path / "all.json", [b"{}"])
    assert list(tmp_path.iterdir()) == []


def test_a_taken_name_is_refused_before_anything_is_written(tmp_path):
    file, parts = tmp_path / "all.json", iter([b"new"])
    file.write_bytes(b"old")
    with pytest.raises(Refusal, match="already there"):
        write_new(file, parts)
    assert list(parts) == [b"new"]
    assert file.read_bytes() == b"old"


def test_a_name_that_is_taken_during_the_writing_is_left_alone(tmp_path):
    file = tmp_path / "all.json"

    def parts():
        file.write_bytes(b"old")
        yield b"new"

    with pytest.raises(Refusal, match="already there"):
        write_new(file, parts())
    assert list(tmp_path.iterdir()) == [file]
    assert file.read_bytes() == b"old"
