"""Setting up a game or a rematch."""

from contextlib import suppress
from typing import Any

from turtleking import rules
from turtleking.access.rights import Right, allowed, require
from turtleking.games import starting, storage
from turtleking.games.stored_game import StoredGame
from turtleking.people.roster import Roster
from turtleking.people.turtles import Turtle
from turtleking.rules.dealing.play_mode import PlayMode
from turtleking.rules.errors import translatable
from turtleking.rules.names import name_key
from turtleking.screens import forms
from turtleking.screens.frame.parts.bot_names import bot_names
from turtleking.screens.frame.parts.roster import (
    ClubChoice,
    chosen_club,
    group_offered,
    offered,
    only,
    unless_declined,
)
from turtleking.screens.request import Request, Response, redirect
from turtleking.store import Arrival, ClubPerson, GameRow
from turtleking.store.keys import digest, new_secret
from turtleking.tables import rematches

_MOST_SEATS = 30  # More than a table seats, so that the rules get to say so.


async def form_page(request: Request) -> Response:
    """The form begins with the players of an earlier game, for a `rematch` or by `players_of`."""
    old, is_rematch = await _old(request), bool(request.text("rematch"))
    if old and is_rematch and old.rematch and not request.posted:
        return redirect(f"/g/{old.rematch}")
    if old and not (is_rematch or request.posted) and rematches.is_awaited(old, request.tx.now):
        return redirect(f"/new?rematch={old.id}")
    names, bots, agreed, mode = forms.names(request), _old_bots(old), rules.HouseRules(), PlayMode()
    if old and not request.posted:
        names = [player.name for player in old.staying if not player.bot]
        names += [each.name for each in _at_door(request, old) if not each.bot]
        agreed, mode = old.sheet.rules, old.row.mode
    players = len(names) + len(_bots(request, old) if request.texts("bots") else bots)
    chosen = forms.play_mode(request) if request.texts("app_deals") else mode
    return request.page(
        "setup/start/start.html",
        old_id=old and old.id,
        names=names,
        bots=list(bots.values()),
        agreed=agreed,
        mode=mode,
        party=old and is_rematch and old.party,
        has_phones=old and is_rematch and (old.party or old.seats),
        form_id=new_secret(),
        **await _regions(request, old, names, players, agreed, chosen),
    )


async def preview(request: Request) -> Response:
    names, old, mode = forms.names(request), await _old(request), forms.play_mode(request)
    players, rows = len(names) + len(_bots(request, None)), request.texts("name")[:_MOST_SEATS]
    regions = await _regions(request, old, names, players, rules.HouseRules(), mode)
    return request.page("setup/start/start_preview.html", rows=rows, **regions)


async def start(request: Request) -> Response:
    tx, old = request.tx, await _old(request)
    # A party's rematch form says which names it began with.
    first = [name for name in request.text("offered").split("\t") if name]
    agreed, bots = rules.HouseRules().changed(forms.house_rules(request)), _bots(request, old)
    names, renamed = forms.names(request), _renamed(request, old)
    names = rematches.still_here(old, names, first, renamed) if old else names
    choice = await _club(request, old, names)
    game = rules.start([*choice.roster.spelled(names), *bots], agreed, bots)
    on_sheet = dict(zip(names, game.start.names, strict=False))
    renamed = {was: on_sheet.get(name, name) for was, name in renamed.items()}
    form_id = digest(forms.secret(request), repr(game.start))
    fields: dict[str, Any] = {"date": forms.day(request, "today"), "mode": forms.play_mode(request)}
    fields["turtles"] = tuple(await _turtles(request, [*names, *bots], choice.roster, old))
    fields["group"] = unless_declined(request, await _group(request, old, choice, names))
    if old and await _goes_on(request, old):
        new = await rematches.start(tx, old, game, form_id, first, renamed, **fields)
        return redirect(f"/g/{new.id}")
    if await tx.get(GameRow, form_id) is None:
        await starting.start(tx, await choice.stored(request), game, form_id, **fields)
    return redirect(f"/g/{form_id}")


async def _old(request: Request) -> StoredGame | None:
    if not (old_id := request.text("rematch") or request.text("players_of")):
        return None
    await require(request.tx, Right.KEEP, (old := await storage.get(request.tx, old_id)).row)
    if old.row.tournament and request.text("rematch"):
        raise rules.Refusal(translatable("A tournament’s table has no rematch."))
    return old


