import pytest
from hypothesis import given
from hypothesis import strategies as st

from turtleking.screens.frame.parts.short_names import endings, forms, short_forms

ALIKE_NAMES = st.lists(
    st.from_regex(r"[ab]{1,5}( [ab]{1,5}){0,3}", fullmatch=True),
    max_size=8,
    unique_by=lambda name: name.replace(" ", ""),
)


@pytest.mark.parametrize(
    "expected",
    [
        {"Anne-Marie Christensen": "Anne-Marie", "Anne-Mette Christensen": "Anne-Mette"},
        {"Anna Marie Berg": "Anna Berg", "anna marie Holm": "anna Holm", "Bo Berg": "Bo"},
        {"Anna": "Anna", "Anna Marie Berg": "Anna Marie"},
        {"Bo Li Berg": "Bo Li Berg", "Bo Li Holm": "Bo Li Holm", "Bo Ry Holm": "Bo Ry"},
        {"ليلى عبد الرحمن": "ليلى الرحمن", "ليلى عبد الله": "ليلى الله"},
    ],
)
def test_a_short_form_is_the_first_name_and_what_is_needed_of_the_rest(expected):
    assert short_forms(list(expected)) == expected


def test_two_lines_come_before_a_short_form_and_that_before_a_small_font():
    assert forms("Anne-Marie Christensen", "Anne-Marie") == [
        ("Anne-Marie Christensen", 100),
        ("Anne-Marie\nChristensen", 85),
        ("Anne-Marie", 85),
        ("Anne-Marie", 70),
        ("Anne-\nMarie", 85),
        ("Anne-\nMarie", 70),
    ]


@pytest.mark.parametrize("narrowest", ["Christoffer", "田中\n太郎", "O’Brien", "-Bo-"])
def test_a_line_never_ends_inside_a_word(narrowest):
    name = narrowest.replace("\n", "")
    assert forms(name, name)[-1].text == narrowest


@pytest.mark.parametrize(
    "expected",
    [
        {"Anne-\nMarie": "", "Anne-\nMette": ""},
        {"Christoffer": "o", "Christian": "i", "Carl": ""},
        {"Spiller1": "1", "Spiller12": "12"},
        {"Mormor👩‍🦳": "👩‍🦳", "Mormor👩‍🦰": "👩‍🦰"},
        {"Mormor👍🏻": "👍🏻", "Mormor👍🏿": "👍🏿"},
        {"Mormor🇩🇰": "🇩🇰", "Mormor🇩🇪": "🇩🇪"},
    ],
)
def test_a_cut_is_followed_by_the_letters_that_differ(expected):
    assert endings(list(expected)) == expected


@given(ALIKE_NAMES)
def test_names_differ_even_when_three_letters_are_left_of_each_line(names):
    last = [forms(name, short)[-1].text for name, short in short_forms(names).items()]
    ending = endings(last)
    cut = {(*(line[:3] for line in text.split("\n")), ending[text]) for text in last}
    assert len(cut) == len(names)
