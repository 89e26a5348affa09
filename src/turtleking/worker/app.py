"""Answers the page's requests inside the worker, as a server would, and keeps the replica."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import partial
from itertools import count
from typing import Any
from urllib.parse import parse_qs, unquote

from turtleking.formats.codec import dump, values_of
from turtleking.formats.document import SavedGame
from turtleking.games.erasing import erase_when_due
from turtleking.rules.errors import Refusal, translatable
from turtleking.screens.errors import NeedsServer
from turtleking.screens.language import choose_language
from turtleking.screens.render_cache import RenderCache
from turtleking.screens.request import Request, Response, Site
from turtleking.screens.routes import handle
from turtleking.store import (
    Club,
    Database,
    GameRow,
    Played,
    Table,
    Transaction,
    load_stored,
    long_work,
)
from turtleking.store.errors import Unavailable
from turtleking.store.records.record import Record, Refused
from turtleking.sync.decisions import is_anothers
from turtleking.sync.messages import DEVICE, Answer
from turtleking.sync.replica import PhoneSync
from turtleking.sync.status import Saved, has_unsent, how_saved
from turtleking.tables.dealing.timers import Timers
from turtleking.worker.store import IndexedDbStore

# For these statuses the same push would be refused again.
_FINAL = (413, 422)
_STEPS_BETWEEN_REPORTS = 200
_NOT_ON_PHONE = translatable(
    "This game is not stored on this phone, or the browser has erased it. "
    "It needs a connection to the server."
)


class App:
    """The scripts call the public methods, with JSON. Without `post`, there is no server."""

    def __init__(
        self,
        bridge: Callable[[str], Awaitable[str]],
        changed: Callable[[str], None],
        post: Callable[[str, str], Awaitable[Any]] | None,
    ) -> None:
        self._db, self._post = Database(IndexedDbStore(bridge), on_phone=True), post
        self._site = Site(root="" if post else "#", pocket=not post, on_phone=True)
        self._sync, self._changed = PhoneSync(self._db, self._ask_server), changed
        self._db.listeners.append(self._tell_page)
        self._drawn = RenderCache()
        self._timers = Timers(self._db)
        # With a server, a deleted game is kept until the server has erased it.
        self._erasing = None if post else asyncio.ensure_future(erase_when_due(self._db))

    async def send(self, message: str, upload: Any = None) -> dict[str, object]:
        asked = json.loads(message)
        path, _, query = asked["path"].partition("?")
        request = Request(
            db=self._db,
            method=asked["method"],
            path=unquote(path),
            device=DEVICE,
            language=choose_language(asked["language"], asked["accepted"]),
            fields=parse_qs(f"{query}&{asked['form']}", keep_blank_values=True),
            upload=upload.to_bytes() if upload else None,
            site=self._site,
            follow=True,
            accepted=asked["accepted"],
            cache_of=self._drawn.at,
        )
        long_work.progress.set(partial(self._tell_progress, count(1)))
        response = await handle(request)
        if self._post and response.status == 404 and path.startswith(("/g/", "/c/")):
            response = request.problem_page(NeedsServer(_NOT_ON_PHONE if "/g/" in path else ""))
        return values_of(response, Response)

    async def take(self, message: str) -> dict[str, object]:
        try:
            saved = load_stored(SavedGame, json.loads(message))
            return {"done": await self._sync.take_from_page(saved)}
        except Refusal:
            return {"done": False}

    async def sync(self, message: str) -> dict[str, object]:
        """The clubs, games and results with these ids, or with none, all."""
        game_ids = json.loads(message)
        try:
            await (self._sync.sync(game_ids) if game_ids else self._sync.sync_all())
        except Refusal:
            return {"done": False}
        return {"done": True}

    async def missing(self, message: str) -> dict[str, object]:
        """Which of these games are not stored, as when the browser has erased them."""
        return {"ids": [each for each in json.loads(message) if not await self._sync.find(each)]}

    async def _ask_server(self, path: str, data: Any) -> Any:
        assert self._post
        answer = await self._post(path, json.dumps(data))
        if answer.status == 200:
            return json.loads(answer.text)
        if answer.status in _FINAL and data:
            problem = json.loads(answer.text) if answer.text.startswith("{") else {}
            refused = Refused(problem.get("code", ""), problem.get("detail", f"{answer.status}"))
            return dump(Answer(refused={each["id"]: refused for each in data["wanted"]}))
        raise Unavailable

    def _tell_progress(self, steps: Iterator[int], done: float) -> None:
        if next(steps) % _STEPS_BETWEEN_REPORTS == 0:
            self._changed(json.dumps({"progress": done}))

    async def _tell_page(self, tx: Transaction, written: Sequence[Record]) -> None:
        for record in (each for each in written if isinstance(each, Played | Club)):
            is_erased = await tx.get(type(record), record.id) is None
            saved = Saved.EVERYWHERE if is_erased else how_saved(record)
            word = {
                "game": record.id,
                "revision": record.revision,
                "saved": saved,
                "dealing": False,
            }
            if isinstance(record, GameRow) and not is_erased:
                table = await tx.get(Table, record.table)
                word["revision"] = record.public_revision + (table.revision if table else 0)
                word["dealing"] = record.deal is not None
                # A guest whose link is taken back should see the game go on, not a frozen copy.
                word["watches"] = not has_unsent(record) and await is_anothers(tx, record)
            self._changed(json.dumps(word))