async def _goes_on(request: Request, old: StoredGame) -> bool:
    return bool(request.text("rematch")) and await starting.may_go_on(request.tx, old)


async def _club(request: Request, old: StoredGame | None, names: list[str]) -> ClubChoice:
    """A rematch stays in the old game's club. So does a new game, if the club knows most names."""
    if old and await _goes_on(request, old):
        return await only(request, old.club)
    is_alike = old and 2 * sum(bool(old.roster.find(name)) for name in names) > len(names)
    likely = old.club.id if old and is_alike and old.club.name else ""
    return await chosen_club(request, names, likely)


async def _group(
    request: Request, old: StoredGame | None, choice: ClubChoice, names: list[str]
) -> str | None:
    if old and await _goes_on(request, old):
        return old.club.open_group(old.row.group)
    return await group_offered(request, choice, names)


def _at_door(request: Request, old: StoredGame | None) -> tuple[Arrival, ...]:
    return old.party.arriving if old and old.party and request.text("rematch") else ()


def _renamed(request: Request, old: StoredGame | None) -> dict[str, str]:
    rows = (request.text("rows") or request.text("offered")).split("\t")
    return rematches.new_names(old, rows, request.texts("name")) if old else {}


def _old_bots(old: StoredGame | None) -> dict[str, str]:
    return {x.name: x.bot for x in old.staying if x.bot} if old else {}


def _bots(request: Request, old: StoredGame | None) -> dict[str, str]:
    """A rematch's bots keep their names, and their tempers unless one is chosen for all."""
    asked = request.maybe_number("bots") if request.text("app_deals") == "True" else 0
    how_many, people = min(max(0, asked or 0), _MOST_SEATS), forms.names(request)
    taken, before = set(map(name_key, people)), _old_bots(old)
    names = [name for name in before if name_key(name) not in taken][:how_many]
    names += bot_names(how_many - len(names), taken=people + names)
    return {name: request.text("temper") or before.get(name, rules.Temper.WISE) for name in names}


async def _regions(
    request: Request,
    old: StoredGame | None,
    names: list[str],
    players: int,
    agreed: rules.HouseRules,
    mode: PlayMode,
) -> dict[str, Any]:
    """What is drawn again as the form is filled in."""
    choice, summarised = await _club(request, old, names), None
    with suppress(rules.Refusal):
        summarised = agreed.changed(forms.house_rules(request))
    turtles = await _turtles(request, names[:_MOST_SEATS], choice.roster, old)
    return {
        "choice": choice,
        "group": await _group(request, old, choice, names),
        "chosen": mode,
        "may_pick": await _may_pick(request, old),
        "summarised": summarised,
        "seated": players,
        "people": await offered(request, choice),
        "looks": {name: turtle.look for name, turtle in zip(names, turtles, strict=False)},
    }


async def _may_pick(request: Request, old: StoredGame | None) -> bool:
    """A chosen turtle becomes the person's, and a guest who has taken over has no say in that."""
    return not (old and request.text("rematch")) or Right.FILE in await allowed(request.tx, old.row)


async def _turtles(
    request: Request, names: list[str], roster: Roster[ClubPerson], old: StoredGame | None
) -> list[Turtle]:
    """In a rematch all keep theirs, unless one is chosen on the form. Others get the roster's."""
    looks = request.json(dict[str, str], "turtles", "{}") if await _may_pick(request, old) else {}
    chosen = {name: forms.turtle(look, request.tx.now) for name, look in looks.items()}
    had = {name_key(each.name): each.turtle for each in _at_door(request, old)}
    if old and request.text("rematch"):
        had |= {name_key(player.name): old.turtles[player.id] for player in old.sheet.players}
        had |= {name_key(x): had[name_key(was)] for was, x in _renamed(request, old).items()}
    kept = {x: had[name_key(x)] for x in names if name_key(x) in had and x not in chosen}
    others = [name for name in names if name not in kept]
    turtles = kept | dict(
        zip(others, roster.turtles_for(others, chosen, kept.values()), strict=True)
    )
    return [turtles[name] for name in names]
