import json
import re

import pytest

from tests.servers import turtleking
from tests.stories import play
from turtleking.formats.codec import dump
from turtleking.formats.sheet_json import sheet_fields
from turtleking.formats.sheets import write_csv


@pytest.fixture
def score(tmp_path):
    def run(content, *options, **environment):
        file = tmp_path / "sheet"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return turtleking("score", file, *options, **environment)

    return run


def rows(text):
    lines = [line for line in text.splitlines() if line.startswith("│")]
    return [[cell.strip() for cell in line.split("│")[1:-1]] for line in lines]


def test_the_sheet_and_the_standings(score):
    game = play("Anna Bo", "Åse:join Bo:showdown Åse:leave", limit=2)
    shown = score(write_csv(game.sheet, None, None, "da")).stdout
    assert rows(shown) == [
        ["Deal", "Anna", "Bo", "Åse"],
        ["", "", "", "in on 0"],
        ["1", "", "2", ""],
        ["", "", "", "left"],
        ["Total", "0", "2", "0"],
        ["Place", "Player", "Sips", "Status"],
        ["1", "Anna", "0", "king"],
        ["2", "Bo", "2", "out in deal 1"],
        ["3", "Åse", "0", "left"],
    ]
    assert shown.startswith("Limit 2\n")
    assert shown.endswith("Anna is the Turtle King.\n")


def test_json_is_a_sheet_that_says_where_its_limit_came_from(score):
    answer = json.loads(score("11/7-2026\nAnna;Bo\n;2", "--json", "--limit", 2).stdout)
    filed = {"date": "2026-07-11", "group": None, "limit_from": "asked", "doubts": []}
    game = play("Anna Bo", "Bo:showdown", limit=2)
    assert answer == dump(sheet_fields(game.sheet, game.version)) | filed
    assert (answer["rules"]["places"], answer["deals"][0]["sips"]) == ("total", 2)


def test_texts_stay_text_in_colour_and_the_default_limit_is_told(score):
    sheet = "\x1b]0;title\x07\n[red]Anna[/],:turtle:\n1,"
    shown = score(sheet, FORCE_COLOR="1", TERM="xterm", NO_COLOR="").stdout
    plain, colours = re.subn(r"\x1b\[[0-9;]*m", "", shown)
    assert colours
    assert "\x1b" not in plain
    assert rows(plain)[0] == ["Deal", "[red]Anna[/]", ":turtle:"]
    assert "Limit 6 (the default" in plain


def test_a_full_table_fits_a_narrow_console_that_lacks_some_letters(score):
    names = [f"Player{number}" for number in range(25)]
    run = score(",".join([*names, "ليلى"]) + "\n1", COLUMNS="60", PYTHONIOENCODING="ascii")
    assert [name for name in names if run.stdout.count(f" {name} ") < 2] == []
    assert max(len(line) for line in run.stdout.splitlines() if line.startswith("|")) <= 60


def test_several_games_need_a_choice(score):
    season = "Friday\nAnna,Bo\n1,\n\nIb,Li\n,2"
    run = score(season, "--json")
    assert (run.returncode, run.stdout) == (1, "")
    assert "--game N (1: Friday; 2: Ib, Li)" in run.stderr
    assert json.loads(score(season, "--json", "--game", 2).stdout)["players"][1]["total"] == 2
    assert score(season, "--game", 3).returncode == 2


@pytest.mark.parametrize(
    ("content", "cause"), [("Anna,Bo\n1,2", "Row 2"), ("", "no sheet"), ('{"a":1}', "import")]
)
def test_a_refusal_is_one_line(score, content, cause):
    run = score(content, "--json")
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (1, "", 1)
    assert cause in run.stderr


def test_doubts_have_their_cell_and_an_answer_settles_one(score):
    running = "Anna,Bo\n2,0\n2,1\n4,1"
    doubt = {"cell": "A1", "text": "The numbers were read as running totals."}
    assert json.loads(score(running, "--json").stdout)["doubts"] == [doubt]
    assert score(running, "--strict").returncode == 1
    assert score(running, "--strict", "--numbers", "running").returncode == 0


def test_a_result_is_not_shown_as_a_sheet(score):
    night = "Dato,Anna,Bo\n17/10-2026,3,6"
    assert "Anna 3, Bo 6\nAnna is the Turtle King." in score(night).stdout
    assert json.loads(score(night, "--json").stdout)["result"]["totals"] == [3, 6]
