"""A phone promises a seat in the final only if no outcome can prevent it."""

from itertools import permutations, product

from hypothesis import given
from hypothesis import strategies as st

from turtleking.rules.ranking import Points, points_for, ranks
from turtleking.rules.tournament.final import leaders
from turtleking.rules.tournament.sizes import table_sizes
from turtleking.rules.tournament.stakes import Stake, stakes
from turtleking.rules.tournament.standings import Standing


def ranked(points):
    return [Standing(person, rank, points[person], 0) for person, rank in ranks(points).items()]


def after(points, tables):
    """Each table is the places of its people, and whether the first is king."""
    gained = {
        person: points_for(place, list(places.values()), has_king and place == 1)
        for places, has_king in tables
        for person, place in places.items()
    }
    return {person: old.plus(gained.get(person, Points())) for person, old in points.items()}


def in_order(table):
    return {person: place for place, person in enumerate(table, 1)}, True


def seated(people):
    waiting = iter(people)
    return tuple(tuple(next(waiting) for _ in range(size)) for size in table_sizes(len(people)))


def after_one_heat(people):
    points = after(dict.fromkeys(range(people), Points()), map(in_order, seated(range(people))))
    return points, seated(list(ranks(points)))


def test_a_king_among_28_is_in_the_final_by_winning_again_and_the_others_are_promised_nothing():
    points, seating = after_one_heat(28)
    promised = {x: stake for x, stake in stakes(ranked(points), seating).items() if stake != "open"}
    assert promised == dict.fromkeys(range(0, 28, 4), Stake.WIN_AND_IN)


def test_with_kings_at_five_tables_a_second_crown_may_not_be_enough():
    points, seating = after_one_heat(68)
    assert set(stakes(ranked(points), seating).values()) == {Stake.OPEN}


def test_one_whom_nobody_can_catch_is_through():
    points = dict.fromkeys(range(8), Points())
    for _ in range(2):
        points = after(points, map(in_order, seated(range(8))))
    assert stakes(ranked(points), seated(list(ranks(points))))[0] is Stake.THROUGH


def test_kings_who_have_left_may_come_back():
    points, seating = after_one_heat(8)
    assert stakes(ranked(points), seating)[0] is not Stake.OPEN
    gone = dict.fromkeys(range(8, 12), points[0].plus(points[0]))
    assert stakes(ranked(points | gone), seating)[0] is Stake.OPEN


def outcomes(table):
    """Every order, with a king or with time called, and time called with all level."""
    orders = [in_order(order)[0] for order in permutations(table)]
    return [*product(orders, (True, False)), (dict.fromkeys(table, 1), False)]


@given(st.integers(6, 30), st.integers(0, 3), st.randoms(use_true_random=True))
def test_no_outcome_breaks_a_promise(people, earlier_heats, random):
    def heat():
        return seated(random.sample(range(people), random.randint(max(6, people - 3), people)))

    points = dict.fromkeys(range(people), Points())
    for _ in range(earlier_heats):
        points = after(points, [random.choice(outcomes(table)) for table in heat()])
    seating = heat()
    promised, possible = stakes(ranked(points), seating), list(map(outcomes, seating))
    for _ in range(60):
        tables = [random.choice(each) for each in possible]
        kings = {x for places, has_king in tables for x in places if has_king and places[x] == 1}
        sure = {x for x, stake in promised.items() if stake is Stake.THROUGH}
        sure |= {king for king in kings if promised[king] is Stake.WIN_AND_IN}
        assert sure <= set(leaders(ranked(after(points, tables))).ahead)
