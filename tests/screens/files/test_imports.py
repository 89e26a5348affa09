import html
import re

import pytest

from tests.family import link_in
from tests.importing import backup_of, form, store, take_in, undo
from tests.sheet_files import workbook
from tests.stored_games import Visitor, change, get, history_of, run, seated, words
from tests.stories import told
from turtleking.games.filing import KEPT_SECONDS
from turtleking.people.turtles import from_look
from turtleking.rules import RecordDeal
from turtleking.store.keys import key_of

FAULTY = "1/3 2026\nAnna;Bo\n2;\n;1\n2;\n2;\n\nCarl;Dea\n1;2\n;2\n"
SEASON = "Grænse 2\n17/10-2026\nAnna;Bo\n;2\n\n24/10-2026\nAnna;Bo\n1;\n;2\n"
MENDED = SEASON.replace("1;\n;2", "1;\n1;")


@pytest.fixture
def host(db):
    return Visitor(db)


async def kept(db):
    return (await history_of(db)).played


async def kings(db):
    return [game.king and game.king.name for game in await kept(db)]


async def test_the_cell_at_fault_is_marked_and_mended_and_the_form_stores_once(db, host):
    preview = await host.post("/files", upload=FAULTY.encode())
    assert re.findall(r'aria-label="(\w+)" class="fault"', preview.body) == ["A9", "B9"]
    assert ((await store(host, preview)).status, await kept(db)) == (422, [])
    mended = {"cell-8-1": "", "group": "Club"}
    assert "Carl 1 Dea 2" in words(await host.post("/files/preview", **form(preview) | mended))
    assert "2 games are new here" in words(await store(host, preview, **mended))
    assert "2 games were here already" in words(await store(host, preview, **mended))
    assert [
        (str(x.row.date), x.row.group, told((await get(db, x.id)).game)) for x in await kept(db)
    ] == [
        ("2026-03-01", "Club", "Anna:showdown Bo:turtle Anna:showdown Anna:showdown"),
        ("2026-03-01", "Club", "Carl:turtle Dea:showdown"),
    ]


async def test_a_faulty_game_can_be_left_out(db, host):
    await take_in(host, FAULTY, **{"skip-0-7-0": "yes"})
    assert await kings(db) == ["Bo"]


async def test_a_limit_takes_one_tap_and_a_wrong_one_is_refused(db, host):
    assert "from 1 to 30" in words(await take_in(host, "Anna,Bo\n2,\n2,", limit="x"))
    await take_in(host, "Anna,Bo\n2,\n2,", limit=4)
    assert await kings(db) == ["Bo"]


async def test_an_edit_in_one_tab_stays_while_another_is_shown(db, host):
    book = workbook(Friday=[["Limit 2"], ["Anna", "Bo"], [1]], Notes=[["Bring 2 cakes"]])
    first = form(await host.post("/files", upload=book)) | {"cell-2-0": "2"}
    alone = {name: value for name, value in first.items() if name != "grids"}
    assert "Bo is the Turtle King" in words(await host.post("/files/preview", **alone))
    second = await host.post("/files", **first, show="1-0")
    assert "A1 This was left out: “Bring 2 cakes”" in words(second)
    await store(host, second)
    assert await kings(db) == ["Bo"]


async def test_a_long_sheet_opens_at_its_fault(host):
    sheet = "Dato,Anna,Bo\n" + "17/10-2026,3,6\n" * 200 + "17/10-2026,3,3\n"
    preview = await host.post("/files", pasted=sheet)
    assert 'aria-label="B202" class="fault"' in preview.body
    assert 'aria-label="A1"' in (await host.post("/files", **form(preview), show="0-0")).body


async def test_answers_are_remembered_for_the_next_file_of_that_shape(db, host):
    await take_in(host, "Anna,Bo\nx,\n,x", rows="game")
    assert await kings(db) == ["Anna", "Bo"]
    again = await host.post("/files", pasted="Anna,Bo\n,x\n,x")
    assert re.search("We found 2 games.*answers from last time", words(again))
    afresh = words(await host.post("/files", **form(again), afresh="yes"))
    assert ("We found 1 game" in afresh, "last time" in afresh) == (True, False)
    assert "last time" not in words(await host.post("/files", pasted="Ib,Bo\n,x\n,x"))


