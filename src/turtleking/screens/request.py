"""A request while it is being answered, and what a screen answers it with."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, TypeVar

from turtleking.access.rights import Right
from turtleking.clubs.history import summaries
from turtleking.clubs.scores import RunningScore
from turtleking.formats.codec import load, wrong_value
from turtleking.formats.json_text import parse_json
from turtleking.games import storage
from turtleking.games.stored_game import StoredGame
from turtleking.rules import Refusal
from turtleking.screens.errors import status_of
from turtleking.screens.frame.snapshot import snapshot_of
from turtleking.screens.language import catalogue
from turtleking.screens.regions import Page, Regions
from turtleking.screens.render import render
from turtleking.screens.render_cache import RenderCache
from turtleking.store import Club, Database, Played, Transaction
from turtleking.store.keys import key_of
from turtleking.sync.status import first_unconfirmed_deal
from turtleking.tables.addresses import Place
from turtleking.tables.seats import Phone
from turtleking.tournaments.stored_tournament import Live

T = TypeVar("T")

_MEDIA_TYPES = {
    "csv": "text/csv",
    "json": "application/json",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
# The answer to a change that the phone's socket brings. See client/shell.js.
COMES_BY_SOCKET = 201

_NUMBER = re.compile(r"\s*-?[0-9]{1,15}\s*")


@dataclass(frozen=True, slots=True)
class Response:
    """`filename` marks a download, and `language` a choice that the phone should remember.

    A club's page `is_public` if it was drawn for someone who is no member.
    """

    body: str | bytes = ""
    status: int = 200
    location: str | None = None
    media_type: str = "text/html"
    filename: str | None = None
    language: str | None = None
    is_public: bool = False


@dataclass(frozen=True, slots=True)
class Site:
    """Where the pages are. `address` is how other phones reach them, if they can.

    `on_phone`: the phone's engine answers. `pocket`: there is no server behind it at all.
    """

    root: str = ""
    assets: str = "/assets"
    pocket: bool = False
    address: str | None = None
    on_phone: bool = False

    @property
    def is_replica(self) -> bool:
        return self.on_phone and not self.pocket


@dataclass(frozen=True)
class Request:
    """`fields` holds both query and form. With `follow`, a redirect is answered by its page.

    `accepted` is the browser's Accept-Language. The route fills in the `transaction`, what the
    asker `may` do with the thing in the path, and the `problem` if their form was refused.
    A crowning adds its running `score`, and whether it `asks_for_name` of a holiday.
    """

    db: Database
    method: str
    path: str
    device: str
    language: str = "en"
    fields: Mapping[str, Sequence[str]] = field(default_factory=dict)
    upload: bytes | None = None
    site: Site = field(default_factory=Site)
    follow: bool = False
    accepted: str = ""
    cache_of: Callable[[Live], RenderCache] = field(default=lambda _: RenderCache())
    transaction: Transaction | None = None
    may: Right = Right.NONE
    problem: Refusal | None = None
    score: RunningScore | None = None
    asks_for_name: bool = False

    @cached_property
    def key(self) -> str:
        return self.device and key_of(self.device)

    @property
    def tx(self) -> Transaction:
        assert self.transaction
        return self.transaction

    @property
    def phone(self) -> Phone:
        return Phone(self.key, Right.KEEP in self.may)

    @property
    def skipped(self) -> int:
        """How many of a list's first are on earlier pages."""
        return min(max(0, self.maybe_number("skip") or 0), 10**9)

    def paged(self, items: Sequence[T], size: int) -> tuple[Sequence[T], int | None]:
        """This page of the items, and how many the next page skips, if there is one."""
        end = self.skipped + size
        return items[self.skipped : end], end if end < len(items) else None

    def translate(self, text: str) -> str:
        return catalogue(self.language).gettext(text)

    @property
    def posted(self) -> bool:
        return self.method == "POST"

    @property
    def has_socket(self) -> bool:
        """Whether the page that asks will hear of the change without being answered with it."""
        return self.follow and "socket" in self.fields and not self.site.on_phone

    def texts(self, name: str) -> list[str]:
        return list(self.fields.get(name, ()))

    def text(self, name: str, default: Any = "") -> str:
        values = self.fields.get(name)
        return values[-1] if values else str(default)

    def maybe_number(self, name: str) -> int | None:
        return int(self.text(name)) if _NUMBER.fullmatch(self.text(name)) else None

    def number(self, name: str) -> int:
        number = self.maybe_number(name)
        if number is None:
            raise wrong_value(name)
        return number

    def json(self, kind: Any, name: str, default: str = "") -> Any:
        return load(kind, parse_json((self.text(name) or default).encode(errors="replace")), name)

    def page(
        self,
        template: str,
        problem: Refusal | None = None,
        regions: Regions | None = None,
        **context: Any,
    ) -> Response:
        problem = problem or self.problem
        page = self.draw(template, context | {"problem": problem}, regions or Regions())
        return Response(page.html, status_of(problem) if problem else 200)

    def draw(self, template: str, context: dict[str, Any], regions: Regions) -> Page:
        usual = {
            "screen": template.rpartition("/")[2].removesuffix(".html"),
            "path": self.path,
            "site": self.site,
            "root": self.site.root,
            "typed": self.text,
            "fields": self.fields,
            "skipped": self.skipped,
            "problem": None,
            "layout": "frame/frame.html",
            "keeper": Right.KEEP in self.may,
            "may": _names_of(self.may),
            "shown_id": None,
            "stored": None,
            "regions": regions,
        }
        return Page(render(template, self.language, usual | context), regions)

    def club_page(self, template: str, club: Club, **context: Any) -> Response:
        context |= self.in_club(club)
        return self.page(template, club=club, here=f"{self.site.root}/c/{club.look}", **context)

    async def played_page(self, template: str, row: Played, **context: Any) -> Response:
        """For a game or a result, by its row alone."""
        (game,), club = await summaries(self.tx, [row]), await storage.club_of(self.tx, row)
        about = self._address(row.id) | self.in_club(club)
        return self.page(template, game=game, row=row, **about | context)

    def place_page(
        self, template: str, place: Place, problem: Refusal | None = None, **context: Any
    ) -> Response:
        context = self.about(place) | self.in_club(place.club) | context
        return self.page(template, problem, self.regions_of(place), **context)

    game_page = place_page

    def about(self, place: Place) -> dict[str, Any]:
        """What everyone may know. No template is given the deal in progress, with its cards."""
        about = self._address(place.id) | {"site": self.site, "root": self.site.root}
        about["table"] = place.table
        if not isinstance(place, StoredGame):
            return about | {"party": place.table.party, "mode": place.table.mode}
        without_deal = place.with_row(deal=None) if place.row.deal else place
        return about | {
            "stored": without_deal,
            "row": without_deal.row,
            "party": place.party,
            "mode": place.mode,
            "mid_deal": place.row.deal is not None,
            "sheet": place.sheet,
            "names": place.names,
            "looks": {player: turtle.look for player, turtle in place.turtles.items()},
            "unconfirmed_from": first_unconfirmed_deal(place) if self.site.is_replica else None,
        }

    def regions_of(self, place: Place) -> Regions:
        """What the page's scripts are told of it."""
        data: dict[str, object] = {"data-revision": place.revision}
        regions = Regions(attributes={"page": data})
        if (party := place.table.party) and Right.KEEP in self.may:
            data["data-presence"] = f"/g/{place.id}/here"
            data["data-away"] = "" if party.host_is_away else None
        if isinstance(place, StoredGame):
            data["data-version"] = place.game.version
            if (where := place.row.tournament) and Right.INVITE in self.may:
                data["data-presence"] = f"/g/{where.id}/here"
            if Right.FILE in self.may and not self.site.on_phone:
                is_member = Right.MEMBER in self.may
                data["data-snapshot"], log = snapshot_of(place, is_member, self.cache_of(place))
                regions.add(log)
        return regions

    def in_club(self, club: Club) -> dict[str, Any]:
        """Only its members are told of the club."""
        known = club if Right.MEMBER in self.may else None
        return {"in_club": known, "club_language": club.language or self.language}

    def _address(self, shown_id: str) -> dict[str, Any]:
        return {"shown_id": shown_id, "here": f"{self.site.root}/g/{shown_id}"}

    def problem_page(self, refusal: Refusal) -> Response:
        return self.page("frame/problem.html", refusal)


@cache
def _names_of(rights: Right) -> frozenset[str]:
    return frozenset(right.name.lower() for right in rights if right.name)


def redirect(path: str) -> Response:
    return Response(status=303, location=path)


def download(name: str, kind: str, content: bytes) -> Response:
    return Response(content, media_type=_MEDIA_TYPES[kind], filename=f"turtle-king-{name}.{kind}")
