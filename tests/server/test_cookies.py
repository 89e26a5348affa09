"""Safari sometimes leaves the cookies off a request. That must not make the phone a new one."""

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

SHELL = {"Turtleking-Shell": "1"}


@pytest.fixture
def keeper(server):
    with httpx.Client(base_url=server.url, trust_env=False) as phone:
        phone.get("/")
        phone.post("/new", data={"name": ["Anna", "Bo"]}, headers=SHELL)
        yield phone


@pytest.mark.parametrize("headers", [SHELL, {}], ids=["in the background", "a visit"])
@pytest.mark.parametrize("path", ["/", "/now", "/favicon.ico"])
def test_a_request_without_cookies_leaves_the_phone_its_games(server, keeper, headers, path):
    keeper.cookies.extract_cookies(httpx.get(server.url + path, headers=headers, trust_env=False))
    for _ in range(2):
        assert "Anna" in keeper.get("/c/mine/games", headers=SHELL).text


def test_a_background_request_gets_no_new_secret_and_is_told_so(server):
    headers = httpx.get(server.url, headers=SHELL, trust_env=False).headers
    assert ("set-cookie" in headers, "turtleking-no-cookie" in headers) == (False, True)


def test_a_phone_with_only_the_first_releases_cookie_is_known_and_made_safe(server):
    game = server.new_game()
    headers = SHELL | {"Cookie": f"device={game.token}"}
    answer = httpx.get(f"{server.url}/c/mine/games", headers=headers, trust_env=False)
    assert (game.id in answer.text, answer.cookies["kept-device"]) == (True, game.token)


def test_a_pages_socket_that_lacks_its_cookie_is_made_to_try_again(server):
    path = f"/g/{server.new_game().id}/live?needs_cookie"
    with server.watch(path) as socket, pytest.raises(ConnectionClosed, match="4401"):
        socket.recv(5)


def test_no_empty_backup_is_saved_for_want_of_a_cookie(server):
    assert httpx.get(f"{server.url}/backup.json", trust_env=False).status_code == 403
