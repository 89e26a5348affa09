"""The Sheet of the HTTP API and of `--json`."""

from typing import Any

from turtleking.rules import Sheet

_DEAL_KEYS = ("number", "player", "outcome", "sips", "glass")


def sheet_fields(sheet: Sheet, version: int, game_id: str | None = None) -> dict[str, Any]:
    """Some are still dataclasses, for an encoder that takes those."""
    return {
        "id": game_id,
        "version": version,
        "rules": sheet.rules,
        "players": sheet.players,
        "deals": [{key: getattr(deal, key) for key in _DEAL_KEYS} for deal in sheet.deals],
        "moves": sheet.moves,
        "next_glass": sheet.next_glass,
        "over": sheet.over,
        "king": sheet.king.id if sheet.king else None,
    }
