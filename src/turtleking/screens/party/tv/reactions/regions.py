"""The last reactions, for reactions.js to show."""

from turtleking.games.stored_game import StoredGame
from turtleking.screens.regions import Regions
from turtleking.screens.render import macros
from turtleking.screens.request import Request


def reactions(request: Request, stored: StoredGame) -> Regions:
    draw, drawn = macros(request.language, "party/tv/reactions/reaction.html")["reaction"], {}
    for each in stored.row.reactions:
        name = f"reaction-{each.at:.3f}-{each.turtle.look}"
        drawn[name] = draw(name, each.at, each.turtle.look, each.mood, each.name)
    return Regions.of_list("reactions", drawn)
