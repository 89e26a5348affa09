"""Tournaments through the API."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.server.test_club_api import found, post
from tests.servers import ApiGame, Server
from tests.tournament import NAMES


class Cup:
    def __init__(self, server, people=8, token=None, **body):
        answer = post(server, "/tournaments", token, players=NAMES[:people], **body)
        assert answer.status_code == 201, answer.text
        self.server, self.id = server, answer.json()["id"]
        self.token = answer.json()["keeper_token"]

    def read(self):
        return self.server.http.get(f"/api/tournaments/{self.id}").json()

    def seat(self, number, server=None):
        return post(
            server or self.server, f"/tournaments/{self.id}/rounds", self.token, number=number
        )

    def games(self, number=0):
        tables = self.read()["rounds"][number - 1]["tables"]
        sheets = (self.server.http.get(f"/api/games/{x['game']}").json() for x in tables)
        return [ApiGame(self.server, sheet | {"keeper_token": self.token}) for sheet in sheets]

    def play_round(self):
        """The first of `NAMES` at each table wins it."""
        for game in self.games():
            players = sorted(game.sheet()["players"], key=lambda x: NAMES.index(x["name"]))
            for player in [each for each in players[:0:-1] if each["status"] == "in"]:
                for _ in range(2):
                    assert game.deal(player["id"], "showdown").is_success


def code(answer):
    return answer.status_code, answer.json().get("code")


def test_eight_people_get_a_champion_across_restarts(database):
    with Server(database) as server:
        cup = Cup(server)
        first = cup.read()
        assert set(first) == {"id", "rounds", "standings", "champion"}
        assert first["standings"][0] == {"name": "Anna", "rank": 1, "crowns": 0, "beaten": 0}
        agreed = cup.games()[0].sheet()["rules"]
        assert (agreed["limit"], agreed["places"]) == (3, "lasted")
        for number in (2, 3):
            assert code(cup.seat(number)) == (422, "round_not_ready")
            cup.play_round()
            before = cup.read()
            server.kill()
            server.start()
            assert cup.read() == before
            assert [cup.seat(number).status_code for _ in range(2)] == [201, 200]
        assert cup.read()["champion"] is None
        cup.play_round()
        last = cup.read()
        assert code(cup.seat(4)) == (422, "no_such_round")
    assert [(x["number"], x["final"]) for x in last["rounds"]] == [
        (1, False),
        (2, False),
        (3, True),
    ]
    assert last["standings"][0] == {"name": "Anna", "rank": 1, "crowns": 2, "beaten": 1}
    assert last["champion"] == "Anna"


def test_two_processes_seat_a_round_once(two_servers):
    cup = Cup(two_servers[0], 28)
    cup.play_round()
    with ThreadPoolExecutor(6) as threads:
        answers = list(threads.map(lambda server: cup.seat(2, server), two_servers * 3))
    assert sorted(answer.status_code for answer in answers) == [200] * 5 + [201]
    assert all(answer.json()["rounds"] == cup.read()["rounds"] for answer in answers)


def test_standings_follow_a_correction_and_the_round_that_has_begun_keeps_its_seats(server):
    cup = Cup(server, 6)
    cup.play_round()
    seated, game = cup.seat(2).json(), cup.games(1)[0]
    sheet = game.sheet()
    names = {player["id"]: player["name"] for player in sheet["players"]}
    king, second = sheet["king"], sheet["deals"][-1]["player"]
    game.send("undo")
    game.deal(king, "showdown"), game.deal(king, "showdown")
    crowns = {each["name"]: each["crowns"] for each in cup.read()["standings"]}
    assert (crowns[names[king]], crowns[names[second]]) == (0, 1)
    assert cup.read()["rounds"] == seated["rounds"]


def test_a_leaver_keeps_their_results_and_too_few_go_to_the_final(server):
    cup = Cup(server, 6)
    leaver = cup.read()["rounds"][0]["tables"][0]["players"][0]
    cup.games()[0].send("withdraw_player", player=1)
    for game in cup.games():
        game.send("end_game")
    seated = cup.seat(2).json()
    assert seated["rounds"][1]["final"]
    assert leaver not in seated["rounds"][1]["tables"][0]["players"]
    assert seated["standings"][-1]["name"] == leaver


def test_a_new_name_on_a_sheet_is_the_same_person(server):
    cup = Cup(server, 6)
    cup.play_round()
    cup.games()[0].send("rename_player", player=1, name="Farmor")
    seated = cup.seat(2).json()
    assert len(seated["standings"]) == 6
    assert all(any("Farmor" in x["players"] for x in each["tables"]) for each in seated["rounds"])
    assert code(cup.games()[0].send("add_player", name="Ib")) == (422, "seats_are_kept")


def test_in_a_club_it_takes_a_member_and_its_token_keeps_only_its_own_games(server):
    club = found(server)
    body = {"players": NAMES[:6], "club": club["id"]}
    assert post(server, "/tournaments", **body).status_code == 401
    assert post(server, "/tournaments", "guess", **body).status_code == 403
    one, other = (Cup(server, 6, club["member_token"], club=club["id"], heats=1) for _ in range(2))
    one.play_round()
    assert one.seat(2).json()["rounds"][1]["final"]
    other.token = one.token
    assert code(other.games()[0].deal(1)) == code(other.seat(2)) == (403, "not_keeper")
    other.token = None
    assert other.seat(1).status_code == 401
    assert len(server.http.get(f"/api/clubs/{club['id']}").json()["people"]) == 6


@pytest.mark.parametrize(
    ("body", "wanted"),
    [
        ({"players": NAMES[:5]}, "bad_tournament"),
        ({"players": NAMES[:201]}, "bad_tournament"),
        ({"heats": 0}, "bad_tournament"),
        ({"heats": 5}, "bad_tournament"),
        ({"heats": "2"}, "malformed"),
        ({"players": [*NAMES[:7], "ANNA"]}, "name_taken"),
        ({"players": [*NAMES[:7], " "]}, "bad_name"),
        ({"rules": {"limit": 0}}, "bad_house_rule"),
    ],
)
def test_a_bad_tournament_is_refused(server, body, wanted):
    assert code(post(server, "/tournaments", **{"players": NAMES[:8]} | body)) == (422, wanted)


def test_a_game_is_no_tournament_and_a_tournament_no_game(server):
    game, cup = server.new_game(), Cup(server)
    assert code(server.http.get(f"/api/tournaments/{game.id}")) == (404, "unknown_tournament")
    assert code(server.http.get(f"/api/games/{cup.id}")) == (404, "unknown_game")