async def test_the_preview_leads_with_what_was_found_and_stays_short(host):
    days = [f"2025-{month:02}-{day:02}" for month in range(1, 11) for day in range(1, 21)]
    rows = (f"{day},{'3,6' if at % 2 else '6,3'}\n" for at, day in enumerate(days))
    page = await host.post("/files", pasted="Dato,Anna,Bo\n" + "".join(rows))
    line = "193 earlier" + " Anna Bo" * 3 + " Anna"
    assert f"We found 200 evenings and 2 players {line} 1 January – 20 October 2025" in words(page)
    assert not re.search("<fieldset|<details[^>]* open", page.body)


async def test_a_choice_about_a_game_stays_while_others_are_listed(db, host):
    first = await host.post("/files", pasted="Dato,Anna,Bo\n" + "17/10-2026,3,6\n" * 31)
    (skip, *_) = re.findall(r'name="(skip-.*?)"', first.body)
    second = await host.post("/files", **form(first), list="30", **{skip: "yes"})
    assert words(second).count("Only the result") == 1
    await store(host, second)
    assert len(await kept(db)) == 30


@pytest.mark.parametrize(
    ("sheet", "question", "guessed", "other"),
    [
        ("Anna,Bo\nx,\nx,\n,x", "What does the sheet show?", "None", "Anna Anna Bo"),
        ("3/10/2026\nAnna,Bo\n2,\n2,\n2,", "Which day is 3/10/2026", "2026-10-03", "2026-03-10"),
        ("Anna,Bo,Ib\n2,,\n2,,\n,2,\n,2,", "Did you play to 4 sips?", "None", "Ib"),
    ],
)
async def test_a_question_is_settled_by_its_other_picture(db, sheet, question, guessed, other):
    for wanted, is_changed in ((guessed, False), (other, True)):
        preview = await (phone := Visitor(db, wanted)).post("/files", pasted=sheet)
        assert question in words(preview)
        choice = dict(re.findall(r'type="radio" name="(\S+)" value="(\S+)">', preview.body))
        await store(phone, preview, **choice if is_changed else {})
        games = (await history_of(db, key_of(wanted))).played
        told = [x.row.date if "day" in question else x.king and x.king.name for x in games]
        assert " ".join(map(str, told)) == wanted


async def test_a_doubt_leads_to_its_cell_on_another_tab(host):
    book = workbook(Friday=[["Limit 2"], ["Anna", "Bo"], [2]], Notes=[[]] * 99 + [["", "2 cakes"]])
    preview = await host.post("/files", upload=book)
    (show,) = re.findall(r'class="to-cell *" name="show" value="(.*?)"', preview.body)
    there = (await host.post("/files", **form(preview), show=show)).body
    assert 'aria-label="B100" class="doubt"' in there
    assert re.search(r'(?s)id="cells"[^>]* open.*data-opens-at="cell-99-1"', there)


async def test_a_file_that_comes_again_for_another_club_moves_its_games(family, clock):
    member = family.phone("member")
    await take_in(member, SEASON, club="mine")
    preview = await member.post(f"/files?club={family.id}", pasted=SEASON)
    await store(member, preview, move="no")
    assert await family.kings() == []
    assert re.search("in your hall of fame already.*Move 2 games", words(preview))
    done = await store(member, preview)
    assert ("2 games were moved here" in words(done), await family.kings()) == (True, ["Anna"] * 2)
    clock.now += 24 * 3600
    await undo(member, done)
    own = await history_of(family.db, key_of("member"))
    assert (await family.kings(), len(own.played)) == ([], 2)


async def test_a_member_is_not_offered_to_move_anothers_games(family):
    await take_in(family.phone("owner"), SEASON, club=family.id)
    member = family.phone("member")
    preview = await member.post("/files?club=mine", pasted=SEASON)
    assert "Move" not in words(preview)
    assert "2 games were here already" in words(await store(member, preview, move="yes"))


async def test_a_file_and_a_pasted_sheet_both_come(db, host):
    await store(host, await host.post("/files", upload=SEASON.encode(), pasted="Ib,Li\n1,"))
    assert await kings(db) == ["Anna", "Anna", None]


