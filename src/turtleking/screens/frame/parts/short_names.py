"""Shortens names so that those shown together still differ: Chri…B and Chri…Ø.

A name is split into pieces where it parts from similar names. Each piece can then lose its end,
but never its first letter.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import Any
from unicodedata import bidirectional, category, combining

from markupsafe import Markup, escape

Letters = tuple[str, ...]

_VIRAMA = 9
# Skin tones, Korean vowels and finals, and the Thai, Lao and Japanese marks that count as letters.
_ATTACHED = {*range(0x1F3FB, 0x1F400), *range(0x1160, 0x1200), 0xE33, 0xEB3, 0xFF9E, 0xFF9F}
_FLAG_HALVES = range(0x1F1E6, 0x1F200)
_DIRECTIONS = {"L": "ltr", "R": "rtl", "AL": "rtl"}


def pieces(names: Iterable[str]) -> dict[str, list[Letters]]:
    """A name that is like no other is one piece."""
    spelt = {name: _letters(name) for name in names}
    unused = _forks(spelt)
    starts = {name: {0} for name in spelt}
    # The last fork is enough for most. Among many Annas, Marie B and Sofie B may need one more.
    while alike := [name for name in _alike(spelt, starts) if unused[name]]:
        for name in alike:
            starts[name].add(unused[name].pop())
    # The word that tells a name apart is a piece too: Beds…Ella reads better than Beds…la.
    with_words = {name: {*at, _word_start(spelt[name], max(at))} for name, at in starts.items()}
    if _alike(spelt, with_words) <= _alike(spelt, starts):
        starts = with_words
    return {name: _split(spelt[name], starts[name]) for name in spelt}


def least(piece: Letters) -> str:
    """What is always shown. An ellipsis in place of a single letter would save nothing."""
    return "".join(piece).rstrip() if len(piece) <= 2 else piece[0]


def _forks(spelt: dict[str, Letters]) -> dict[str, list[int]]:
    """For each name, the letters at which another name goes on differently, or has ended.

    Spaces and case do not count, since they hardly show in a name that is cut.
    """
    following: dict[Letters, set[str]] = defaultdict(set)
    steps: dict[str, list[tuple[int, Letters]]] = {name: [] for name in spelt}
    for name, letters in spelt.items():
        so_far: Letters = ()
        for at, letter in enumerate(map(str.casefold, letters)):
            if not letter.isspace():
                following[so_far].add(letter)
                steps[name].append((at, so_far))
                so_far += (letter,)
        following[so_far].add("")
    return {
        name: [at for at, so_far in steps[name] if so_far and len(following[so_far]) > 1]
        for name in spelt
    }


def _alike(spelt: dict[str, Letters], starts: dict[str, set[int]]) -> set[str]:
    """The names that read the same when only the first letter of each piece is left."""
    kept = {name: "".join(spelt[name][at] for at in sorted(starts[name])) for name in spelt}
    count = Counter(map(str.casefold, kept.values()))
    return {name for name in spelt if count[kept[name].casefold()] > 1}


def _word_start(letters: Letters, within: int) -> int:
    return max((at + 1 for at in range(within) if letters[at].isspace()), default=0)


def _split(letters: Letters, starts: set[int]) -> list[Letters]:
    return [letters[start:end] for start, end in pairwise([*sorted(starts), len(letters)])]


def _letters(name: str) -> Letters:
    """What must stay in one piece: a grapheme, a number, or a word that runs the other way."""
    direction = next(filter(None, map(_direction, name)), None)
    letters: list[str] = []
    for sign in name:
        if letters and _belongs_to(letters[-1], sign, direction):
            letters[-1] += sign
        else:
            letters.append(sign)
    return tuple(letters)


def _belongs_to(letter: str, sign: str, direction: str | None) -> bool:
    last = letter[-1]
    return (
        category(sign) in ("Mn", "Mc", "Me", "Cf")
        or ord(sign) in _ATTACHED
        or last == "\N{ZERO WIDTH JOINER}"
        or combining(last) == _VIRAMA
        or (len(letter) == 1 and ord(last) in _FLAG_HALVES and ord(sign) in _FLAG_HALVES)
        or (last.isdigit() and sign.isdigit())
        or _direction(letter[0]) == _direction(sign) not in (None, direction)
    )


def _direction(sign: str) -> str | None:
    return _DIRECTIONS.get(bidirectional(sign))


def shortened(people: Iterable[Any]) -> dict[str, Markup]:
    """By name, what to put in a box that may be too narrow. The box must set its own direction."""
    return _shortened_names(tuple(person.name for person in people))


@lru_cache(1024)
def _shortened_names(names: tuple[str, ...]) -> dict[str, Markup]:
    """The pieces are attributes, so that the text is the whole name, once. See names.css."""
    piece = Markup('<i data-piece="%s" data-least="%s"></i>')
    both = Markup('<i class="shortened"><i aria-hidden="true">%s</i><i class="whole">%s</i></i>')
    html = {}
    for name, its in pieces(names).items():
        short = Markup().join(piece % ("".join(each), least(each)) for each in its)
        html[name] = both % (short, name) if len(its) > 1 else escape(name)
    return html
