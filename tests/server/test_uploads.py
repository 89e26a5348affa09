import httpx
import pytest

from turtleking.server.uploads import LARGEST_UPLOAD

FILE = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\nx\r\n'


@pytest.fixture
def browser(server):
    with httpx.Client(base_url=server.url, trust_env=False, cookies={"device": "phone"}) as client:
        yield client


@pytest.mark.parametrize(
    ("kind", "body"),
    [
        ("text/plain", b"x"),
        ("multipart/form-data", b"x"),
        ("multipart/form-data; boundary=b", b"nonsense"),
        ("multipart/form-data; boundary=b", b"--b\r\nNo-Name: x\r\n\r\nx\r\n--b--"),
        ("multipart/form-data; boundary=b", FILE * 2 + b"--b--"),
    ],
)
def test_a_broken_upload_gets_a_page(browser, kind, body):
    assert browser.post("/files", content=body, headers={"Content-Type": kind}).status_code == 422


def test_an_upload_may_be_larger_than_a_form_but_not_without_end(browser):
    sheet = b"Anna,Bo\n1," + b"\n," * 9000 + b" " * 100_000
    assert "Import 1 game" in browser.post("/files", files={"file": sheet}).text
    assert browser.post("/files", files={"file": b" " * LARGEST_UPLOAD}).status_code == 413
