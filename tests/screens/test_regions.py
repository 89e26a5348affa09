"""A change sends the regions that it has changed, and each is drawn once."""

import json
from random import Random

import pytest
from markupsafe import escape

from tests.live_pages import Sockets
from tests.party import PartyTable
from tests.stored_games import run, seated
from turtleking import rules
from turtleking.rules import RecordDeal
from turtleking.screens import render
from turtleking.screens.play.taps.outcomes import outcomes_of
from turtleking.screens.regions import Page, region


def page(*items, attributes="", text=""):
    listed = "\n".join(region(f'<li id="{item[0]}">{item}</li>') for item in items)
    regions = region(f'<ul id="list"{attributes}>{listed}</ul>')
    return Page(region(f'<div id="page">{text}{regions}</div>'))


def steps(old, new):
    update = json.loads(new.update_from(old))
    assert (update["from"], update["to"]) == (old.tag, new.tag)
    return update["steps"]


def test_a_list_sends_only_the_items_that_come_go_or_change():
    assert steps(page("b", "c", "d"), page("a", "c2", "e", "d")) == [
        ["remove", "b"],
        ["prepend", "list", '<li id="a">a</li>'],
        ["replace", "c", '<li id="c">c2</li>'],
        ["after", "c", '<li id="e">e</li>'],
    ]


def test_a_list_in_another_order_is_sent_whole():
    whole = '<ul id="list"><li id="b">b</li>\n<li id="a">a</li></ul>'
    assert steps(page("a", "b"), page("b", "a")) == [["replace", "list", whole]]


def test_attributes_are_sent_as_text_and_without_the_content():
    old = page("a", attributes=' hidden class="same" title="old"')
    new = page("a", attributes=f' class="same" title="{escape("<&>")}" data-json=\'{{"a":1}}\'')
    changed = {"hidden": None, "title": "<&>", "data-json": '{"a":1}'}
    assert steps(old, new) == [["set", "list", changed]]


def test_a_change_outside_the_regions_sends_the_whole_page():
    new = page("a", text="new")
    whole = f'<div id="page" data-tag="{new.tag}">new<ul id="list"><li id="a">a</li></ul></div>'
    assert new.update_from(page("a")) == whole


async def test_a_name_cannot_pass_for_the_edge_of_a_region(db):
    stored, sockets = await seated(db, "<!--/page--> <!--said--> Bo"), Sockets(db)
    assert "&lt;!--/page--&gt;" in await sockets.news(stored.id)
    await run(db, stored, RecordDeal(2, "turtle"))
    assert "&lt;!--said--&gt;</bdi> shouted" in await sockets.news(stored.id)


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


async def test_a_guest_who_comes_to_a_lobby_is_one_more_item(db, clock):
    party, sockets = PartyTable(db, clock), Sockets(db)
    await party.open()
    for phone, view in (("Anna", ""), ("Bo", ""), ("tv", "/tv")):
        await sockets.news(party.id, phone, view)
    await party.join("Dea")
    for phone, view in sockets.pages:
        update = json.loads(await sockets.news(party.id, phone, view))
        (added,) = (step[2] for step in update["steps"] if step[0] == "after")
        assert "Dea" in added


async def test_what_all_guests_see_is_drawn_once_for_them_all(db, clock, monkeypatch):
    party, sockets, drawn = await PartyTable(db, clock).started(), Sockets(db), []
    monkeypatch.setitem(
        render.environment("en").globals, "mood", lambda *_: drawn.append(1) or "calm"
    )
    monkeypatch.setattr(render.environment("en"), "cache", {})
    await sockets.news(party.id, "Bo")
    assert drawn
    drawn.clear()
    for phone in ("Anna", "Carl", "watcher"):
        assert 'id="standing-3"' in await sockets.news(party.id, phone)
    assert not drawn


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
