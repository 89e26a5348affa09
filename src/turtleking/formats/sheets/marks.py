"""What the text of one typed cell says."""

import re
import unicodedata
from collections.abc import Sequence
from enum import Enum
from functools import lru_cache

from turtleking.formats.sheets.dates import written

Kind = Enum("Kind", "EMPTY COUNT DEAL DATE WORD OTHER")

UNSEEN = "\ufeff\u200b\u200e\u200f\u2060"
OUT_WORDS = {"out", "ude", "ud"}
DEAL = "#|deal|giv|round|runde|omgang|hand|hånd|no|nr|nummer|r(?=[0-9])"
ABSENT = re.compile(r"[-‐‒–—−]+|absent|away|n/a|fraværende|afbud|syg|ikke med")
CROWN = re.compile(r"[👑🏆*★]|\b(?:k|v|w|konge|king|vinder|winner|vandt|won|ja|yes|true|sand)\b")
TOTAL = re.compile(r"\b(?:total[st]?|sum|i ?alt|samlet|tilsammen)\b")

_LONGEST = 200  # Anything longer is a note, whatever its end says.
_DEAL_NUMBER = re.compile(
    rf"(?:(?:{DEAL})\.? ?(?:#|no\.?|nr\.?)? ?)?([0-9]{{1,4}})"
    rf"(?:[.,]0+|[.:)]|st|nd|rd|th)?(?: ?(?:{DEAL}))?"
)
_NUMBER = re.compile(
    r"\+? ?([0-9]{1,3})(?:[.,]0*)?(?: ?(?:sips?|slurke?))?(?: ?[-(]? ?(?:ude?|out)!?\)?)?"
)
_PLACE = re.compile(
    r"(?:(?:#|n[or]\.?|plads|place) ?)?([0-9]{1,2})(?:\.|st|nd|rd|th)?(?: ?pla(?:ds|ce))?"
)
_NO = {"0", "no", "nej", "false", "falsk"}
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]{1,15})?e\+?0*[0-3]")
_STROKES = re.compile(r"([ixl|/\\×✓✔✗✘❌│])\1*")
_OUTCOMES = {
    2: re.compile(r"showdown|visning|\blavest|\blowest|^tabte?$|^lost$"),
    1: re.compile(r"🐢.|\b(?:turtles?|skildpadder?)(?! ?king)\b|\bshout|\bråb"),
}


def plain(text: str) -> str:
    """Without the differences that a reader would not notice."""
    return _plain(text[:_LONGEST])


@lru_cache(4096)
def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).casefold().replace("\ufe0f", "")
    text = " ".join(text.split()).strip(f"{UNSEEN} ").removeprefix("'")
    return f"{float(text.replace(',', '.')):.15g}" if _SCIENTIFIC.fullmatch(text) else text


def keyword(text: str) -> str:
    return plain(text).rstrip(":.? ")


def count(text: str) -> int | None:
    """The number that a cell stands for, or None. An empty cell, a dash and "out" are 0."""
    return _count(plain(text)) if text else 0


@lru_cache(1024)
def _count(text: str) -> int | None:
    if number := _NUMBER.fullmatch(text):
        return int(number[1])
    if strokes := _STROKES.fullmatch(text.replace(" ", "")):
        return len(strokes[0])
    return 0 if not text or ABSENT.fullmatch(text) or text.strip("()!") in OUT_WORDS else None


def outcome(text: str) -> int | None:
    """The sips that words such as "lost the showdown" stand for."""
    return next((sips for sips, words in _OUTCOMES.items() if words.search(plain(text))), None)


def deal_number(text: str) -> int | None:
    number = _DEAL_NUMBER.fullmatch(plain(text))
    return int(number[1]) if number else None


def place(text: str) -> int | None:
    """From 2, 2nd, "2. plads" or "Nr. 2". A winner's cross is 1."""
    found = _PLACE.fullmatch(plain(text))
    return (int(found[1]) if found else count(text)) or None


def is_yes(text: str) -> bool | None:
    """None if it is neither a yes nor a no."""
    return False if plain(text) in _NO else True if CROWN.fullmatch(plain(text)) else None


def mentions(text: str, names: Sequence[str]) -> list[str]:
    seen = plain(text)
    exact = [name for name in names if plain(name) == seen]
    return exact or [x for x in names if re.search(rf"(?<!\w){re.escape(plain(x))}(?!\w)", seen)]


def kind(text: str) -> Kind:
    return _kind(plain(text)) if text else Kind.EMPTY


@lru_cache(4096)
def _kind(seen: str) -> Kind:
    if _count(seen) is not None:
        return Kind.COUNT if seen else Kind.EMPTY
    if _DEAL_NUMBER.fullmatch(seen) and not seen.isdigit():
        return Kind.DEAL
    if written(seen).day:
        return Kind.DATE
    lettered = any(each.isalpha() or unicodedata.category(each) == "So" for each in seen)
    return Kind.WORD if lettered else Kind.OTHER
