from random import Random

import pytest

from turtleking.rules.tournament import seating, sizes
from turtleking.rules.tournament.seating import adjusted, by_lot, by_standings, meetings


def everyone(tables):
    return sorted(person for table in tables for person in table)


@pytest.mark.parametrize(
    ("people", "wanted"),
    [(6, [3, 3]), (9, [5, 4]), (10, [4, 3, 3]), (13, [5, 4, 4]), (14, [4, 4, 3, 3]), (28, [4] * 7)],
)
def test_a_heat_has_a_quarter_as_many_tables_as_people(people, wanted):
    assert sizes.table_sizes(people) == wanted


def test_every_table_has_three_to_five():
    found = {people: sizes.table_sizes(people) for people in range(6, 201)}
    assert all(sum(each) == people and each[0] - each[-1] <= 1 for people, each in found.items())
    assert {size for each in found.values() for size in each} == {3, 4, 5}


def test_more_than_64_play_three_heats():
    assert [sizes.usual_heats(people) for people in (6, 64, 65, 200)] == [2, 2, 3, 3]


def test_the_first_heat_is_drawn_by_lot():
    drawn = {by_lot(range(8), Random(seed)) for seed in range(10)}
    assert len(drawn) == 10
    assert all(everyone(tables) == list(range(8)) for tables in drawn)


@pytest.mark.parametrize("seed", range(20))
def test_kings_meet_kings_and_none_of_28_meet_again(seed):
    first = by_lot(range(28), random := Random(seed))
    kings = {table[0] for table in first}
    crowns = {x: int(x in kings) for x in sorted(range(28), key=lambda x: x not in kings)}
    second = by_standings(crowns, meetings(first), random)
    assert everyone(second) == list(range(28))
    assert [len(kings & set(table)) for table in second] == [4, 3, 0, 0, 0, 0, 0]
    assert not meetings(first) & meetings(second)


@pytest.mark.parametrize("seed", range(10))
def test_where_some_must_meet_again_it_is_as_few_as_can(seed):
    first = ((0, 2, 3, 4), (1, 5, 6, 7))
    crowns = {person: int(person < 2) for person in range(8)}
    second = by_standings(crowns, meetings(first), Random(seed))
    assert {0, 1} < set(second[0])
    assert (meetings(first) & meetings(second)).total() == 2 * 4


@pytest.mark.parametrize("seed", range(20))
def test_seven_phones_are_enough_for_seven_tables(seed):
    phones = set((random := Random(seed)).sample(range(28), 7))
    first = by_lot(range(28), random, phones)
    crowns = {x: int(x in phones) for x in sorted(range(28), key=lambda x: x not in phones)}
    for tables in (first, by_standings(crowns, meetings(first), random, phones)):
        assert everyone(tables) == list(range(28))
        assert all(phones & set(table) for table in tables)


def test_a_latecomer_takes_a_leavers_seat_and_nobody_else_moves():
    tables = ((1, 2, 3, 4), (5, 6, 7, 8))
    assert adjusted(tables, [1, 2, 3, 4, 5, 7, 8, 9]) == ((1, 2, 3, 4), (5, 7, 8, 9))


def test_a_tenth_person_opens_a_third_table():
    assert adjusted(((1, 2, 3, 4, 5), (6, 7, 8, 9)), range(1, 11)) == (
        (1, 2, 3, 4),
        (6, 7, 8),
        (5, 9, 10),
    )


def test_whoever_comes_and_goes_the_tables_keep_their_sizes():
    random = Random(1)
    for _ in range(200):
        before, now = (random.sample(range(40), random.randint(6, 40)) for _ in range(2))
        tables = adjusted(by_lot(before, random), now)
        assert everyone(tables) == sorted(now)
        assert sorted(map(len, tables), reverse=True) == sizes.table_sizes(len(now))


def test_two_swap_seats():
    assert seating.swapped(((1, 2, 3), (4, 5, 6)), 2, 6) == ((1, 6, 3), (4, 5, 2))
