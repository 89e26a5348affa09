"""What a browser or a proxy may keep of a club's pages."""

import httpx
import pytest


@pytest.fixture
def club(server):
    return server.http.post("/api/clubs", json={"name": "Søen"}).json()


def enter(server, club, king):
    result = {"id": king, "date": "2026-01-01", "players": ["Anna", "Bo"], "king": king}
    token = {"Authorization": f"Bearer {club['member_token']}"}
    server.http.post(f"/api/clubs/{club['id']}/results", json=result, headers=token)


def look(server, club, path="", **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    return httpx.get(f"{server.url}/c/{club['id']}{path}", headers=headers, trust_env=False)


@pytest.mark.parametrize("path", ["", "/kings", "/picture.png"])
def test_a_look_page_can_be_kept_until_there_is_a_new_result(server, club, path):
    enter(server, club, "Anna")
    first = look(server, club, path)
    assert first.headers["Cache-Control"] == "public, no-cache"
    assert {"Cookie", "Accept-Language"} <= set(first.headers["Vary"].split(", "))
    again = look(server, club, path, if_none_match=first.headers["ETag"], cookie="device=other")
    assert (again.status_code, again.content) == (304, b"")
    assert not (first.cookies)
    assert not (again.cookies)
    enter(server, club, "Bo")
    assert look(server, club, path, if_none_match=first.headers["ETag"]).status_code == 200


@pytest.mark.parametrize("danish", [{"accept_language": "da"}, {"cookie": "language=da"}])
def test_another_language_is_another_page(server, club, danish):
    page = look(server, club, if_none_match=look(server, club).headers["ETag"], **danish)
    assert 'lang="da"' in page.text


def test_a_members_page_is_never_kept(server, club):
    tag, member = look(server, club).headers["ETag"], {"cookie": "device=member"}
    link = f"{server.url}/c/{club['id']}/join#{club['member_token']}"
    httpx.post(link.partition("#")[0], data={"link": link}, headers=member, trust_env=False)
    page = look(server, club, if_none_match=tag, **member)
    assert "Enter a result" in page.text
    assert (page.headers["Cache-Control"], page.headers.get("ETag")) == ("no-store", None)
    for refused in (look(server, club, "/games"), look(server, {"id": "x" * 20})):
        assert refused.headers["Cache-Control"] == "no-store"
