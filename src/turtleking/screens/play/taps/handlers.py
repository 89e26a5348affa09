"""Deals, undos and redos: from a phone's outbox, or one at a time from a page without scripts."""

from dataclasses import dataclass
from math import ceil

from turtleking import rules
from turtleking.formats.codec import wrong_value
from turtleking.games import storage, taps
from turtleking.games.merge.waiting_taps import Tap, TapCommand
from turtleking.games.stored_game import StoredGame
from turtleking.screens import forms
from turtleking.screens.play.game import live
from turtleking.screens.play.taps import conflict
from turtleking.screens.request import COMES_BY_SOCKET, Request, Response, redirect


@dataclass(frozen=True, slots=True)
class SentTap:
    """A tap as outbox.js sends it. Its `age` is in seconds, since a phone's clock may be wrong."""

    id: str
    kind: str
    shown: int
    seen: int
    player: int | None = None
    outcome: rules.Outcome | None = None
    undoes: str | None = None
    age: float = 0

    def tap(self, sent: float) -> Tap:
        if not 0 <= self.age < sent:
            raise wrong_value("age")
        tap_id, undoes = taps.command_id(self.id), self.undoes and taps.command_id(self.undoes)
        return Tap(tap_id, self._command(), self.shown, self.seen, sent - self.age, undoes)

    def _command(self) -> TapCommand:
        if self.kind == "deal" and self.player and self.outcome and self.undoes is None:
            return rules.RecordDeal(self.player, self.outcome)
        if self.kind not in ("undo", "redo"):
            raise wrong_value("kind")
        return rules.Undo() if self.kind == "undo" else rules.Redo()


async def from_outbox(request: Request, stored: StoredGame) -> Response:
    sent = request.json(tuple[SentTap, ...], "taps")
    if len(sent) > taps.MOST_TAPS:
        raise wrong_value("taps")
    now = _first_sent(request)
    return await _record(request, stored, [each.tap(now / 1000) for each in sent], now)


async def record_deal(request: Request, stored: StoredGame) -> Response:
    return await from_form(request, stored, rules.RecordDeal(*forms.drink(request)))


async def count_twice(request: Request, stored: StoredGame) -> None:
    tx = request.tx
    await storage.save(tx, taps.count_twice(stored, request.number("version"), tx.now))


async def from_form(request: Request, stored: StoredGame, command: TapCommand) -> Response:
    version, now = request.number("version"), _first_sent(request)
    # A plain form has no id, and is the same tap if it is sent twice.
    tap_id = taps.command_id(f"{request.key} {version} {command}")
    return await _record(request, stored, [Tap(tap_id, command, version, version, now / 1000)], now)


def _first_sent(request: Request) -> int:
    """In milliseconds. An answer keeps its question's moment, so that the rows are the same."""
    return request.maybe_number("asked_at") or ceil(request.tx.now * 1000)


async def _record(request: Request, stored: StoredGame, sent: list[Tap], asked_at: int) -> Response:
    after = taps.command_id(request.text("after")) if request.text("after") else None
    version, agreement = request.maybe_number("agreed_at"), None
    if version and request.text("choice") == "merge":
        agreement = taps.Agreement(version, conflict.ticked(request))
    apart = conflict.is_apart(request)
    try:
        stored = taps.record(stored, request.key, sent, request.tx.now, after, agreement, apart)
    except taps.NeedsAgreement as question:
        proposal, skipped = question.proposal, question.skipped
        version = proposal.theirs.game.version
        return conflict.page(request, proposal, skipped, agreed_at=version, asked_at=asked_at)
    stored = await storage.save(request.tx, stored)
    if not request.follow:
        return redirect(f"/g/{stored.id}")
    if request.has_socket:
        return Response(str(stored.revision), COMES_BY_SOCKET, media_type="text/plain")
    await request.tx.commit()  # Nothing is cached of a change that may still be refused.
    return Response(await live.answer(request, stored, request.text("has")))
