"""Who sits at which edge of a phone that lies in the middle of the table."""

from collections.abc import Sequence

from turtleking.rules import Player


def ring(players: Sequence[Player]) -> dict[str, Sequence[Player]]:
    """Clockwise in seat order, with as many on the left as on the right."""
    near = 1 + (len(players) - 1) // 7
    far = near - len(players) % 2
    side = (len(players) - near - far) // 2
    return {
        "near": players[:near],
        "left": players[near : near + side],
        "far": players[near + side : near + side + far],
        "right": players[near + side + far :],
    }
