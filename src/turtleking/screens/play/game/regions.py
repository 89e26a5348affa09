"""The regions around the sheet: the top, how each player stands, and the bar with Undo."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from markupsafe import Markup

from turtleking.games import taps
from turtleking.games.stored_game import StoredGame
from turtleking.rules import Sheet, Status
from turtleking.rules.events import DealRecorded
from turtleking.screens.frame.parts.changes import LoggedChange
from turtleking.screens.frame.parts.short_names import least_widths, shortened
from turtleking.screens.frame.turtles.moods import mood
from turtleking.screens.play.taps.outcomes import outcomes_of
from turtleking.screens.regions import Regions
from turtleking.screens.render import Draw
from turtleking.tables.dealing.scenes import scenes_of

_SECONDS_TO_READ, _SECONDS_TO_UNDO = 4, 10


class Seat(NamedTuple):
    """What a layout is told of a player. No deal changes it."""

    id: int
    name: str
    short_name: Markup
    name_width: int
    colour: str
    is_bot: bool


def seats_of(sheet: Sheet, looks: Mapping[int, str]) -> tuple[Seat, ...]:
    short, widths = shortened(sheet.players), least_widths(sheet.players)
    colours = {id: look.partition("-")[0] for id, look in looks.items()}
    return tuple(
        Seat(x.id, x.name, short[x.name], widths[x.name], colours[x.id], bool(x.bot))
        for x in sheet.players
    )


def top(draw: Draw, sheet: Sheet, between_deals: bool) -> Regions:
    heading = draw("heading", len(sheet.deals), between_deals, sheet.over, bool(sheet.king))
    glass = draw("next_glass", sheet.next_glass, sheet.rules.drink)
    return Regions({"heading": heading, "next-glass": glass})


def page_data(stored: StoredGame, view: str, is_keeper: bool) -> dict[str, object]:
    """What the page's scripts are told, beside `Request.regions_of`."""
    last = stored.log[-1]
    return {
        "data-seen": taps.before_recent_taps(stored),
        "data-last-tap": last.command_id if is_keeper and last.fingerprint else None,
        "data-rematch": stored.rematch and f"/g/{stored.rematch}{view}",
        "data-dealing": "" if stored.row.deal else None,
    } | _way_back(stored, view, is_keeper)


def _way_back(stored: StoredGame, view: str, is_keeper: bool) -> dict[str, object]:
    """Where a tournament's game leads once it is over, and when. See way_back.js."""
    if (where := stored.row.tournament) is None:
        return {}
    own_view = view if view in ("/tv", "/stage") else ""
    back_at = None
    if stored.sheet.over:
        seconds = scenes.ends if (scenes := scenes_of(stored)) else _SECONDS_TO_READ
        may_undo = is_keeper and not (stored.mode.app_deals or own_view)
        back_at = stored.touched + max(seconds, _SECONDS_TO_UNDO * may_undo)
    return {"data-way-back": f"/t/{where.id}{own_view}", "data-back-at": back_at}


def said(macro: Callable[..., str], stored: StoredGame, last: LoggedChange | None) -> str:
    """The last change, in words."""
    sheet = stored.sheet
    drank = last and isinstance(last.event, DealRecorded) and sheet.player(last.event.player)
    return macro(last, drank and drank.status is Status.OUT, stored.names, sheet.king)


def standings(draw: Draw, sheet: Sheet, looks: Mapping[int, str]) -> Regions:
    """Nobody has a place while all, or many, are level."""
    is_ranked = len(sheet.leaders) < min(len(sheet.still_in), 4)
    drinker, regions = sheet.deals[-1].player if sheet.deals else None, Regions()
    for player in sheet.players:
        id, status, level = player.id, player.status, player.total / sheet.rules.limit
        turtle, place = (looks[id], mood(sheet, player)), is_ranked and player.place
        regions.elements |= {
            f"seated-{id}": draw("turtle", f"seated-{id}", *turtle, status is Status.LEFT),
            f"note-{id}": draw(
                "note", id, status, place, player.at_risk, player.out_on_deal, player.bot
            ),
            f"total-{id}": draw("total", id, player.total, level),
        }
        marks = " at-risk" * player.at_risk + " just-drank" * (id == drinker)
        regions.attributes[f"standing-{id}"] = {"class": f"standing {status}{marks}"}
    return regions


def buttons(draw: Draw, sheet: Sheet, here: str) -> Regions:
    """The two beside each name."""
    return Regions(
        {f"taps-{x.id}": draw("taps", here, x.id, x.name, x.status) for x in sheet.players}
    )


def keepers_bar(draw: Draw, stored: StoredGame, here: str, for_all: Draw) -> Regions:
    """`for_all` draws a template once for all viewers."""
    mid_deal, note = stored.row.deal is not None, stored.row.counted_once
    is_news = note and note.version == stored.game.version and not mid_deal
    noted = {"same-tap": for_all("play/taps/counted_once.html")} if is_news else {}
    return _undo_and_redo(draw, stored, here, mid_deal).add(Regions.of_list("counted-once", noted))


def _undo_and_redo(draw: Draw, stored: StoredGame, here: str, mid_deal: bool) -> Regions:
    """With the form that every tap belongs to, which says what each would lead to."""
    game, outcomes = stored.game, outcomes_of(stored.game)
    return Regions(
        {"redo-place": draw("redo", here, bool(game.undone) and not mid_deal)},
        {
            "tap": {"data-totals": outcomes.totals, "data-next": outcomes.next},
            "version": {"value": game.version},
            "undo": {"class": "idle" if mid_deal or not game.in_force else None},
        },
    )
