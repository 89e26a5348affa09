"""A link that logs a play in the app BG Stats. See docs/files.md."""

from datetime import UTC, datetime
from hashlib import sha256
from urllib.parse import quote

from turtleking.formats.json_text import to_json
from turtleking.rules import Sheet
from turtleking.rules.names import name_key

_ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="


def bg_stats_link(sheet: Sheet, game_id: str, began: float, ended: float) -> str:
    """A player's id is their name, so that BG Stats knows them again in the next game."""
    play = {
        "sourceName": "Turtle King",
        # The game's own id is the right to watch it, so only a hash of it leaves the app.
        "sourcePlayId": sha256(game_id.encode()).hexdigest()[:32],
        "playDate": f"{datetime.fromtimestamp(began, UTC):%Y-%m-%d %H:%M:%S}",
        "durationMin": max(0, round((ended - began) / 60)),
        "game": {
            "name": "Skildpaddekongen",
            "sourceGameId": "turtleking",
            "highestWins": False,
            "noPoints": False,
        },
        "players": [
            {
                "name": player.name,
                "sourcePlayerId": name_key(player.name),
                "score": player.total,
                "rank": player.place,
                "winner": player == sheet.king,
                "startPlayer": False,
            }
            for player in sheet.players
        ],
    }
    return _ADDRESS + quote(to_json(play), safe="")
