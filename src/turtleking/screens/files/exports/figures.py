"""A person's figures as a row of a spreadsheet."""

from turtleking.clubs.standings import Tally
from turtleking.rules.errors import translatable
from turtleking.rules.rounding import rounded

COLUMNS = {
    "name": translatable("Name"),
    "crowns": translatable("Crowns"),
    "games": translatable("Games"),
    "average_place": translatable("Average place"),
    "sips_per_deal": translatable("Sips per deal"),
    "shouts_per_deal": translatable("Shouts per deal"),
    "best_streak": translatable("Longest streak"),
    "streak": translatable("Current streak"),
    "deals": translatable("Deals"),
    "shouts": translatable("Shouts"),
    "showdowns": translatable("Showdowns lost"),
}


def figures(tally: Tally) -> list[str | int | float]:
    cells = (getattr(tally, column) for column in COLUMNS)
    return [float(rounded(x, 3)) if isinstance(x, float) else "" if x is None else x for x in cells]
