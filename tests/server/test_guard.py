from math import ceil

import httpx
import pytest
from starlette.requests import HTTPConnection

from tests.servers import Server
from turtleking.bundle.release import assets_path
from turtleking.screens.errors import MustWait
from turtleking.server.problems import problem


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost", 200),
        ("192.168.1.9:80", 200),
        ("[::1]:8", 200),
        ("table.test", 200),
        ("other.test", 403),
    ],
)
def test_only_known_host_names_are_answered(server, host, status):
    assert server.http.get("/healthz", headers={"Host": host}).status_code == status


@pytest.mark.parametrize("origin", ["http://other.test", "null", "http://127.0.0.1:1"])
@pytest.mark.parametrize("path", ["/new", "/api/games"])
def test_another_site_cannot_write(server, origin, path):
    assert server.http.post(path, headers={"Origin": origin}).json()["code"] == "cross_site"


def test_pages_are_strict_and_the_cookie_is_out_of_scripts_reach(server):
    headers = httpx.get(server.url, trust_env=False).headers
    assert "default-src 'none'" in headers["content-security-policy"]
    assert "unsafe" not in headers["content-security-policy"]
    assert all(part in headers["set-cookie"] for part in ("HttpOnly", "Max-Age=34560000", "lax"))


def test_a_script_that_runs_as_a_worker_has_a_policy_and_a_pages_has_none(server):
    def policy(script):
        headers = server.http.get(script).raise_for_status().headers
        assert headers["x-content-type-options"] == "nosniff"
        return headers.get("content-security-policy")

    assert policy(f"{assets_path()}/client/shell.js") is None
    for script in ("/service-worker.js", f"{assets_path()}/worker/worker.js"):
        assert "default-src 'none'" in policy(script)


def test_behind_a_proxy_links_and_cookies_follow_the_public_url(tmp_path):
    with Server(tmp_path / "games.db", "--public-url", "https://turtle.test/") as server:
        game = server.new_game()
        response = server.http.get(f"/g/{game.id}/share", headers={"Host": "turtle.test"})
        assert f'data-share="https://turtle.test/g/{game.id}"' in response.text
        assert "Secure" in response.headers["set-cookie"]
        game.headers["Origin"] = "https://turtle.test"
        assert game.deal(1).is_success


@pytest.mark.parametrize("screen", ["share", "tv"])
def test_a_server_that_phones_cannot_reach_says_so_and_draws_no_qr_code(server, screen):
    page = server.http.get(f"/g/{server.new_game().id}/{screen}").text
    assert "turtleking serve --lan" in page
    assert 'class="qr"' not in page


def test_a_form_that_is_too_large_gets_a_page(server):
    response = server.http.post("/new", data={"name": "x" * 70_000})
    assert response.status_code == 413
    assert "The limit is 64 kB" in response.text


def test_a_limit_says_how_long_it_lasts(own_server):
    for _ in range(61):
        refused = own_server.http.post("/files")
    seconds = int(refused.headers["Retry-After"])
    assert (refused.status_code, 60 < seconds <= 300) == (429, True)
    assert f"Wait {ceil(seconds / 60)} minutes." in refused.text


@pytest.mark.parametrize(
    ("wait", "header", "told"),
    [(0.2, "2", "2 seconds"), (59.5, "60", "60 seconds"), (230.1, "231", "4 minutes")],
)
def test_the_wait_is_rounded_up_alike_for_people_and_programs(wait, header, told):
    response = problem(HTTPConnection({"type": "http", "headers": []}), MustWait(wait))
    assert (response.status_code, response.headers["Retry-After"]) == (429, header)
    assert f"Wait {told}." in response.body.decode()


def test_csv_follows_the_browsers_region(server):
    response = server.http.get("/c/mine/standings.csv", headers={"Accept-Language": "en-DK"})
    assert "Name;Crowns" in response.text
