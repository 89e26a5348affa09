"""When each part of a deal's ending is shown, in seconds after it was recorded.

All screens go by these times, and the countdown to the next deal waits for them.
"""

from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

from turtleking import rules
from turtleking.games.stored_game import StoredGame
from turtleking.rules.dealing.cards import hand_worth
from turtleking.rules.dealing.showdown import Showdown, Turned
from turtleking.rules.events import DealRecorded, PlayerWithdrew

_DRINK, _GOING_OUT, _CROWNING = 2.8, 2.8, 4.5
_HAND, _ALL_BUT_TWO, _VERDICT = 0.9, 5.0, 2.0


class Turn(NamedTuple):
    """When a hand's first card is turned, and when its last."""

    hand: Turned
    begins: float
    ends: float


class Round(NamedTuple):
    """A showdown or a cut. The lowest is marked when it is `judged`."""

    begins: float
    turns: list[Turn]
    judged: float
    ends: float


class Scenes(NamedTuple):
    """The drink or the rounds come first. A scene that takes no time is not shown."""

    id: str
    began: float
    deal: DealRecorded | None
    level: float | None
    rounds: list[Round]
    going_out: float
    crowning: float
    ends: float


def scenes_of(stored: StoredGame) -> Scenes | None:
    """For the last change, if it was a deal or it crowned someone."""
    sheet, entry, last = stored.game.sheet, stored.log[-1], stored.row.last_deal
    event = stored.game.events[-1] if stored.game.events else None
    deal = event if isinstance(event, DealRecorded) else None
    if not (deal or (sheet.king and isinstance(event, PlayerWithdrew))):
        return None
    if stored.row.countdown and stored.row.countdown.ends == entry.at:
        return None  # Bots are being skipped to the end.
    rounds = _rounds(deal.turned, sheet.rules, entry.command_id) if deal and deal.turned else []
    going_out = rounds[-1].ends if rounds else _DRINK if deal else 0
    is_out = deal is not None and sheet.player(deal.player).status is rules.Status.OUT
    crowning = going_out + _GOING_OUT * is_out
    return Scenes(
        id=f"{stored.id}-{entry.version}",
        began=entry.at,
        deal=deal,
        level=last.level if last and last.id == entry.command_id else None,
        rounds=rounds,
        going_out=going_out,
        crowning=crowning,
        ends=crowning + _CROWNING * bool(sheet.king),
    )


def _rounds(showdown: Showdown, agreed: rules.HouseRules, deal_id: str) -> list[Round]:
    """The two lowest come last. The deal's id picks their order, which so gives nothing away."""
    lowest = sorted(showdown.hands, key=lambda hand: hand_worth(hand.cards, agreed))[:2]
    first, last = lowest if crc32(deal_id.encode()) % 2 else lowest[::-1]
    turns = _one_by_one([hand for hand in showdown.hands if hand not in lowest], 1.2)
    now = turns[-1].ends + 1.5 if turns else 1.2
    turns += [Turn(first, now, now + 0.4), Turn(last, now + 1.5, now + 2.8)]
    rounds = [_round(0, turns)]
    for cut in showdown.cuts:
        rounds.append(_round(rounds[-1].ends, _one_by_one(cut, rounds[-1].ends + 0.8)))
    return rounds


def _one_by_one(hands: Sequence[Turned], begins: float) -> list[Turn]:
    moments = (begins + at * min(_HAND, _ALL_BUT_TWO / len(hands)) for at in range(len(hands)))
    return [Turn(hand, moment, moment) for hand, moment in zip(hands, moments, strict=True)]


def _round(begins: float, turns: list[Turn]) -> Round:
    judged = turns[-1].ends + 0.6
    return Round(begins, turns, judged, judged + _VERDICT)
