"""`turtleking odds`"""

import json
from typing import Annotated, Any

from typer import BadParameter, Option

from turtleking.cli.house_rules import with_house_rules
from turtleking.cli.terminal import AsJson, can_print
from turtleking.rules import HouseRules
from turtleking.rules.dealing.cards import RANK_NAMES
from turtleking.rules.dealing.odds import chances_of_losing
from turtleking.rules.rounding import percentage, rounded

_FULL_BAR = 50


def _card(typed: str | None) -> str | None:
    if typed is not None and typed.upper() not in RANK_NAMES.values():
        raise BadParameter("it must be 2 to 10, J, Q, K or A.")
    return typed and typed.upper()


@with_house_rules("compare", "ace", "cards")
def odds(
    house_rules: dict[str, Any],
    players: Annotated[int, Option(metavar="N", help="How many are dealt a hand.")],
    card: Annotated[
        str | None,
        Option(metavar="RANK", callback=_card, help="The card seen: 2 to 10, J, Q, K or A."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show the chance of losing a showdown, by the card seen."""
    rules = HouseRules(**house_rules)
    by_rank = chances_of_losing(players, rules).items()
    chances = {RANK_NAMES[rank]: float(rounded(chance, 3)) for rank, chance in by_rank}
    if as_json:
        answer = {"lose": chances[card], "card": card} if card else {"lose_by_card": chances}
        used = {"compare": rules.compare, "ace": rules.ace, "cards": rules.cards}
        print(json.dumps(answer | {"players": players} | used))
        return
    in_words = f"{rules.compare} of {rules.cards} cards, ace {rules.ace}"
    print(f"The chance of losing a showdown with {players} players ({in_words})")
    block = "█" if can_print("█") else "#"
    for name in [card] if card else chances:
        bar = block * round(chances[name] * _FULL_BAR)
        print(f"{name:>4} {percentage(chances[name], 1):5}% {bar}".rstrip())
    print(f"With no card seen it is {percentage(1 / players, 1)}%.")
