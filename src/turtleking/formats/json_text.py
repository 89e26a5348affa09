"""JSON as text, and the limits on JSON from outside."""

import json
import re
from itertools import accumulate
from typing import Any, NoReturn

from turtleking.formats.codec import dump
from turtleking.rules.errors import Malformed, translatable

DEEPEST = 16

_STRINGS = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_BRACKETS = re.compile(r"[\[\]{}]")
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_ENCODER = json.JSONEncoder(
    ensure_ascii=False, separators=(",", ":"), check_circular=False, default=dump
)


def to_json(data: Any) -> str:
    return _ENCODER.encode(data)


def parse_json(raw: bytes, encoding: str = "utf-8-sig") -> Any:
    """Read JSON that nobody has vouched for."""
    try:
        text = raw.decode(encoding)
        too_deep = _depth(text) > DEEPEST
        data = None if too_deep else json.loads(text, parse_constant=_refuse)
        if _SURROGATE.search(text):
            to_json(data).encode()  # Fails on half a character, which no store could hold.
    except ValueError:
        raise Malformed(translatable("That is not valid JSON.")) from None
    if too_deep:
        raise Malformed(translatable("JSON may nest at most %(most)s levels deep."), most=DEEPEST)
    return data


def _depth(text: str) -> int:
    brackets = _BRACKETS.findall(_STRINGS.sub("", text))
    return max(accumulate(1 if bracket in "[{" else -1 for bracket in brackets), default=0)


def _refuse(constant: str) -> NoReturn:
    raise ValueError(constant)