@pytest.mark.parametrize("pasted", ["", "hello", '{"format": "other"}', '{"a":', "\0\0\0"])
async def test_what_is_no_sheet_is_refused_and_stays_in_the_box(host, pasted):
    response = await host.post("/files", pasted=pasted)
    assert (response.status, "JSON" in words(response)) == (422, False)
    assert f"{pasted}</textarea>" in html.unescape(response.body)


async def test_names_stay_text_in_the_preview(host):
    for sheet in ('<i>A;"""Bo"\n1;', '<i>A;"""Bo"\n1;<i>', '<i>A;"""Bo";Note\n1;;<i>'):
        response = await host.post("/files", pasted=sheet)
        assert 'data-screen="preview"' in response.body
        assert not re.search('<i>|"Bo', response.body)


@pytest.mark.parametrize("junk", ["", "x", "-1", "9" * 30, "99-99999", "{}", "[[]]"])
async def test_junk_in_the_previews_form_gets_a_page(host, junk):
    sent = form(await host.post("/files", pasted=SEASON)) | {"show": "0-0"}
    for name in (each for each in sent if not each.startswith("cell-") or each == "cell-2-0"):
        assert (await host.post("/files", **sent | {name: junk})).status < 500, name


async def test_an_export_that_comes_back_counts_once_unless_the_keeper_says(db, host):
    stored = await run(db, await seated(db), RecordDeal(1, "turtle"))
    await change(db, stored.id, lambda game: game.with_turtles((from_look("red-dots-bow", 1),)))
    file = (await host.get(f"/g/{stored.id}/sheet.csv")).body
    assert "here already" in words(await store(host, await host.post("/files", file)))
    for count in (2, 3):
        await store(host, await host.post("/files", file), **{"anyway-0-0-0": "yes"})
        assert len(await kept(db)) == count


async def test_the_same_totals_by_other_deals_are_another_game(db, host):
    for deals in ("1,\n,1\n,1", ",1\n1,\n,1"):
        await take_in(host, f"17/10-2026\nAnna,Bo\n{deals}", replace="no", rows="deal")
    assert len(await kept(db)) == 2


async def test_a_result_of_a_game_whose_sheet_is_here_counts_once(db, host):
    await take_in(host, SEASON)
    await take_in(host, "Dato,Anna,Bo\n17/10-2026,x,\n31/10-2026,,x")
    assert await kings(db) == ["Anna", "Anna", "Bo"]


async def test_a_deleted_sheet_comes_again_with_its_new_group(db, host):
    await take_in(host, SEASON, group="Old")
    await host.post("/c/mine/select", game=[each.id for each in await kept(db)], do="delete")
    await take_in(host, SEASON, group="New")
    assert [each.row.group for each in await kept(db)] == ["New", "New"]


async def test_a_mended_file_replaces_the_earlier_games_and_can_be_undone(db, host, clock):
    await take_in(host, SEASON)
    clock.now += 1
    preview = await host.post("/files", pasted=MENDED)
    assert "mended copy" in words(preview)
    done = await store(host, preview)
    assert ("1 earlier game was replaced" in words(done), await kings(db)) == (
        True,
        ["Anna", "Bo"],
    )
    for left in (["Anna", "Anna"], []):
        await undo(host, page := await host.get("/files"))
        assert await kings(db) == left
    assert (await undo(host, page)).status == 422


@pytest.mark.parametrize(
    ("choice", "left"), [({}, "Bo Bo Anna Anna"), ({"delete": "yes"}, "Bo Anna Anna")]
)
async def test_a_game_that_the_file_lacks_is_deleted_only_when_asked(db, host, choice, left):
    file = "Dato,Anna,Bo\n13/10-2026,3,6\n14/10-2026,6,2\n15/10-2026,1,6\n16/10-2026,2,7\n"
    await take_in(host, file)
    preview = await host.post("/files", pasted=file.replace("3,6\n14/10-2026,6,2", "6,3"))
    assert "1 earlier game is not in this file" in words(preview)
    for _ in range(2):
        assert (await store(host, preview, **choice)).status == 200
        assert await kings(db) == left.split()


async def test_what_another_phone_has_imported_meanwhile_is_asked_about(db, host):
    preview = await host.post("/files", pasted=MENDED)
    await take_in(host, SEASON)
    asked = await store(host, preview)
    assert (asked.status, await kings(db)) == (422, ["Anna", "Anna"])
    await store(host, asked)
    assert await kings(db) == ["Anna", "Bo"]


