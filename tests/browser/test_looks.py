import string

import pytest
from playwright.sync_api import expect

ODD_NAMES = ["<b>Bo</b>", "=1+1", "Åse 🐢", "ليلى"]

CLIPPED_LETTERS = """box => {
  const edge = (box.querySelector("[data-form]") ?? box).getBoundingClientRect();
  const pen = document.createElement("canvas").getContext("2d");
  const texts = document.createTreeWalker(box, NodeFilter.SHOW_TEXT), letter = new Range();
  let clipped = "";
  for (let text; (text = texts.nextNode()); ) {
    const { fontWeight, fontSize, fontFamily } = getComputedStyle(text.parentElement);
    pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
    for (const { 0: sign, index } of text.data.matchAll(/\\S/g)) {
      letter.setStart(text, index);
      letter.setEnd(text, index + 1);
      const { top, left } = letter.getBoundingClientRect(), ink = pen.measureText(sign);
      const baseline = top + ink.fontBoundingBoxAscent;
      if (baseline - ink.actualBoundingBoxAscent < edge.top
        || baseline + ink.actualBoundingBoxDescent > edge.bottom
        || left - ink.actualBoundingBoxLeft < edge.left) clipped += sign;
    }
  }
  return clipped;
}"""


@pytest.mark.parametrize(("scheme", "width", "height"), [("light", 390, 844), ("dark", 320, 568)])
def test_axe_finds_nothing_on_any_screen(phone, scheme, width, height):
    if scheme == "light":
        phone.open().press("Light or dark")
    phone.page.set_viewport_size({"width": width, "height": height})
    phone.start(ODD_NAMES, limit=3).play("=1+1:showdown ليلى:turtle =1+1:turtle")
    expect(phone.page.locator(".seats .name")).to_have_text(ODD_NAMES)
    game = phone.game_path
    screens = {"/": "home", "/new": "start", "/rules": "rules", "/nowhere": "problem"}
    screens |= {f"{game}/{name}": name for name in ("sheet", "tv", "menu", "players", "changes")}
    screens |= {f"{game}/deals/1": "deal", f"{game}/house-rules": "house_rules"}
    screens |= {f"{game}/{name}": name for name in ("way", "label", "export")}
    screens |= {f"{game}/turtle?player=1": "choose"}
    screens |= {f"/{name}": name for name in ("files", "blank")}
    screens |= {"/c/mine/games": "history"}
    if "#" not in phone.home:
        screens |= {"/j": "join", "/phones": "phones", "/bring": "bring"}
        screens |= {f"{game}/share": "share", f"{game}/keep": "keep"}
    for path, screen in (screens | {game: "play"}).items():
        phone.open(path).on(screen)
        assert ("light" in (phone.page.get_attribute("html", "class") or "")) == (scheme == "light")
        phone.check_screen()
    phone.play("<b>Bo</b>:showdown <b>Bo</b>:turtle ليلى:showdown")
    phone.on("finish")
    # Or axe takes whatever is half under the pinned buttons for too small.
    phone.page.evaluate("scrollTo(0, document.body.scrollHeight)")
    phone.check_screen()
    phone.open("/c/mine").on("club")
    phone.check_screen()
    phone.click(phone.page.locator(".ranks a", has_text="=1+1").first)
    phone.on("person")
    phone.check_screen()


@pytest.mark.parametrize("players", [8, 12])
def test_the_table_fits_and_no_row_moves_when_someone_goes_out(phone, players):
    phone.start(list(string.ascii_uppercase[:players]), limit=2)
    last = phone.page.locator(".seats button.showdown").last
    before = last.bounding_box()
    phone.play("A:showdown B:turtle")
    expect(last).to_be_in_viewport(ratio=1)
    assert last.bounding_box() == before
    assert before["height"] >= 44


def test_the_largest_table_with_the_longest_names_is_usable(phone):
    names = [letter + "w" * 39 for letter in string.ascii_uppercase]
    phone.start(names).play(f"{names[-1]}:showdown")
    expect(phone.page.locator(".sheet td b")).to_be_in_viewport()
    expect(phone.control("Undo")).to_be_in_viewport(ratio=1)
    phone.check_screen()


@pytest.mark.parametrize(("screen", "width", "height"), [("play", 390, 844), ("tv", 1280, 720)])
def test_no_letter_loses_its_ring_or_its_tail(phone, screen, width, height):
    phone.page.set_viewport_size({"width": width, "height": height})
    phone.start("Åsger Jørgen Bjørg").play("Åsger:showdown")
    if screen == "tv":
        phone.open(f"{phone.game_path}/tv").on("tv")
    lines = phone.page.locator(".shortened, .standing small, .said p").all()
    assert {line.evaluate(CLIPPED_LETTERS) for line in lines} == {""}


def test_twelve_players_have_two_columns_and_still_see_the_sheet(phones, server):
    phone = phones(server.phone_url).start(list(string.ascii_uppercase[:12]))
    first, second = (phone.button(f"{name}:turtle").bounding_box() for name in "AB")
    assert (first["y"], first["x"] < second["x"]) == (second["y"], True)
    phone.play("A:turtle B:turtle C:turtle D:turtle E:turtle")
    for row in phone.page.locator("#sheet tbody th").all():
        expect(row).to_be_in_viewport(ratio=1)


def test_the_poster_and_the_paper_hold_the_longest_names_whole(phones, server):
    names = [letter + "W" * 39 for letter in "ABCDEFGH"]
    game = server.new_game(" ".join(names), limit=1)
    for player in range(2, 9):
        game.deal(player)
    phone = phones(server.phone_url).open(f"/g/{game.id}")
    page = phone.page
    phone.click(page.locator("#sheet-and-story summary"))
    expect(page.locator("#poster text", has_text=names[0])).to_have_count(2)
    page.wait_for_function("""() => [...poster.querySelectorAll("[data-fit]")].every(
        (text) => text.getComputedTextLength() <= Number(text.dataset.fit) + 1)""")
    phone.open(f"/g/{game.id}/sheet").on("sheet")
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 680, "height": 1000})
    is_whole = """(box) => box.scrollWidth <= box.clientWidth + 2
        && box.scrollHeight <= box.clientHeight + 2 && box.getBoundingClientRect().right <= 680"""
    assert [box.evaluate(is_whole) for box in page.locator(".sheet .name").all()] == [True] * 8
