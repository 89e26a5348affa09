"""What the text of one typed cell says."""

import re
import unicodedata
from collections.abc import Sequence
from enum import Enum
from functools import lru_cache

from turtleking.formats.sheets.dates import written

Kind = Enum("Kind", "EMPTY COUNT DEAL DATE WORD OTHER")

LONGEST = 200  # Anything longer is a note, whatever its end says.
UNSEEN = "\ufeff\u200b\u200e\u200f\u2060"
OUT_WORDS = {"out", "ude", "ud"}
DEAL = "#|deal|giv|round|runde|omgang|hand|hånd|no|nr|nummer|r(?=[0-9])"
_ABSENT = re.compile(r"[-‐‒–—−]+|absent|away|n/a|fraværende|afbud|syg|ikke med")
CROWN = re.compile(r"[👑🏆*★]|\b(?:k|v|w|konge|king|vinder|winner|vandt|won|ja|yes)\b")
LEAVES = re.compile(
    r"\b(?:gik|gået|går|went|gone|left|leaves|dnf)(?: hjem| home| early| tidligt)?\b"
)
TOTAL = re.compile(r"\b(?:total[st]?|sum|i ?alt|samlet|tilsammen)\b")

_DEAL_NUMBER = re.compile(
    rf"(?:(?:{DEAL})\.? ?(?:#|no\.?|nr\.?)? ?)?([0-9]{{1,4}})"
    rf"(?:[.,]0+|[.:)]|st|nd|rd|th)?(?: ?(?:{DEAL}))?"
)
_NUMBER = re.compile(
    r"\+? ?([0-9]{1,3})(?:[.,]0*|st|nd|rd|th)?(?: ?(?:sips?|slurke?))?"
    r"(?: ?[-(]? ?(?:ude?|out)!?\)?)?"
)
_PLACE = re.compile(r"(?:(?:#|n[or]\.?) ?)?([0-9]{1,2})(?:[.,]0*|st|nd|rd|th)?")
BOOLEANS = {"false": 0, "falsk": 0, "true": 1, "sand": 1}
_ORDINALS = ("first|første", "second|anden", "third|tredje", "fourth|fjerde", "fifth|femte")
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]{1,15})?e\+?0*[0-3]")
_STROKES = re.compile(r"([ixl|/\\×✓✔✗✘❌│])\1*")
_OUTCOMES = {
    2: re.compile(r"showdown|visning|\blavest|\blowest|^tabte?$|^lost$"),
    1: re.compile(r"🐢.|\b(?:turtles?|skildpadder?)(?! ?king)\b|\bshout|\bråb"),
}


@lru_cache(4096)
def plain(text: str) -> str:
    """Without the differences that a reader would not notice."""
    text = unicodedata.normalize("NFKC", text[:LONGEST]).casefold().replace("\ufe0f", "")
    text = " ".join(text.split()).strip(f"{UNSEEN} ").removeprefix("'")
    return f"{float(text.replace(',', '.')):.15g}" if _SCIENTIFIC.fullmatch(text) else text


def keyword(text: str) -> str:
    return plain(text).replace("_", " ").rstrip(":.? ")


@lru_cache(1024)
def count(text: str) -> int | None:
    """The number that a cell stands for, or None. An empty cell, a dash and "out" are 0."""
    text = plain(text)
    if number := _NUMBER.fullmatch(text):
        return int(number[1])
    if strokes := _STROKES.fullmatch(text.replace(" ", "")):
        return len(strokes[0])
    is_nothing = not text or _ABSENT.fullmatch(text) or text.strip("()!") in OUT_WORDS
    return 0 if is_nothing else BOOLEANS.get(text)


def outcome(text: str) -> int | None:
    """The sips that words such as "lost the showdown" stand for."""
    return next((sips for sips, words in _OUTCOMES.items() if words.search(plain(text))), None)


@lru_cache(1024)
def deal_number(text: str) -> int | None:
    number = _DEAL_NUMBER.fullmatch(plain(text))
    return int(number[1]) if number else None


def place(text: str) -> int | None:
    """From 2, 2nd, Second, "2. plads" or "Nr. 2"."""
    text = re.sub(r" ?pla(?:ds|ce) ?", "", plain(text))
    if found := _PLACE.fullmatch(text):
        return int(found[1])
    return next((at for at, words in enumerate(_ORDINALS, 1) if text in words.split("|")), None)


def is_absent(text: str) -> bool:
    return bool(_ABSENT.fullmatch(plain(text)))


def is_yes(text: str) -> bool | None:
    """None if it is neither a yes nor a no."""
    if count(text) == 1 or CROWN.fullmatch(plain(text)):
        return True
    return False if count(text) == 0 or plain(text) in ("no", "nej") else None


def mentions(text: str, names: Sequence[str]) -> list[str]:
    seen = plain(text)
    exact = [name for name in names if plain(name) == seen]
    within = (name for name in names if plain(name) in seen)
    return exact or [x for x in within if re.search(rf"(?<!\w){re.escape(plain(x))}(?!\w)", seen)]


@lru_cache(4096)
def kind(text: str) -> Kind:
    seen = plain(text)
    if count(text) is not None:
        return Kind.COUNT if seen else Kind.EMPTY
    if _DEAL_NUMBER.fullmatch(seen) and not seen.isdigit():
        return Kind.DEAL
    if written(seen).day:
        return Kind.DATE
    has_letters = any(each.isalpha() or unicodedata.category(each) == "So" for each in seen)
    is_leaver = LEAVES.fullmatch(seen.strip("0123456789(),!- "))
    return Kind.WORD if has_letters and not is_leaver else Kind.OTHER
