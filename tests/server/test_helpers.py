"""Long work is done by helper processes, and the tables go on meanwhile."""

import json
import re
from contextlib import ExitStack

from tests.long_work import helpers_of, large_backup, stalled
from tests.servers import Server, eventually, has_ended, with_python

SHELL = {"Turtleking-Shell": "1", "Turtleking-Progress": "1"}


def imported(server):
    """Gives the club's address."""
    server.http.get("/")
    page = server.http.post("/files", files={"file": large_backup()})
    assert "300 games are new here." in page.text
    return re.search(r'href="(/c/[\w-]+)"', page.text)[1]


def test_a_large_club_is_counted_once_by_a_helper_and_never_after_a_restart(database):
    with Server(database) as server:
        club = imported(server)
        assert len(helpers_of(server)) == 1
        assert server.http.get(f"/api/clubs{club[2:]}").json()["people"][0]["crowns"] == 150
        page = server.http.get(club).text
        helpers = helpers_of(server)
        assert len(helpers) == 2
        kings = [server.http.get(f"{club}/kings?skip={x}").text for x in (0, 200)]
        assert [(x.count(" 2025<"), "Earlier" in x) for x in kings] == [(200, True), (100, False)]
        server.stop()
        eventually(lambda: all(map(has_ended, helpers)))
        server.start()
        assert server.http.get(club).text == page
        assert helpers_of(server) == []


def test_the_helper_starts_while_a_file_is_being_chosen(own_server):
    for _ in range(3):
        own_server.http.get("/files")
    eventually(lambda: helpers_of(own_server))
    (helper,) = helpers_of(own_server)
    imported(own_server)
    assert helpers_of(own_server) == [helper]


def test_a_waiting_page_is_told_of_progress_and_tables_go_on(own_server):
    club, http = imported(own_server), own_server.http
    with ExitStack() as stack:
        with stalled(*helpers_of(own_server)):
            answer = stack.enter_context(http.stream("GET", f"{club}/backup.json", headers=SHELL))
            lines = map(json.loads, answer.iter_lines())
            assert next(lines) == {"done": 0}
            assert own_server.new_game().deal(1).is_success
        assert list(lines)[-1]["status"] == 202
    with stalled(*helpers_of(own_server)):  # The file is ready, and is not made again.
        assert len(http.get(f"{club}/backup.json").json()["results"]) == 300


def test_a_ready_file_is_only_for_the_phone_that_asked(own_server):
    club = imported(own_server)
    own_server.http.get(f"{club}/backup.json", headers=SHELL)
    stranger = {"Cookie": "device=stranger"}
    assert own_server.http.get(f"{club}/backup.json", headers=stranger).status_code == 403


def test_a_helper_that_dies_costs_one_request_and_is_replaced(own_server):
    club, http = imported(own_server), own_server.http
    (helper,) = helpers_of(own_server)
    helper.suspend()
    with http.stream("GET", f"{club}/club.xlsx", headers=SHELL) as answer:
        helper.kill()
        assert json.loads(list(answer.iter_lines())[-1])["status"] == 503
    assert http.get(f"{club}/club.xlsx").content.startswith(b"PK")


def test_a_helper_does_not_outlive_a_killed_server(own_server):
    imported(own_server)
    (helper,) = helpers_of(own_server)
    own_server.kill()
    eventually(lambda: has_ended(helper))


def test_an_idle_helper_ends(tmp_path):
    snippet = "from turtleking.server.helpers import helper; helper.IDLE_SECONDS = 0"
    with Server(tmp_path / "games.db", command=with_python(snippet)) as server:
        imported(server)
        eventually(lambda: not helpers_of(server))


def test_what_a_helper_stores_counts_against_the_allowance(tmp_path):
    snippet = "from turtleking.server import rates; rates.BYTES = rates.parse('1000000 per day')"
    with Server(tmp_path / "games.db", command=with_python(snippet)) as server:
        server.http.get("/")
        statuses = []
        for phone in range(8):
            cookie = {"Cookie": f"device={phone}"}
            sent = server.http.post("/files", files={"file": large_backup()}, headers=cookie)
            statuses.append(sent.status_code)
        assert (statuses[0], statuses[-1]) == (200, 429)
