"""Games written the way they are told."""

from turtleking import rules


def play(names, deals="", **house_rules):
    """`play("Anna Bo", limit=4, deals="Bo:showdown Anna:turtle")`"""
    return go_on(rules.start(names.split(), rules.HouseRules(**house_rules)), deals)


def go_on(game, story):
    """Besides `turtle` and `showdown`, a player can `join`, `leave` and `return`."""
    return rules.play(game, *(_command(*word.split(":")) for word in story.split()))


def _command(name, deed):
    moves = {
        "join": rules.AddPlayer,
        "leave": rules.WithdrawPlayer,
        "return": rules.ReinstatePlayer,
    }
    return moves[deed](name) if deed in moves else rules.RecordDeal(name, deed)


def totals(game):
    return {player.name: player.total for player in game.sheet.players}


def places(game):
    return {player.name: player.place for player in game.sheet.players}


def told(game):
    return " ".join(f"{game.player(deal.player).name}:{deal.outcome}" for deal in game.sheet.deals)