async def test_a_yes_to_replacing_one_game_does_not_hold_for_another(db, host):
    await take_in(host, SEASON)
    preview = await host.post("/files", pasted=MENDED)
    assert (await store(host, preview, **{"cell-3-0": "2", "cell-3-1": ""})).status == 422
    assert await kings(db) == ["Anna", "Anna"]


async def test_keep_both_stays_chosen_when_a_cell_is_mended(host):
    await take_in(host, SEASON)
    sent = form(await host.post("/files", pasted=MENDED)) | {"cell-3-0": "2", "cell-3-1": ""}
    assert form(await host.post("/files/preview", **sent | {"replace": "no"}))["replace"] == "no"


async def test_a_game_that_was_moved_away_on_purpose_stays_there(family):
    member = family.phone("member")
    await take_in(member, SEASON, club=family.id)
    last = (await history_of(family.db, key_of("member"), family.id)).played[-1]
    await member.post(f"/c/{family.id}/select", game=[last.id], do="to_club", to_club="mine")
    preview = await member.post("/files", pasted=SEASON)
    assert "Do not move" in words(preview)
    await store(member, preview)
    assert await family.kings() == ["Anna"]


async def test_a_replaced_game_waits_under_recently_deleted(db, host, clock):
    await take_in(host, SEASON)
    await take_in(host, MENDED)
    clock.now += KEPT_SECONDS - 1
    replaced = re.findall(r'name="game" value="(.*?)"', (await host.get("/c/mine/deleted")).body)
    await host.post("/c/mine/deleted", game=replaced, do="bring-back")
    assert sorted(await kings(db)) == ["Anna", "Anna", "Bo"]


async def test_an_undo_that_comes_too_late_for_the_replaced_games_loses_nothing(db, host, clock):
    await take_in(host, SEASON)
    done = await take_in(host, MENDED)
    clock.now += KEPT_SECONDS
    assert "cannot be undone now" in words(await undo(host, done))
    assert await kings(db) == ["Anna", "Bo"]


@pytest.mark.parametrize("text", ["31/10-2026\nAnna;Bo\n2;", SEASON + "\n31/10\nAnna;Bo\n2;"])
async def test_another_night_mends_nothing(host, text):
    await take_in(host, SEASON)
    assert "mended copy" not in words(await host.post("/files", pasted=text))


async def test_a_backup_is_undone_too(db, host):
    await seated(db)
    heir = Visitor(db, "heir")
    page = await heir.post("/files", await backup_of(host))
    assert "0 games" in words(await undo(heir, page))


async def test_a_season_goes_into_a_club_and_its_mended_copy_follows(family):
    owner = family.phone("owner")
    await take_in(owner, SEASON, club=family.id)
    await take_in(owner, MENDED)
    assert await family.kings() == ["Anna", "Bo"]


async def test_a_form_with_a_game_that_is_wanted_anyway_stores_it_once(db, host):
    await take_in(host, SEASON)
    preview = await host.post("/files", pasted=SEASON)
    for _ in range(2):
        await store(host, preview, **{"anyway-0-2-0": "yes"})
        assert await kings(db) == ["Anna", "Anna", "Anna"]


async def test_every_game_of_a_long_mended_file_is_replaced(db, host):
    days = [f"{day}/{month}-2026" for month in range(1, 11) for day in range(1, 22)]
    for row in ("3,6", "6,3"):
        await take_in(host, "Dato,Anna,Bo\n" + "".join(f"{x},{row}\n" for x in days), replace="yes")
    assert await kings(db) == ["Bo"] * 210


async def test_an_import_lands_in_the_club_that_its_people_play_in(family):
    await family.play("Anna Bo")
    member = family.phone("member")
    for text, club in ((SEASON, "Sommerhuset"), ("Ib;Li\n1;", "My hall of fame")):
        preview = await member.post("/files", pasted=text)
        assert re.search(rf'(?s)Counts in.*" selected>{club}</option>', preview.body)
        assert club.casefold().removeprefix("my ") in words(await store(member, preview)).casefold()
    assert await family.table() == ["Anna 3/3", "Bo 0/3"]
    assert len((await history_of(family.db, key_of("member"))).played) == 1


