from collections import Counter

import pytest

from tests.stories import play
from turtleking.screens.play.finish.awards import for_players


@pytest.mark.parametrize(
    ("deals", "won"),
    [
        ("Bo:turtle", []),
        ("Bo:turtle Bo:turtle Anna:turtle Anna:turtle", [("dry", "Carl", 4)]),
        ("Bo:showdown Carl:showdown Bo:turtle Anna:turtle", [("nerves", "Anna", 2)]),
        ("Bo:turtle Anna:turtle Bo:turtle Carl:turtle", [("shouts", "Bo", 2), ("dry", "Carl", 3)]),
        (
            "Bo:showdown Bo:showdown Anna:showdown Carl:showdown Carl:turtle",
            [("edge", "Bo", 3)],
        ),
    ],
)
def test_an_award_has_one_clear_winner(deals, won):
    found = for_players(play("Anna Bo Carl", deals).sheet, Counter())
    assert [(kind, player.name, times) for kind, player, times in found] == won


def test_deals_count_only_for_those_who_were_in_them():
    story = "Carl:leave Bo:showdown Bo:showdown Bo:showdown Dea:join"
    found = for_players(play("Anna Bo Carl Emil", f"Emil:showdown {story}").sheet, Counter())
    assert [(kind, player.name, times) for kind, player, times in found] == [("nerves", "Anna", 4)]
