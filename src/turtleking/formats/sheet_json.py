"""The Sheet of the HTTP API and of `--json`."""

from typing import Any

from turtleking.formats.codec import values_of
from turtleking.rules import Sheet


def sheet_fields(sheet: Sheet, version: int, game_id: str | None = None) -> dict[str, Any]:
    """Some are still dataclasses, for an encoder that takes those."""
    deals = [
        {
            "number": x.number,
            "player": x.player,
            "outcome": x.outcome,
            "sips": x.sips,
            "glass": x.glass,
        }
        for x in sheet.deals
    ]
    by_id = {"deals": deals, "king": sheet.king.id if sheet.king else None}
    return {"id": game_id, "version": version} | values_of(sheet, Sheet) | by_id
