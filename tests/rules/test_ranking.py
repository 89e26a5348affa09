"""The one order of the standings."""

from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from turtleking.rules.ranking import Points, add_to, points_for, ranks


def after(*games):
    """`"Anna Bo=Carl"` is a game's places. It has no king if it begins with a tie or with `~`."""
    points = {}
    for game in games:
        steps = enumerate(game.lstrip("~").split())
        places = {name: place for place, level in steps for name in level.split("=")}
        king = game.split()[0]
        all_places = list(places.values())
        add_to(points, ((x, points_for(at, all_places, x == king)) for x, at in places.items()))
    return points


def test_crowns_come_first():
    assert ranks(after("Anna Bo", "Anna Bo", "~Bo Anna", "~Bo Anna", "~Bo Anna")) == {
        "Anna": 1,
        "Bo": 2,
    }


def test_one_crown_in_one_game_is_above_one_in_ten():
    assert list(ranks(after("Anna Carl", *["Carl Anna"] * 9, "Zoe Carl"))) == [
        "Carl",
        "Zoe",
        "Anna",
    ]


def test_an_opponent_on_the_same_place_counts_as_half():
    beaten = {name: each.beaten for name, each in after("Anna Bo=Carl Dea Emil").items()}
    assert beaten == {"Anna": 1, "Bo": 0.625, "Carl": 0.625, "Dea": 0.25, "Emil": 0}


def test_those_who_are_level_share_a_rank():
    assert ranks(after("Anna Bo Carl", "Bo Anna Carl")) == {"Anna": 1, "Bo": 1, "Carl": 3}


_PLACES = st.lists(st.integers(1, 26), min_size=2, max_size=26)


@given(st.lists(st.lists(_PLACES, min_size=1, max_size=4), min_size=2, max_size=4))
def test_no_rounding_parts_or_joins_two_people(people):
    """Each has the first place of each of their games' lists."""

    def share(own, *others):
        return Fraction(sum(2 * (x > own) + (x == own) for x in others), 2 * len(others))

    exact = [sum(share(*game) for game in games) / len(games) for games in people]
    points = dict.fromkeys(range(len(people)), Points())
    for person, games in enumerate(people):
        add_to(points, ((person, points_for(game[0], game, False)) for game in games))
    assert ranks(points) == {x: 1 + sum(y > own for y in exact) for x, own in enumerate(exact)}
