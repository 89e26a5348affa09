"""A change sends the regions that it has changed, and each is drawn once."""

import json
from random import Random

import pytest

from tests.dealt_game import DealtGame
from tests.live_pages import Sockets
from tests.party import REAL_CARDS, PartyTable
from tests.stored_games import run, seated, started
from turtleking import rules
from turtleking.rules import RecordDeal
from turtleking.screens import render
from turtleking.screens.play.game import game_screen
from turtleking.screens.play.taps.outcomes import outcomes_of
from turtleking.screens.regions import Page, Regions, attributes, items


def page(*listed, text="", **given):
    regions = Regions.of_list("list", {x[0]: f'<li id="{x[0]}">{x}</li>' for x in listed})
    regions.attributes["list"] = given
    layout = f'<div id="page">{text}<ul id="list" {attributes("list")}>{items("list")}</ul></div>'
    return Page(layout, regions)


def steps(old, new):
    update = json.loads(new.update_from(old))
    assert (update["from"], update["to"]) == (old.tag, new.tag)
    return update["steps"]


def test_a_list_sends_only_the_items_that_come_go_or_change():
    assert steps(page("b", "c", "d"), page("a", "c2", "e", "d")) == [
        ["remove", "b"],
        ["before", "d", '<li id="e">e</li>'],
        ["before", "c", '<li id="a">a</li>'],
        ["replace", "c", '<li id="c">c2</li>'],
    ]


def test_a_list_in_another_order_is_filled_anew():
    assert steps(page("a", "b"), page("b", "a")) == [
        ["remove", "a"],
        ["remove", "b"],
        ["append", "list", '<li id="a">a</li>'],
        ["before", "a", '<li id="b">b</li>'],
    ]


def test_only_the_attributes_that_differ_are_sent_and_they_stay_text():
    old, new = page("a", hidden="", lang="da", title="old"), page("a", lang="da", title='"<&>')
    assert steps(old, new) == [["set", "list", {"hidden": None, "title": '"<&>'}]]
    assert 'lang="da" title="&#34;&lt;&amp;&gt;">' in new.html


def test_another_layout_sends_the_whole_page():
    new = page("a", text="new")
    whole = f'<div id="page" data-tag="{new.tag}">new<ul id="list" ><li id="a">a</li></ul></div>'
    assert new.update_from(page("a")) == whole


async def test_a_name_cannot_pass_for_a_slot(db):
    stored = await started(db, rules.start(["<!--slot said-->", "<!--items log-->"]))
    html = await Sockets(db).news(stored.id)
    assert html.count('id="said"') == html.count('id="entry-1"') == 1
    assert "&lt;!--slot said--&gt;" in html


async def test_a_deal_sends_what_it_has_changed_and_no_more(db):
    stored = await run(db, await seated(db), RecordDeal(1, "turtle"), RecordDeal(2, "showdown"))
    sockets, stored = Sockets(db), await run(db, stored, RecordDeal(2, "turtle"))
    await sockets.news(stored.id)
    await run(db, stored, RecordDeal(1, "turtle"))
    turtles = {"above-1", "above-2", "seated-1", "seated-2"}
    assert await sockets.changed(stored.id) == {"heading", "said", "sum-1", "total-1", *turtles}


@pytest.mark.parametrize(("phone", "view"), [("host", ""), ("guest", ""), ("guest", "/tv")])
async def test_a_deal_takes_under_3_kb_and_never_the_whole_page_until_the_end(db, phone, view):
    stored, sockets, random = (
        await seated(db, "Anna Bo Carl Dea Emil Freja"),
        Sockets(db),
        Random(1),
    )
    updates = [await sockets.news(stored.id, phone, view)]
    while not stored.sheet.over:
        deal = random.choice(stored.sheet.still_in).id, random.choice(list(rules.Outcome))
        stored = await run(db, stored, RecordDeal(*deal))
        updates.append(await sockets.news(stored.id, phone, view))
    deals = updates[1:-1]
    assert all(json.loads(update)["steps"] for update in deals)
    assert len("".join(deals).encode()) / len(deals) < 3000


@pytest.mark.parametrize(("phone", "view"), [("host", ""), ("Bo", ""), ("tv", "/tv")])
async def test_a_pour_and_a_shout_send_regions_and_not_the_players_again(db, clock, phone, view):
    game, sockets = DealtGame(db, clock), Sockets(db)
    await game.start()
    await sockets.news(game.stored.id, phone, view)
    await game.do("pour")
    await game.to_the_pour()
    pour = await sockets.news(game.stored.id, phone, view)
    await game.do("shout", 2, on="Bo")
    shout = await sockets.news(game.stored.id, phone, view)
    assert "data-deadline" in pour
    assert "data-scenes" in shout
    for update in (pour, shout):
        assert json.loads(update)["steps"]
        assert "own-turtle" not in update


async def test_a_guest_who_comes_to_a_lobby_is_one_more_item(db, clock):
    party, sockets = PartyTable(db, clock), Sockets(db)
    await party.open()
    for phone, view in (("Anna", ""), ("Bo", ""), ("tv", "/tv")):
        await sockets.news(party.id, phone, view)
    await party.join("Dea")
    for phone, view in sockets.pages:
        update = json.loads(await sockets.news(party.id, phone, view))
        (added,) = (step[2] for step in update["steps"] if step[0] == "append")
        assert "Dea" in added


async def test_a_region_is_drawn_once_for_all_phones_and_not_again_until_it_changes(
    db, clock, monkeypatch
):
    party, sockets, drawn = await PartyTable(db, clock).started(**REAL_CARDS), Sockets(db), []
    macros = render.macros("en", *game_screen.GameScreen.macro_files)
    total = macros["total"]
    monkeypatch.setitem(macros, "total", lambda *values: drawn.append(values[:2]) or total(*values))
    for _ in range(2):
        for phone in ("Anna", "Bo", "Carl", "watcher"):
            await sockets.news(party.id, phone)
        await run(db, await party.stored(), RecordDeal(2, "turtle"))
    assert drawn == [(1, 0), (2, 0), (3, 0), (2, 1)]


@pytest.mark.parametrize("seed", range(10))
def test_what_a_page_says_that_a_tap_leads_to_is_what_the_rules_make_of_it(seed):
    random = Random(seed)
    game = rules.start(["Anna", "Bo", "Carl"], rules.HouseRules(limit=random.randint(2, 7)))
    while not game.sheet.over:
        totals, following = map(json.loads, outcomes_of(game))
        deals = [
            RecordDeal(x.id, outcome) for x in game.sheet.still_in for outcome in rules.Outcome
        ]
        for deal in deals:
            after, total = rules.play(game, deal), game.player(deal.player).total
            assert after.player(deal.player).total == totals[deal.outcome]["to"][total]
            assert after.sheet.deals[-1].number == following["deal"]
            is_out = after.player(deal.player).total >= len(totals[deal.outcome]["to"])
            assert after.sheet.over == (is_out and following["outs"] == 1)
            assert json.loads(outcomes_of(after).next)["undo"] == [
                deal.player,
                total,
                following["outs"],
            ]
        game = rules.play(game, random.choice(deals))
