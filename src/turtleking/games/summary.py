"""What lists need to know of a game, stored so that they need not replay its log."""

import json
from typing import NamedTuple

from turtleking.formats.json_text import to_json
from turtleking.rules import Game

# Raise this when the fields change. Summaries of another form are rebuilt from the log.
FORM = 1


class Result(NamedTuple):
    name: str
    total: int
    place: int


class Summary(NamedTuple):
    id: str
    touched: float
    deals: int
    over: bool
    king: str | None
    results: list[Result]


def summarise(game_id: str, touched: float, game: Game) -> Summary:
    sheet = game.sheet
    results = [Result(player.name, player.total, player.place) for player in sheet.players]
    king = sheet.king.name if sheet.king else None
    return Summary(game_id, touched, len(sheet.deals), sheet.over, king, results)


def dump_summary(summary: Summary) -> str:
    return to_json([FORM, *summary])


def load_summary(text: str) -> Summary | None:
    form, *values = json.loads(text)
    if form != FORM:
        return None
    results = [Result(*row) for row in values.pop()]
    return Summary._make((*values, results))
