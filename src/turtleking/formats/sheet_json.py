"""The Sheet of the HTTP API and of `--json`."""

from typing import Any

from turtleking.formats.codec import dump
from turtleking.rules import Game


def dump_sheet(game: Game, game_id: str | None = None) -> dict[str, Any]:
    sheet = game.sheet
    return {
        "id": game_id,
        "version": game.version,
        "rules": dump(sheet.rules),
        "players": dump(sheet.players),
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
        "moves": dump(sheet.moves),
        "next_glass": sheet.next_glass,
        "over": sheet.over,
        "king": sheet.king.id if sheet.king else None,
    }
