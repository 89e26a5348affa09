"""The forms in which a name can be shown, widest first. names.css shows the first that fits.

Anne-Marie Christensen goes on two lines, then becomes Anne-Marie, and then gets a smaller font.
Only the last form is ever cut. In every form, the names that are shown together differ.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple
from unicodedata import category, combining, east_asian_width

from markupsafe import Markup, escape

# So many letters fit in the narrowest box.
_ALWAYS_FIT = 3
_VIRAMA = 9
# Skin tones, Korean vowels and finals, and the Thai, Lao and Japanese marks that count as letters.
_ATTACHED = {*range(0x1F3FB, 0x1F400), *range(0x1160, 0x1200), 0xE33, 0xEB3, 0xFF9E, 0xFF9F}
_FLAG_HALVES = range(0x1F1E6, 0x1F200)
# At a space, after a hyphen, and between Chinese or Japanese signs.
_LINE_BREAK = re.compile(r" |(?<=\w-)(?=\w)|(?<=[\u3041-\u9fff])(?=[\u4e00-\u9fff])")


class Form(NamedTuple):
    """One line or two, and the size of the font in percent."""

    text: str
    size: int


def shortened(people: Iterable[Any]) -> dict[str, Markup]:
    """By name, what to put in a `<span class="name" dir="auto">`."""
    return _shortened(tuple(person.name for person in people))


def least_widths(people: Iterable[Any]) -> dict[str, int]:
    """By name, about how many letters wide a box must be to show it without a cut."""
    return _least_widths(tuple(person.name for person in people))


def short_forms(names: Sequence[str]) -> dict[str, str]:
    """The first name, and each word at which another name goes on differently."""
    words = {name: name.split() for name in names}
    return {
        name: " ".join(its[at] for at in sorted({0, *_forks(its, words.values())}))
        for name, its in words.items()
    }


def forms(name: str, short: str) -> list[Form]:
    """A form that is no narrower than the one before it would never be shown."""
    kept = [Form(name, 100)]
    for text, size in (
        (_on_two_lines(name), 85),
        (short, 100),
        (short, 85),
        (short, 70),
        (_on_two_lines(short), 85),
        (_on_two_lines(short), 70),
    ):
        if _width(text) * size < _width(kept[-1].text) * kept[-1].size:
            kept.append(Form(text, size))
    return kept


def endings(texts: Sequence[str]) -> dict[str, str]:
    """For texts whose lines begin alike, the letters that tell them apart, to follow a cut."""
    alike: dict[str, list[str]] = {}
    for text in texts:
        starts = ("".join(_letters(line)[:_ALWAYS_FIT]) for line in text.casefold().split("\n"))
        alike.setdefault("\n".join(starts), []).append(text)
    found = {}
    for group in alike.values():
        spelt = {text: _letters("".join(text.split())) for text in group}
        for text, letters in spelt.items():
            forks = _forks(letters, spelt.values())
            found[text] = "".join(letters[at] for at in forks)
    return found


@lru_cache(1024)
def _least_widths(names: tuple[str, ...]) -> dict[str, int]:
    return {name: _width(_on_two_lines(short)) for name, short in short_forms(names).items()}


@lru_cache(1024)
def _shortened(names: tuple[str, ...]) -> dict[str, Markup]:
    """The forms are attributes, so that the text is the whole name, once."""
    all_forms = {name: forms(name, short) for name, short in short_forms(names).items()}
    ending = endings([its[-1].text for its in all_forms.values()])
    form = Markup('<i data-form="%s" data-font="%s">%s</i>')
    cut = Markup('<i data-cut="%s" data-form="%s" data-font="70"></i>')
    both = Markup('<i class="shortened"><i class="whole">%s</i><i aria-hidden="true">%s</i></i>')
    html = {}
    for name, its in all_forms.items():
        last = its[-1].text
        nested = cut % (last, ending[last])
        # With no ending, the cut shows the last form whole if it fits.
        for text, size in reversed(its if ending[last] else its[:-1]):
            nested = form % (text, size, nested)
        html[name] = both % (name, nested) if _width(name) > _ALWAYS_FIT else escape(name)
    return html


def _forks(parts: list[str], all_parts: Iterable[list[str]]) -> list[int]:
    """Where each of the others first differs from it, unless it has ended by then."""
    forks = set()
    for other in all_parts:
        for at, part in enumerate(parts):
            if at == len(other) or part.casefold() != other[at].casefold():
                forks.add(at)
                break
    return sorted(forks)


def _on_two_lines(text: str) -> str:
    """Broken where it gets narrowest, if it can be broken."""
    ways = (f"{text[: at.start()]}\n{text[at.end() :]}" for at in _LINE_BREAK.finditer(text))
    return min(ways, key=_width, default=text)


def _width(text: str) -> int:
    """Of the widest line, in letters. A Chinese sign or an emoji counts as two."""
    return max(
        sum(2 if east_asian_width(sign) in ("W", "F") else 1 for sign in line)
        for line in text.split("\n")
    )


def _letters(text: str) -> list[str]:
    """What must stay in one piece: a grapheme or a number."""
    letters: list[str] = []
    for sign in text:
        if letters and _belongs_to(letters[-1], sign):
            letters[-1] += sign
        else:
            letters.append(sign)
    return letters


def _belongs_to(letter: str, sign: str) -> bool:
    last = letter[-1]
    return (
        category(sign) in ("Mn", "Mc", "Me", "Cf")
        or ord(sign) in _ATTACHED
        or last == "\N{ZERO WIDTH JOINER}"
        or combining(last) == _VIRAMA
        or (len(letter) == 1 and ord(last) in _FLAG_HALVES and ord(sign) in _FLAG_HALVES)
        or (last.isdigit() and sign.isdigit())
    )
