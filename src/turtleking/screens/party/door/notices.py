"""What the door has to tell one phone, on whichever live screen of the table it is."""

from functools import partial
from typing import NamedTuple

from turtleking.games.stored_game import StoredGame
from turtleking.screens.regions import Regions
from turtleking.screens.render import render
from turtleking.screens.request import Request
from turtleking.store import Party, Why
from turtleking.tables import asking, takeover
from turtleking.tables.addresses import Place
from turtleking.tables.guests import namesake, phone_of, seated_phones, turned_away


class Notice(NamedTuple):
    """`about` names its words in notice.html, and `action` is what its main button does.

    It `is_whole` if it takes the place of the screen, on a phone that has no part in the game.
    """

    about: str
    name: str = ""
    action: str = ""
    asking: str = ""
    is_whole: bool = False


def kind(request: Request, place: Place) -> tuple[Notice | None, Notice | None]:
    """What `regions` goes by: the asker's own notice, and the one for everybody."""
    party = place.party if isinstance(place, StoredGame) else place.table.party
    if party is None or not takeover.is_tonight(place, request.db.now()):
        return None, None
    return _own(request, place, party), _for_all(place, party, request.db.now())


def regions(request: Request, place: Place, view: str) -> Regions:
    own, for_all = kind(request, place)
    notice = for_all if view == "/tv" else own or for_all
    found = Regions.of_list("door", {})
    if notice:
        context = {"notice": notice, "door": f"{request.site.root}/g/{place.id}/door"}
        draw = partial(render, "party/door/notice.html", request.language, context)
        html = request.cache_of(place).until_change((notice, request.language), draw)
        found = Regions.of_list("door", {"door-notice": html})
    shape = notice and ("whole" if notice.is_whole else "bar" if notice.action else "tag")
    found.attributes["door"] = {"class": shape and f"door-{shape}"}
    return found


def _own(request: Request, place: Place, party: Party) -> Notice | None:
    phone = request.phone
    to_answer = asking.to_answer(place, phone, party.host_is_away)
    if waiting := party.asking_on(phone.key):
        if waiting in to_answer:
            return Notice("alone", waiting.name, "yes", asking.id_of(waiting), is_whole=True)
        return Notice("waiting", waiting.name, is_whole=True)
    if to_answer:
        first, known = to_answer[0], namesake(place, to_answer[0].name)
        about = "new-phone" if known and phone_of(place, known) != first.phone else "wants-back"
        return Notice(about, first.name, "yes", asking.id_of(first))
    if phone.keeps:
        return _for_keeper(request, place, party)
    told = next((x for x in reversed(turned_away(place)) if x.phone == phone.key), None)
    if told and not told.is_told:
        return Notice(told.why.value, told.name, is_whole=True)
    if party.host_is_away and phone.key in seated_phones(place):
        return Notice("away", action="take-over")
    return None


def _for_keeper(request: Request, place: Place, party: Party) -> Notice | None:
    key, now = request.key, request.db.now()
    if (guest := party.stand_in) and guest.lasts(now):
        if guest.phone == key:
            return Notice("you-run")
        return Notice("runs", seated_phones(place).get(guest.phone, ""), "take-back")
    if any(x.phone == key and x.why is Why.MOVED and not x.is_told for x in turned_away(place)):
        return Notice("moved", action="take-back" if party.moved_host else "ok")
    return None


def _for_all(place: Place, party: Party, now: float) -> Notice | None:
    if party.host_is_away:
        return Notice("away")
    guest = party.stand_in
    name = guest and guest.lasts(now) and seated_phones(place).get(guest.phone)
    return Notice("runs", name) if name else None
