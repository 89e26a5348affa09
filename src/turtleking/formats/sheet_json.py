"""The Sheet of the HTTP API and of `--json`."""

from typing import Any

from turtleking.formats.codec import values_of
from turtleking.rules import Sheet

_DEAL_KEYS = ("number", "player", "outcome", "sips", "glass")


def sheet_fields(sheet: Sheet, version: int, game_id: str | None = None) -> dict[str, Any]:
    """Some are still dataclasses, for an encoder that takes those."""
    deals = [{key: getattr(deal, key) for key in _DEAL_KEYS} for deal in sheet.deals]
    by_id = {"deals": deals, "king": sheet.king.id if sheet.king else None}
    return {"id": game_id, "version": version} | values_of(sheet, Sheet) | by_id
