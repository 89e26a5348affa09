import pytest
from hypothesis import given
from hypothesis import strategies as st

from turtleking.screens.frame.parts.short_names import pieces

ALIKE_NAMES = st.lists(
    st.from_regex(r"[ab]{1,4}( [ab]{1,3}){0,2}", fullmatch=True),
    max_size=8,
    unique_by=lambda name: name.replace(" ", ""),
)


def split(*names):
    return ["|".join(map("".join, name)) for name in pieces(names).values()]


@pytest.mark.parametrize(
    "expected",
    [
        ["Anna", "Bo"],
        ["Christoffer |B", "Christoffer |Ø"],
        ["Christoffer", "christoffer |B"],
        ["Christ|offer", "Christ|ian"],
        ["Bedstemor |El|se", "Bedstemor |El|la", "Bedstemor |Ruth"],
        ["Anne Marie |B", "Annemarie |K"],
        ["Spiller |1", "Spiller |12"],
        ["Mormor |👩‍🦳", "Mormor |👩‍🦰"],
        ["Mormor |👍🏻", "Mormor |👍🏿"],
        ["Mormor |🇩🇰", "Mormor |🇩🇪"],
        ["Mormor |ليلى", "Mormor |ليان"],
    ],
)
def test_a_name_is_split_where_it_parts_from_the_others(expected):
    assert split(*(name.replace("|", "") for name in expected)) == expected


@given(ALIKE_NAMES)
def test_the_pieces_spell_the_name_and_their_first_letters_tell_it_apart(names):
    found = pieces(names)
    assert all("".join(map("".join, found[name])) == name for name in names)
    assert len({tuple(piece[0] for piece in name) for name in found.values()}) == len(names)
