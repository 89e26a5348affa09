from playwright.sync_api import expect

TV = {"viewport": {"width": 1920, "height": 1080}}


def invite(host, guest):
    host.press("Show on other phones", "Let another phone keep score")
    link = host.link("keeper")
    guest.open(guest.home + link.removeprefix(host.home)).press("Keep score on this phone")
    host.press("Back")
    for phone in (host, guest):
        phone.on("play")


def play_through_bad_wifi(phones, one, other):
    """Two keepers, a watcher and a TV, split between two servers that may be the same."""
    host, guest = phones(one.phone_url).start(limit=4), phones(other.phone_url)
    assert not host.page.evaluate("isSecureContext")
    invite(host, guest)
    tv = phones(one.phone_url, **TV).open(f"{host.game_path}/tv")
    watcher = phones(other.phone_url).open("/j")
    watcher.page.fill("[name=code]", tv.page.inner_text(".code").lower())
    watcher.press("Join")
    watcher.page.click("#me-2")
    expect(watcher.page.locator("[data-tap]")).to_have_count(0)

    # Both tap the same deal: the guest's request is held back until the host's is recorded.
    held = []
    guest.page.route("**/taps", lambda route: held.append(route), times=1)
    guest.tap("Bo:turtle")
    host.play("Bo:turtle")
    guest.pause()
    held[0].continue_()
    for phone in (host, guest):
        phone.sees("Two phones tapped Bo +1. It counts once.")

    guest.page.context.set_offline(True)
    guest.tap("Anna:turtle Carl:showdown Bo:turtle")
    expect(guest.page.locator("#notice")).to_have_text("Saved on this phone")
    expect(guest.page.locator("#sheet thead [data-was]")).to_have_text(["1", "2", "2"])
    guest.sees("Waiting: (3)")
    watcher.shows_totals(0, 1, 0)
    guest.page.context.set_offline(False)
    watcher.shows_totals(1, 2, 2)

    host.takes_in(1, 2, 2)
    one.kill()
    host.tap("Bo:showdown")
    one.start()
    guest.takes_in(1, 4, 2)
    guest.play("Carl:showdown")
    for phone in (host, guest, watcher):
        phone.shows_totals(1, 4, 4)
    expect(tv.page.locator(".podium .name")).to_have_text(["Anna", "Carl", "Bo"])
    expect(watcher.page.locator("thead .mine .name")).to_have_text("Bo")

    host.press("Rematch", "Start")
    for phone in (host, guest, watcher):
        phone.shows_totals(0, 0, 0)
    guest.play("Anna:turtle")
    tv.sees("Deal 1: Anna shouted turtle")


def test_two_keepers_a_watcher_and_a_tv_end_on_the_same_sheet(phones, own_server):
    play_through_bad_wifi(phones, own_server, own_server)


def two_keepers(phones, server):
    host, guest = phones(server.phone_url).start(), phones(server.phone_url)
    invite(host, guest)
    return host, guest


def test_taking_it_back_makes_a_watcher_at_once(phones, server):
    host, guest = two_keepers(phones, server)
    host.press("Show on other phones", "Take it back")
    expect(guest.control("That’s me")).to_have_count(3)
    expect(guest.page.locator("[data-tap]")).to_have_count(0)


def test_an_update_leaves_focus_scroll_and_typing_alone(phones, server):
    game = server.new_game(limit=30)
    for _ in range(20):
        game.deal(1)
    watcher = phones(server.phone_url).open(f"/g/{game.id}")
    sheet = watcher.page.locator("#sheet")
    expect(sheet.locator("tbody tr").last).to_be_in_viewport()
    sheet.evaluate("(sheet) => sheet.scrollTo(0, 50)")
    watcher.page.focus("#me-3")
    game.deal(2)
    game.send("add_player", name="Dea")
    watcher.shows_totals(20, 1, 0, 20)
    assert sheet.evaluate("(sheet) => sheet.scrollTop") == 50
    expect(watcher.page.locator("#me-3")).to_be_focused()


def test_rows_that_are_updated_in_place_match_a_fresh_page(phones, server):
    game = server.new_game(limit=30)
    watcher = phones(server.phone_url).open(f"/g/{game.id}")
    for change in (
        lambda: [game.deal(player) for player in (1, 2, 3) * 15],
        lambda: [game.send(move, player=3) for move in ("withdraw_player", "reinstate_player") * 2],
        lambda: game.send("insert_deal", deal=20, player=2, outcome="showdown"),
        lambda: game.send("delete_deal", deal=44),
        lambda: [game.send("undo") for _ in range(4)],
    ):
        change()
        fresh = phones(server.phone_url).open(f"/g/{game.id}")
        expect(watcher.page.locator("#page")).to_have_attribute("data-version", str(game.version))
        assert rows(watcher) == rows(fresh)
    assert game.version == 56


def rows(phone):
    return phone.page.locator("#sheet tr").evaluate_all("(all) => all.map((row) => row.innerText)")


def test_a_form_that_the_game_has_outrun_keeps_what_was_typed(phones, server):
    host, guest = two_keepers(phones, server)
    guest.press("More", "Players")
    guest.page.get_by_label("Name", exact=True).fill("Dea")
    host.play("Bo:turtle")
    guest.press("Add")
    guest.sees("The sheet has changed in the meantime.")
    guest.press("Add")
    host.sees("Dea joined")


def test_one_link_brings_all_games_to_a_new_address(phones, server):
    old = phones(server.phone_url).start("Anna Bo")
    old.start("Carl Dea").open("/phones").press("Make the link")
    new = phones(server.url, service_workers="block").open("/bring")
    new.page.fill("[name=link]", old.link("phone"))
    new.press("Bring my games here", "Anna and Bo")
    new.on("play")
    new.play("Bo:turtle")


def test_without_scripts_the_forms_still_keep_score(phones, server):
    phone = phones(server.phone_url, java_script_enabled=False).open("/new")
    for number, name in enumerate(["Anna", "Bo"]):
        phone.page.locator("[name=name]").nth(number).fill(name)
    phone.page.click(".pinned button")
    phone.button("Bo:showdown").click()
    phone.shows_totals(0, 2)


def test_a_slow_page_from_the_engine_does_not_replace_a_later_one(phones, server):
    phone = phones(server.phone_url).start("Anna Bo")
    older = phone.page.content().replace('id="page"', 'id="page" data-from-phone')
    phone.tap("Bo:turtle")
    phone.shows_totals(0, 1)
    version = phone.page.evaluate(
        """async ([older, newer]) => {
            const main = document.querySelector("script[type=module]").src;
            const { start } = await import(main.replace(/client\\/.*/, "client/shell.js"));
            const answers = [];
            const send = () => new Promise((resolve) => answers.push(resolve));
            const shell = start({ root: "", watch() {}, send });
            const [first, second] = [shell.refresh(), shell.refresh()];
            answers[1]({ status: 200, text: newer });
            await second;
            answers[0]({ status: 200, text: older });
            await first;
            return document.getElementById("page").dataset.version;
        }""",
        [older, phone.page.content()],
    )
    assert version == "2"
