"""A tournament on the home page, in the history and in a club passes axe and the screen checks."""

from tests.browser.stills import played, still
from tests.family import Family
from tests.party import REAL_CARDS


async def screens(room, language="en"):
    family, found = await Family(room.db, room.clock).found(), {}

    async def look(state, phone, *paths):
        for path in paths:
            found[f"{state}: {phone} {path}"] = await still(room.db, phone, path, language)

    await family.post("Anna", "/join", link=await family.way_back())
    await family.play("Anna Farmor", "Anna", club="mine")
    for club in ("mine", family.id):
        await room.started(12, club=club, **REAL_CARDS)
        await room.to_the_next_round()
        await room.finish(1)
        await look("heat", "Anna", f"/c/{club}")
        await look("heat", "Bo", "/")
        await room.finish()
        final = (await room.to_the_end("Bo")).final.game
        await look("over", "Anna", "/", f"/c/{club}", f"/c/{club}/games")
    await look("over", "Anna", "/more", f"/c/{club}/select", f"/g/{final.id}/label")
    await look("over", "Bo", "/c/mine/games")
    return found


def test_every_screen(stills, room):
    for screen in played(screens(room)).values():
        stills.show(screen, (320, 568)).check_screen()
