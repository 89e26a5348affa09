"""What one address may store in a day."""

import json
from itertools import count

import httpx
import pytest

from benchmarks.backup import backup_of, evening
from tests.postgres import listeners
from tests.server.test_sync import deal, post, push
from tests.servers import Server, eventually, with_python
from turtleking.games.players import MOST_GAMES
from turtleking.imports import backups
from turtleking.server import rates
from turtleking.store import allowance
from turtleking.store.allowance import Allowance
from turtleking.store.errors import AllowanceUsedUp

SMALL = with_python(
    "from turtleking.server import rates\n"
    "rates.BYTES, rates._BYTES_SHARED_AT_ONCE = rates.parse('30_000 per day'), 1"
)
ELSEWHERE = {"X-Forwarded-For": "192.0.2.1"}
REFUSAL = "no more room for this network today"


def use_up(server):
    """With games, and then with deals, which are smaller. Gives the last game."""
    game = server.new_game(limit=30)
    while server.http.post("/api/games", json={"players": ["Anna", "Bo"]}).is_success:
        pass
    next(number for number in count() if not game.deal(1 + number % 3).is_success)
    return game


def phone_of(game):
    cookies = {"device": game.token}
    return httpx.Client(base_url=game.server.url, trust_env=False, cookies=cookies)


@pytest.fixture
def game(tmp_path):
    with Server(tmp_path / "games.db", command=SMALL) as server:
        yield use_up(server)


def test_every_way_of_storing_is_refused_and_goes_through_when_there_is_room(game):
    server, before = game.server, game.sheet()
    version, deals = before["version"], len(before["deals"])
    (pulled,) = post(server, game.token, {"wanted": [{"id": game.id}]}).json()["document"]["games"]
    last = pulled["log"][-1]
    tail = pulled | {"since": version, "after": f"{last['command_id']}@{last['at']:.6f}"}
    tail["log"] = [deal(deals + 1)]
    seen = {"shown": version + 1, "seen": version + 1}
    taps = json.dumps([{"id": "tap", "kind": "deal", "player": 1, "outcome": "turtle"} | seen])
    command = {"id": "one", "version": version + 2, "type": "undo"}
    backup = {"file": backup_of([evening(1)])}

    def store_in_every_way(phone, headers):
        yield push(server, game.token, tail, **headers)
        yield phone.post(f"/g/{game.id}/taps", data={"taps": taps}, headers=headers)
        yield phone.post("/new", data={"name": ["Dea", "Emil"]}, headers=headers)
        yield phone.post("/files", files=backup, headers=headers)

    with phone_of(game) as phone:
        for answer in store_in_every_way(phone, {}):
            assert (answer.status_code, REFUSAL in answer.text) == (429, True), answer.url
        assert game.sheet() == before
        assert all(each.status_code < 400 for each in store_in_every_way(phone, ELSEWHERE))
    assert len(game.sheet()["deals"]) == deals + 2
    refused = server.http.post(f"{game.path}/commands", json=command, headers=game.headers)
    assert (refused.status_code, refused.json()["code"]) == (429, "allowance_used_up")
    assert 23 * 3600 < int(refused.headers["Retry-After"]) <= 24 * 3600


def test_looking_and_deleting_go_on(game):
    with phone_of(game) as phone:
        assert phone.get(f"/g/{game.id}").is_success
        assert phone.post(f"/g/{game.id}/delete").is_redirect
    assert game.sheet()["code"] == "unknown_game"


@pytest.mark.parametrize("server_command", [SMALL])
def test_all_processes_share_it(two_servers):
    one, other = two_servers
    eventually(lambda: len(listeners(one.database)) == 2)
    use_up(one)
    one.http.headers.update(ELSEWHERE)
    game = one.new_game()
    # Word of this deal comes after word of the bytes.
    with other.watch(f"{game.path}/live") as watcher:
        watcher.recv(10)
        game.deal(1)
        watcher.recv(10)
    assert other.http.post("/api/games", json={"players": ["Anna", "Bo"]}).status_code == 429


def test_it_is_renewed_after_a_day(monkeypatch, clock):
    monkeypatch.setattr(rates.time, "time", clock)
    limits, http = rates.Rates(True, lambda _: None), rates.HTTPConnection({"type": "http"})
    with limits.storing(http):
        allowance.current.get().left = 0
    clock.now += 24 * 3600 - 1
    with limits.storing(http), pytest.raises(AllowanceUsedUp):
        allowance.current.get().check(1)
    clock.now += 1
    with limits.storing(http):
        allowance.current.get().check(rates.BYTES.most)


async def test_it_counts_about_what_the_disk_takes_and_holds_the_largest_club(db, store):
    def on_disk():
        with store.engine.connect() as connection:
            pages, size = (
                connection.exec_driver_sql(f"PRAGMA {name}").scalar()
                for name in ("page_count", "page_size")
            )
        return pages * size

    games, empty = 100, on_disk()
    document = backups.read_backup(backup_of(map(evening, range(games)), "Sommerhuset"))
    allowance.current.set(own := Allowance(rates.BYTES.most, 0))
    await db.run(lambda tx: backups.restore(tx, document), "phone")
    counted = rates.BYTES.most - own.left
    assert 1 < counted / (on_disk() - empty) < 1.5
    assert counted / games * MOST_GAMES < rates.BYTES.most / 2
