"""Records a phone's taps, so that one thing that happened at the table is one row on the sheet."""

import re
from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from turtleking import rules
from turtleking.formats.document import CountedOnce
from turtleking.games.arrivals import after_keeper
from turtleking.games.errors import StaleVersion
from turtleking.games.merge.proposal import Proposal, propose
from turtleking.games.merge.sides import side_of
from turtleking.games.merge.waiting_taps import Tap, phones_sheet, with_repeats_unseen
from turtleking.games.stored_game import StoredGame
from turtleking.rules.events import DealInserted, DealRecorded, Event, Undone
from turtleking.rules.steps import Drink
from turtleking.store import LastKeeper
from turtleking.store.keys import digest

MOST_TAPS = 100  # In one request. The outbox sends the rest in the next.
_REMEMBERED = 3 * MOST_TAPS
_RECENT_SECONDS = 10
_ID = re.compile(r"[0-9a-f]{20}")


class Agreement(NamedTuple):
    """A keeper's yes to the merge that was proposed at this version, with the rows `ticked`."""

    version: int
    ticked: Container[int] | None = None


class NeedsAgreement(StaleVersion):
    """Nothing was saved. `skipped` says why an undo or a redo is not in the proposal."""

    def __init__(self, proposal: Proposal, skipped: rules.Refusal | None) -> None:
        super().__init__()
        self.proposal, self.skipped = proposal, skipped


def command_id(tap_id: str) -> str:
    """An id as the outbox draws it is kept as it is, so that a phone knows its tap on a page."""
    return tap_id if _ID.fullmatch(tap_id) else digest(tap_id)


def record(
    before: StoredGame,
    phone: str,
    taps: Sequence[Tap],
    now: float,
    after: str | None = None,
    agreement: Agreement | None = None,
    apart: bool = False,
) -> StoredGame:
    """The game with all the taps, once each. `after` is the id of the phone's tap before them.

    With `apart`, the keeper has said that none of the deals is one of the sheet's.
    """
    stored, new = _new_taps(before, phone, taps, after, now)
    if not new:
        return stored
    agreed = agreement if agreement and agreement.version == before.game.version else None
    stored = _one_by_one(stored, new) or _merged(stored, new, now, agreed, apart)
    return after_keeper(before, stored.changed_by(phone, before), now)


def _one_by_one(stored: StoredGame, taps: Sequence[Tap]) -> StoredGame | None:
    """The usual case, in which the keeper has seen the whole sheet and the rules allow the taps."""
    if all(tap.seen == stored.game.version for tap in taps):
        with suppress(rules.AgainstTheRules):
            for tap in taps:
                stored = stored.run(tap.command, tap.id, stored.game.version, tap.at)
            return stored
    return None


def _merged(
    stored: StoredGame, taps: Sequence[Tap], now: float, agreed: Agreement | None, apart: bool
) -> StoredGame:
    mine, seen = phones_sheet(stored, taps), {tap.id: tap.seen for tap in taps}
    proposal = propose(mine.stored, stored, mine.shared, now, apart, seen)
    if agreed:
        proposal = proposal.agreed(agreed.ticked)
    if not proposal.is_certain or (mine.skipped and not agreed):
        raise NeedsAgreement(proposal, mine.skipped)
    assert isinstance(proposal.outcome, StoredGame)
    once = mine.counted_once | proposal.counted_once
    return with_outcomes(proposal.outcome, [tap.id for tap in taps], once)


def _new_taps(
    stored: StoredGame, phone: str, taps: Sequence[Tap], after: str | None, now: float
) -> tuple[StoredGame, list[Tap]]:
    """The taps that are still to be merged. A phone has seen all up to its own last tap."""
    logged = {entry.command_id: entry.version for entry in stored.log}
    known, version = stored.row.unlogged_taps | logged, stored.game.version
    reached = known.get(after, 1) if after else 1
    new: dict[str, Tap] = {}
    cancelled = {}
    for tap in taps:
        seen = min(max(tap.seen, reached), version)
        tap = replace(tap, at=min(max(tap.at, stored.began), now))
        if tap.id in known:
            reached = max(reached, known[tap.id])
        elif tap.undoes is None:
            new[tap.id] = replace(tap, seen=seen, shown=min(max(tap.shown, 1), version))
        elif tap.undoes in logged:
            new[tap.id] = replace(tap, seen=logged[tap.undoes], shown=logged[tap.undoes])
        else:
            # That tap is not in the log. If another phone recorded the same deal, that stays.
            cancelled[tap.id] = reached
            if new.pop(tap.undoes, None):
                cancelled[tap.undoes] = reached
    # Up to here, the changes are this phone's own or old news to it.
    others = stored.row.last_keeper or LastKeeper("", 1)
    own = version if others.phone == phone else max(reached, others.after)
    return remember(stored, cancelled), with_repeats_unseen(stored, list(new.values()), own)


def with_outcomes(stored: StoredGame, ids: Sequence[str], once: Mapping[str, int]) -> StoredGame:
    """The merged game, with a note of what counted `once` and of the `ids` that got no entry."""
    version, logged = stored.game.version, {entry.command_id for entry in stored.log}
    if once:
        stored = stored.with_row(counted_once=CountedOnce(version, tuple(once)))
    return remember(stored, {each: once.get(each, version) for each in ids if each not in logged})


def remember(stored: StoredGame, unlogged: dict[str, int]) -> StoredGame:
    if not unlogged:
        return stored
    newest = list((stored.row.unlogged_taps | unlogged).items())[-_REMEMBERED:]
    return stored.with_row(unlogged_taps=dict(newest))


def counted_once(stored: StoredGame) -> dict[str, Event]:
    """What two phones have just recorded alike, by the id of the second phone's tap."""
    note, versions = stored.row.counted_once, stored.row.unlogged_taps
    if note is None or note.version != stored.game.version:
        return {}
    steps = {line.version: line.step for line in side_of(stored).lines}

    def as_on_sheet(version: int) -> Event:
        event, step = stored.game.events[version - 2], steps.get(version)
        if isinstance(event, DealRecorded | DealInserted) and isinstance(step, Drink):
            return replace(event, player=step.player, outcome=step.outcome)
        return event

    return {tap: as_on_sheet(versions[tap]) for tap in note.taps if tap in versions}


def count_twice(stored: StoredGame, version: int, now: float) -> StoredGame:
    """A keeper says that what was counted once happened twice. Both keepers may say so."""
    note = stored.row.counted_once
    if note and note.version == version:
        if any(entry.command_id in note.taps for entry in stored.log):
            return stored
        if again := counted_once(stored):
            for tap, event in again.items():
                stored = stored.run(_command_for(event), tap, stored.game.version, now)
            return stored
    raise StaleVersion


def _command_for(event: Event) -> rules.Command:
    if isinstance(event, DealRecorded | DealInserted):
        return rules.RecordDeal(event.player, event.outcome)
    return rules.Undo() if isinstance(event, Undone) else rules.Redo()


def before_recent_taps(stored: StoredGame) -> int:
    """The version up to which nothing can be the deal that a keeper is about to record.

    Those are the changes well before the newest, and the deals that the app itself recorded.
    """
    for entry in reversed(stored.log):
        if not entry.fingerprint or entry.at < stored.touched - _RECENT_SECONDS:
            break
    return entry.version
