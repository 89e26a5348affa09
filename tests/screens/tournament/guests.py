"""What a tournament's tests ask about its guests."""

import re

from turtleking import rules


async def lands(room, phone, path=""):
    """Where the tournament's address leads that phone."""
    page = await room.phone(phone).get(f"/t/{room.id}{path}")
    return re.search(r'data-path="(.*?)"', page.body)[1]


async def guests_at(table):
    """Their names in seat order, without the host."""
    return [x.name for x in (await table.stored()).sheet.players if x.name != "Anna"]


async def tables_of(room):
    """Of the round that began last. Those where the host does not sit come first."""
    latest = (await room.stored()).latest_tables
    in_order = sorted(latest, key=lambda x: "Anna" in x.game.names.values())
    return [await room.table(each.number) for each in in_order]


async def drinks(table, name, outcome="showdown", times=1):
    for _ in range(times):
        player = (await table.stored()).game.player(name).id
        await table.command(rules.RecordDeal(player, rules.Outcome(outcome)))


async def finish(table):
    """The first seat wins."""
    while not (sheet := (await table.stored()).sheet).over:
        await drinks(table, sheet.still_in[-1].name)


async def dealt(table):
    if (await table.stored()).row.deal is None:
        await table.to_the_next_deal()
    return await table.stored()
