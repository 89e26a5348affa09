from datetime import UTC, datetime

from playwright.sync_api import expect

from turtleking.formats.backup import LARGEST_BACKUP

SEASON = """1/3 2026
Anna;Bo;Åse
2;;
;2;
2;;
;2;
;2;
2;;

8/3 2026
Aase;Carl
1;2
;2
;2
;2
"""


def download(phone, name):
    with phone.page.expect_download() as started:
        phone.press(name)
    return started.value.path()


def take_in(phone, file):
    phone.open("/files").page.set_input_files("[name=file]", file)
    phone.press("Read it")


def hall_of_fame(phone):
    phone.open("/c/mine").on("club")
    phone.press("All time")
    phone.click(phone.page.get_by_text("All the figures"))
    return phone.page.locator("tbody tr").all_inner_texts()


def import_the_season(phone):
    phone.open("/files").page.fill("[name=pasted]", SEASON)
    phone.press("Read it")
    phone.sees("Row 12")
    phone.check_screen()
    phone.page.get_by_label("B12", exact=True).fill("")
    phone.sees("Aase is the Turtle King")
    expect(phone.page.get_by_label("B12", exact=True)).to_be_focused()
    phone.press("Import 2 games")
    phone.sees("2 games are new here.")


def test_a_season_moves_to_the_static_site_and_back(phones, server, pocket):
    home = phones(server.phone_url)
    import_the_season(home)
    home.start("Anna Bo", limit=2).play("Anna:turtle")
    home.press("Undo")
    home.shows_totals(0, 0)
    home.play("Bo:showdown")
    home.press("More", "Hall of fame", "All time")
    home.click(home.page.locator(".ranks a", has_text="Åse"))
    home.page.select_option("[name=merge]", label="Aase")
    home.press("Count them as one")
    home.sees("Count Aase apart again")
    before = hall_of_fame(home)
    assert [row.split()[:3] for row in before[:2]] == [["Åse", "2", "2"], ["Anna", "1", "2"]]

    take_in(pocket, download(home.open("/files"), "Save a backup"))
    pocket.sees("3 games are new here.")
    assert hall_of_fame(pocket) == before

    pocket.start("Carl Bo", limit=1).play("Bo:turtle")
    after = hall_of_fame(pocket)
    take_in(home, download(pocket.open("/files"), "Save a backup"))
    home.sees("3 games were here already.")
    assert hall_of_fame(home) == after != before


def test_files_get_the_phones_own_day(phone):
    phone.set_time(datetime(2031, 5, 17, 12, tzinfo=UTC))
    phone.open("/files").page.fill("[name=pasted]", "Anna,Bo\n2,")
    phone.press("Read it", "Import 1 game", "All games")
    phone.sees("17 May 2031")
    with phone.open("/files").page.expect_download() as started:
        phone.press("Save a backup")
    assert started.value.suggested_filename == "turtle-king-backup-2031-05-17.json"


def test_a_game_goes_out_as_a_workbook_and_reads_back(phone):
    phone.start("=1+1 Total", limit=3).play("Total:showdown =1+1:turtle Total:turtle")
    phone.press("More", "Save and print")
    take_in(phone, download(phone, "Save for Excel"))
    expect(phone.page.locator(".totals-read li")).to_have_text(["=1+1 1", "Total 3"])
    expect(phone.page.locator(".doubts")).to_have_count(0)
    phone.check_screen()


def test_the_story_is_shared_as_a_picture_and_as_text(phone):
    phone.start("Anna <b>Bo", limit=3).play("<b>Bo:showdown Anna:turtle <b>Bo:turtle")
    main = phone.page.locator("[type=module]").first
    main.evaluate("({ src }) => import(new URL('../screens/frame/parts/poster.js', src))")
    picture = download(phone, "Share the picture").read_bytes()
    assert picture.startswith(b"\x89PNG")
    assert len(picture) > 20_000
    phone.click(phone.page.get_by_text("The sheet and the story"))
    assert phone.control("Share as text").get_attribute("data-share").splitlines()[2:] == [
        "1. Anna: 1 sip (1 shout, 0 showdowns)",
        "2. <b>Bo: 3 sips (1 shout, 1 showdown · Out in deal 3)",
    ]


def test_a_game_is_filed_deleted_and_brought_back(phone):
    phone.start("Anna Bo", limit=1).play("Bo:turtle")
    phone.press("More", "Edit the game")
    phone.page.fill("[name=date]", "2025-12-31")
    phone.page.fill("[name=group]", "The club")
    phone.press("Save")
    phone.on("finish")
    phone.press("More", "Edit the game", "Delete the game")
    phone.sees("0 games")
    phone.press("Undo")
    phone.sees("31 December 2025 · 1 deal · The club")


def test_a_season_of_crosses_comes_in_with_one_answer_and_is_undone(phone):
    phone.open("/files").page.fill("[name=pasted]", "Anna;Bo\nx;\n;x\nx;")
    phone.press("Read it")
    phone.sees("We found 1 game and 2 players")
    phone.check_screen()
    phone.click(phone.page.get_by_role("radio", name="A cross for the winner"))
    phone.sees("We found 3 games and 2 players")
    phone.click(phone.page.get_by_text("The cells"))
    phone.page.get_by_label("B1", exact=True).press_sequentially("dil\n")
    phone.press("Import 3 games")
    phone.sees("3 games are new here.")
    phone.press("Undo the import")
    phone.sees("3 games are deleted.")


def test_a_file_is_chosen_by_keyboard_and_chosen_again_once_it_is_mended(phone, tmp_path):
    file = tmp_path / "<b>sommer.csv"

    def choose(text):
        file.write_text(text)
        phone.pause()
        with phone.page.expect_file_chooser() as chooser:
            phone.page.get_by_label("Choose a file").press("Enter")
        chooser.value.set_files(file)
        expect(phone.page.locator("#file-name")).to_have_text("<b>sommer.csv")

    phone.open("/files?club=mine").on("files")
    choose("Anna;Bo\n2;")
    phone.check_screen()
    choose("Anna;Bodil\n2;\n2;\n2;")
    phone.press("Read it")
    phone.sees("Bodil is the Turtle King")


def test_a_file_that_is_too_large_is_not_sent(phones, server, tmp_path):
    file = tmp_path / "film.csv"
    file.write_bytes(bytes(LARGEST_BACKUP + 1))
    field = phones(server.phone_url).open("/files").page.get_by_label("Choose a file")
    field.set_input_files(file)
    most = LARGEST_BACKUP // 1_000_000
    expect(field).to_have_js_property("validationMessage", f"A file can be at most {most} MB.")