async def test_a_member_replaces_a_game_of_their_own_import(family, clock):
    member = family.phone("member")
    await take_in(member, SEASON, club=family.id)
    clock.now += 24 * 3600
    preview = await member.post("/files", pasted=MENDED)
    assert "Replace that game" in words(preview)
    assert "1 earlier game was replaced" in words(await store(member, preview))
    assert await family.kings() == ["Anna", "Bo"]


async def test_a_member_who_may_not_replace_a_game_stores_nothing(family):
    await take_in(family.phone("owner"), SEASON, club=family.id)
    member = family.phone("member")
    preview = await member.post("/files", pasted=MENDED)
    assert "Only an owner of the club can replace" in words(preview)
    assert (await store(member, preview, replace="yes")).status == 403
    assert await family.kings() == ["Anna", "Anna"]


async def test_a_member_undoes_an_import_and_a_game_begun_meanwhile_stays(family, clock):
    member = family.phone("member")
    done = await take_in(member, SEASON, club=family.id)
    await family.play("Carl Anna")
    await family.start("Anna Bo")
    clock.now += 3600
    assert (await undo(member, done)).status == 200
    assert await family.kings() == ["Carl", None]


async def test_a_member_cannot_undo_anothers_import(family):
    done = await take_in(family.phone("owner"), SEASON, club=family.id)
    assert (await undo(family.phone("member"), done)).status == 403
    assert await family.kings() == ["Anna", "Anna"]


async def test_undoing_a_restored_club_spares_a_game_begun_in_it_meanwhile(family):
    await family.play()
    heir = family.phone("heir")
    done = await heir.post("/files", await backup_of(family.phone("owner"), f"/c/{family.id}"))
    club = re.search(r'href="/c/([\w-]+)/games"', done.body)[1]
    begun = await family.start("Anna Bo", "heir", club=club)
    await undo(heir, done)
    assert [game.id for game in (await history_of(family.db, key_of("heir"), club)).played] == [
        begun
    ]


@pytest.mark.parametrize("phone", ["owner", "member"])
@pytest.mark.parametrize("spelling", ["Anna", "Anne"])
@pytest.mark.parametrize("how", ["rename", "merge"])
async def test_a_season_is_known_after_a_rename_or_a_merge(family, how, spelling, phone):
    await take_in(family.phone("owner"), SEASON, club=family.id)
    if how == "rename":
        await family.post("owner", await family.person("Anna"), new_name="Anne")
    else:
        await family.enter("Anne Bo", "2026-01-01")
        anna = (await family.person("Anna")).rpartition("/")[2]
        await family.post("owner", await family.person("Anne"), merge=anna)
    before = await family.table()
    again = await take_in(family.phone(phone), SEASON.replace("Anna", spelling))
    assert "2 games were here already" in words(again)
    assert (await family.table(), before[0].split()[0]) == (before, "Anne")


async def test_results_with_no_date_are_known_after_they_have_moved_to_a_club(family):
    member, results = family.phone("member"), "Anna,Bo\n3,6\n6,4"
    await take_in(member, results, rows="game")
    ids = [game.id for game in (await history_of(family.db, key_of("member"))).played]
    await member.post("/c/mine/select", game=ids, do="to_club", to_club=family.id)
    await take_in(family.phone("owner"), results, rows="game")
    assert await family.kings() == ["Anna", "Bo"]


async def test_a_sheet_goes_to_the_club_that_the_page_was_opened_for(db, host):
    await take_in(host, "Anna;Bo\n2;")  # So the guess would be the phone's own hall of fame.
    look = link_in(await host.post("/clubs/new", club_name="Klubben"), "look").rpartition("/")[2]
    page = await host.get(f"/files?club={look}")
    assert "Bring in an old sheet Klubben" in words(page)
    (action,) = re.findall(r'action="(.*?)" enctype', page.body)

    refused = await host.post(action, pasted=" ")
    assert (refused.status, f'action="{action}"' in refused.body) == (422, True)
    preview = await host.post(action, pasted=SEASON)
    again = await host.post("/files", **form(preview))
    assert all(f'href="/files?club={look}"' in each.body for each in (preview, again))
    assert "2 games are new here. Klubben" in words(await store(host, again))
    assert (await Visitor(db, "stranger").get(f"/files?club={look}")).status == 403
