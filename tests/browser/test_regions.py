"""A page that is changed region by region ends as one that has just been opened."""

import json
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.test_live_sheet import TV
from tests.servers import eventually

# Scripts put a few things on a page, and the order of attributes means nothing.
_SHOWN = """async () => {
    const shown = (node) => node.nodeType === Node.TEXT_NODE ? node.data.trim() : [
        node.nodeName,
        [...node.attributes].filter(({ name }) => name !== "aria-pressed")
            .map(({ name, value }) => `${name}=${value.trim()}`).sort(),
        [...node.childNodes].map(shown).filter(Boolean),
    ];
    const html = await (await fetch(location.href)).text();
    const fresh = new DOMParser().parseFromString(html, "text/html");
    const lines = (one) => JSON.stringify(shown(one.getElementById("page")), null, 1).split("\\n");
    return [document, fresh].map(lines);
}"""


def any_command(random, sheet):
    player, outcome = random.choice(sheet["players"])["id"], random.choice(["turtle", "showdown"])
    deal, name = random.randint(1, len(sheet["deals"]) or 1), f"<b>&'{random.randint(0, 99)}"
    return random.choice(
        [
            *[{"type": "record_deal", "player": player, "outcome": outcome}] * 6,
            {"type": "correct_deal", "deal": deal, "player": player, "outcome": outcome},
            {"type": "delete_deal", "deal": deal},
            {"type": "add_player", "name": name},
            {"type": "rename_player", "player": player, "name": name},
            {"type": "move_player", "player": player, "seat": 1},
            {"type": "withdraw_player", "player": player},
            {"type": "reinstate_player", "player": player},
            {"type": "undo"},
            {"type": "redo"},
        ]
    )


def keeper_of(phones, server, game):
    phone = phones(server.phone_url)
    phone.page.context.add_cookies([{"name": "device", "value": game.token, "url": phone.home}])
    return phone


def messages_to(phone):
    messages = []
    phone.page.on("websocket", lambda socket: socket.on("framereceived", messages.append))
    return messages


def connected(phone, game, messages):
    phone.open(f"/g/{game.id}")
    game.deal(3)
    phone.takes_in(0, 0, 1)
    messages.clear()
    return phone


@pytest.mark.parametrize("seed", [1, 2])
def test_after_any_changes_each_screen_is_as_if_it_were_opened_anew(phones, server, seed):
    game, random = server.new_game("Anna Bo Carl Dea", limit=8), Random(seed)
    screens = [
        keeper_of(phones, server, game).open(f"/g/{game.id}"),
        phones(server.phone_url, **TV).open(f"/g/{game.id}/tv"),
    ]
    for _ in range(45):
        sheet = game.sheet()
        if not game.send(**(command := any_command(random, sheet))).is_success:
            continue
        for screen in screens:
            version = str(sheet["version"] + 1)
            expect(screen.page.locator("#page")).to_have_attribute("data-version", version)
            changed, fresh = screen.page.evaluate(_SHOWN)
            assert changed == fresh, command


def test_a_tap_comes_back_once_and_leaves_the_other_buttons_as_they_are(phones, server):
    game = server.new_game()
    phone = keeper_of(phones, server, game)
    connected(phone, game, messages := messages_to(phone))
    button = phone.button("Anna:turtle").element_handle()
    with phone.page.expect_response("**/taps") as answer:
        phone.play("Bo:showdown")
    assert answer.value.text().isdigit()
    assert [json.loads(each)["steps"][0][:2] for each in messages if each] == [["set", "page"]]
    assert button.evaluate("(button) => button.isConnected")


def test_a_tap_is_shown_as_recorded_although_the_socket_has_died_without_a_word(phones, server):
    game = server.new_game()
    phone = keeper_of(phones, server, game)
    phone.page.route_web_socket("**/live?*", lambda socket: socket.send(""))
    phone.open(f"/g/{game.id}").play("Bo:showdown Anna:turtle")
    phone.shows_deals("Bo:showdown Anna:turtle")


def test_a_page_that_has_missed_an_update_gets_the_whole_page(phones, server):
    game, dropped = server.new_game(), []

    def lose_the_first_update(socket):
        def pass_on(message):
            (socket.send if dropped or not message else dropped.append)(message)

        socket.connect_to_server().on_message(pass_on)

    phone = phones(server.phone_url)
    phone.page.route_web_socket("**/live?*", lose_the_first_update)
    phone.open(f"/g/{game.id}")
    for player in (1, 2):
        game.deal(player)
        eventually(lambda: phone.page.wait_for_timeout(20) or dropped)
    phone.shows_deals("Anna:turtle Bo:turtle")


def test_the_row_the_total_and_the_next_number_show_with_the_tap_and_no_answer(phone):
    phone.start(limit=4).play("Anna:turtle")
    shown = phone.page.evaluate("""() => {
        const texts = (css) => [...document.querySelectorAll(css)].map((x) => x.textContent);
        turtleKingClock.skip(1000);
        document.getElementById("showdown-1").click();
        return [texts("h1"), texts("[data-total='1']"), texts("#sheet tr.waiting > *")];
    }""")
    assert shown == [["Deal 3"], ["3", "3"], ["2waiting", "2", "", ""]]
    phone.shows_totals(3, 0, 0)
    expect(phone.page.locator(".waiting, [data-was]")).to_have_count(0)


def test_waiting_taps_build_on_each_other_and_an_undo_shows_at_once_too(phones, server):
    phone = phones(server.phone_url).start("Anna Bo", limit=4)
    phone.play("Bo:turtle")
    phone.page.route("**/taps", lambda route: route.abort())

    def shows(heading, *totals):
        expect(phone.page.get_by_role("heading")).to_have_text(heading)
        expect(phone.page.locator(".seats .total")).to_have_text([str(x) for x in totals])

    phone.press("Undo")
    shows("Deal 1", 0, 0)
    phone.tap("Anna:showdown Anna:turtle")
    shows("Deal 3", 3, 0)
    phone.tap("Anna:turtle")  # It ends the game, so there is no fourth deal.
    shows("Deal 3", 4, 0)
    phone.press("Undo", "Undo")
    shows("Deal 2", 2, 0)


def test_an_update_forces_no_layout(phones, server):
    game = server.new_game()
    phone = keeper_of(phones, server, game)
    connected(phone, game, messages_to(phone)).pause()
    phone.page.context.browser.start_tracing(page=phone.page, categories=["devtools.timeline"])
    phone.play("Bo:showdown")
    game.deal(1, version=3)
    phone.shows_totals(1, 2, 1)
    events = json.loads(phone.page.context.browser.stop_tracing())["traceEvents"]
    handlers = [x for x in events if x["name"] == "FunctionCall" and "dur" in x]
    ours = [
        x for x in handlers if x["args"]["data"]["functionName"] in ("socket.onmessage", "submit")
    ]
    layouts = [x["ts"] for x in events if x["name"] == "Layout"]
    assert len(ours) >= 3
    assert layouts
    assert not [at for at in layouts for x in ours if x["ts"] <= at <= x["ts"] + x["dur"]]
