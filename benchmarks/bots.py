"""Each kind of bot against opponents who never shout, by the usual rules. See docs/odds.md."""

from dataclasses import replace
from random import Random

from benchmarks.figures import show
from turtleking import rules
from turtleking.rules.dealing.open_deal import Pour, deal_out, next_moment
from turtleking.rules.dealing.showdown import Turned, turn

GAMES = 20_000
TARGETS = {(rules.Temper.WISE, 1): 55, (rules.Temper.WISE, 3): 28}

_POUR = Pour(asked=0, began=0, seconds=12, deadline=12, by="tournament")


def next_deal(sheet, random):
    deal = replace(deal_out(sheet, True, random), pour=_POUR)
    if shouter := next_moment(deal)[1]:
        return rules.RecordDeal(shouter, rules.Outcome.TURTLE)
    loser, _ = turn([Turned(hand.player, hand.cards) for hand in deal.hands], sheet.rules, random)
    return rules.RecordDeal(loser, rules.Outcome.SHOWDOWN)


def bot_wins(temper, opponents, random):
    names = ["Bot", *(f"Quiet {number}" for number in range(opponents))]
    random.shuffle(names)
    game = rules.start(names, bots={"Bot": temper})
    while not game.sheet.over:
        game = rules.play(game, next_deal(game.sheet, random))
    return game.sheet.king.name == "Bot"


def main():
    for temper in rules.Temper:
        for opponents in (1, 3):
            random = Random(1)
            won = sum(bot_wins(temper, opponents, random) for _ in range(GAMES))
            what = f"The {temper} bot against {opponents} won {won} of {GAMES}"
            show(what, 100 * won / GAMES, "%", at_least=TARGETS.get((temper, opponents)))


if __name__ == "__main__":
    main()
