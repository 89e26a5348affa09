"""The Sheet of the HTTP API and of `--json`."""

from typing import Any

from turtleking.rules import Sheet


def sheet_fields(sheet: Sheet, version: int, game_id: str | None = None) -> dict[str, Any]:
    """Some are still dataclasses, for an encoder that takes those."""
    return {
        "id": game_id,
        "version": version,
        "rules": sheet.rules,
        "players": sheet.players,
        "deals": [
            {
                "number": deal.number,
                "player": deal.player,
                "outcome": deal.outcome,
                "sips": deal.sips,
                "glass": deal.glass,
            }
            for deal in sheet.deals
        ],
        "moves": sheet.moves,
        "next_glass": sheet.next_glass,
        "over": sheet.over,
        "king": sheet.king.id if sheet.king else None,
    }
