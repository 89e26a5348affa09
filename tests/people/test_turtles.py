import pytest
from hypothesis import given
from hypothesis import strategies as st

from turtleking.people.turtles import Colour, Hat, Shell, Turtle, all_different, from_look

ALIKE = st.builds(
    Turtle,
    st.sampled_from(list(Colour)[:2]),
    st.just(Shell.DOTS),
    st.sampled_from(list(Hat)[:2]),
    st.sampled_from([0, 5]),
)


def names(count):
    return [f"Player {number}" for number in range(count)]


@pytest.mark.parametrize("players", [2, 5, 11])
def test_a_new_table_shares_no_colour_and_no_hat(players):
    turtles = all_different(names(players))
    assert len({x.colour for x in turtles}) == len({x.hat for x in turtles}) == players


@given(st.lists(st.none() | ALIKE, min_size=2, max_size=26))
def test_no_two_at_a_table_are_alike_whatever_they_bring(own):
    assert len({turtle.look for turtle in all_different(names(len(own)), own)}) == len(own)


def test_a_turtle_that_was_given_changes_colour_for_one_that_was_chosen():
    given_one, chosen = from_look("red-dots-bow"), from_look("red-star-cap", chosen=5)
    anna, bo = all_different(["Anna", "Bo"], [given_one, chosen])
    assert (anna.colour != "red", anna.shell, anna.hat, bo) == (True, "dots", "bow", chosen)
