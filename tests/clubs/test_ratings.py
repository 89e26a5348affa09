"""What one game does to a rating."""

from itertools import permutations
from random import Random

import pytest

from turtleking.clubs.ratings import START, rate, rating
from turtleking.rules.game_result import places_of

NEWCOMER = (25, 25 / 3)
NOISE = 1e-9


def ratings_after(*games):
    skills = {}
    for places in games:
        rate(skills, dict(enumerate(places)))
    return [rating(skills, seat) for seat in skills]


def any_table(random, size):
    """Some who are equals, new or seasoned, among others who are not. Ties are common."""

    def seasoned():
        return random.uniform(10, 40), random.uniform(1, 8)

    equal, count = random.choice([NEWCOMER, seasoned()]), random.randint(2, size)
    skills = [equal] * count + [seasoned() for _ in range(size - count)]
    random.shuffle(skills)
    spread = random.randint(1, 2 * size)
    places = places_of([random.randint(1, spread) for _ in skills])
    equals = [seat for seat, skill in enumerate(skills) if skill == equal]
    return dict(enumerate(skills)), dict(enumerate(places)), equals


@pytest.mark.parametrize("size", range(2, 27))
def test_among_equals_a_better_place_gains_more_and_the_same_place_the_same(size):
    random = Random(size)
    for _ in range(20):
        skills, places, equals = any_table(random, size)
        rate(skills, places)
        for one, other in permutations(equals, 2):
            lead = skills[one][0] - skills[other][0]
            if places[one] <= places[other]:
                assert lead > NOISE if places[one] < places[other] else abs(lead) < NOISE, places


@pytest.mark.parametrize("size", [3, 8, 26])
def test_the_order_of_the_seats_changes_nothing(size):
    skills, places, _ = any_table(Random(size), size)
    other_way = dict(skills)
    rate(skills, places)
    rate(other_way, dict(reversed(places.items())))
    assert other_way == {seat: pytest.approx(skill) for seat, skill in skills.items()}


def test_in_a_stopped_game_two_tied_firsts_gain_more_than_the_third():
    assert ratings_after([1, 1, 3, 4]) == [1035, 1035, 982, 947]


@pytest.mark.parametrize("size", [2, 5, 26])
def test_a_game_weighs_the_same_at_any_table(size):
    first, *_, last = ratings_after(range(1, size + 1))
    assert (first - START, last - START) == (53, -53)


def test_one_large_game_leaves_a_rating_free_to_move():
    first, *_, last = ratings_after(range(1, 27), range(26, 0, -1))
    assert first < START < last


def test_someone_who_has_met_only_bots_has_not_been_rated():
    assert ratings_after([1]) == []
