"""Many phones behind one address, under the default limits."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx

from tests.servers import HOST
from turtleking.screens.frame.parts.qr import draw_qr
from turtleking.store import Table
from turtleking.tables.codes import proof_of

TABLES, GUESTS = 25, 7
WRONG, MOST_WRONG = "ACDEFH", 300
TURTLE = {"colour": "red", "shell": "dots", "hat": "bow", "offered": "red-dots-bow"}


class Phone:
    """It loads its first page with the files that it links to, and then asks as the shell does."""

    def __init__(self, server, path="/"):
        self.server = server
        self.http = httpx.Client(
            base_url=server.url,
            headers={"Host": f"{HOST}:{server.port}"},
            follow_redirects=True,
            trust_env=False,
            verify=False,
            timeout=60,
        )
        self.get(path)
        for file in re.findall(r'"(/assets/[^"]+\.(?:css|js))"', self.page)[:3]:
            self.http.get(file).raise_for_status()
        self.http.headers["Turtleking-Shell"] = "1"

    def get(self, path):
        self.page = self.http.get(path).raise_for_status().text

    def post(self, path, **fields):
        self.page = self.http.post(path, data=fields).raise_for_status().text

    def shown(self, name):
        return re.search(rf'data-{name}="(\w+)"', self.page)[1]

    def watch(self, game):
        cookie = {"Cookie": f"device={self.http.cookies['device']}"}
        return self.server.watch(f"/g/{game}/live?view=", additional_headers=cookie)


def open_party(server):
    """The host's phone, the code, and the link that the lobby's QR code holds."""
    host = Phone(server)
    host.post("/party")
    code = re.search(r'class="code">(\w+)<', host.page)[1]
    table = Table(id=host.shown("game"), club="", host="", code=code)
    link = f"/j/{code}/{proof_of(table)}"
    assert draw_qr(server.phone_url + link) in host.page
    return host, code, link


def test_200_phones_type_a_code_or_scan_it_and_join_and_play(own_server):
    def arrive(code, link, seat):
        if seat == 0:
            return Phone(own_server, link)
        phone = Phone(own_server, "/j")
        for _ in range(seat % 3):  # A typo each, on average.
            assert phone.http.get(f"/j?code={code[:-1]}Z").status_code == 404
        phone.get(f"/j?code={code}")
        return phone

    def evening(_):
        host, code, link = open_party(own_server)
        game = host.shown("game")
        host.post(f"/g/{game}/lobby", app_deals=False, app_pours=False)
        phones = [host, *(arrive(code, link, seat) for seat in range(GUESTS))]
        for seat, phone in enumerate(phones):
            phone.post(f"/g/{game}/join", name=f"Guest {seat}", **TURTLE)
            left_open.callback(phone.http.close)
            left_open.enter_context(phone.watch(game)).recv(60)
            for _ in range(3):
                phone.get("/now")
        host.post(f"/g/{game}/start")
        for deal in (1, 2, 3):
            host.post(f"/g/{game}/deals", player=deal, outcome="turtle", version=deal)
        sheet = own_server.http.get(f"/api/games/{game}").json()
        return len(sheet["players"]), len(sheet["deals"])

    with ExitStack() as left_open, ThreadPoolExecutor(TABLES) as threads:
        assert list(threads.map(evening, range(TABLES))) == [(1 + GUESTS, 3)] * TABLES


def test_typos_lock_out_typed_codes_and_nothing_else(own_server):
    host, code, link = open_party(own_server)
    ask = own_server.http.get
    assert {ask("/j").status_code for _ in range(MOST_WRONG + 1)} == {200}
    assert {ask(f"/j?code={WRONG}").status_code for _ in range(MOST_WRONG)} == {404}
    for typed in (f"/j/{WRONG}", f"/j/{code}", f"/j?code={code}"):
        assert (ask(typed).status_code, "Scan the QR code" in ask(typed).text) == (429, True)
    assert ask("/j").is_success
    assert ask(link).headers["Location"] == f"/g/{host.shown('game')}/join"


def test_a_qr_link_is_no_way_to_guess_a_code(own_server):
    _, code, _ = open_party(own_server)
    right, wrong = (own_server.http.get(f"/j/{each}/aaaaaaaaaa") for each in (code, WRONG))
    assert (right.status_code, wrong.status_code) == (404, 404)
    # A page shows the code that was typed, and its tag is a checksum of what it shows.
    right, wrong = (re.sub(r'data-tag="\w+"', "", each.text) for each in (right, wrong))
    assert right.replace(code, WRONG) == wrong


def test_guesses_that_are_sent_at_once_get_no_more_answers(own_server):
    with ThreadPoolExecutor(50) as threads:
        answers = threads.map(own_server.http.get, [f"/j/{WRONG}"] * (MOST_WRONG + 100))
    assert [each.status_code for each in answers].count(404) == MOST_WRONG
