"""A form changes only the fields that were edited, whatever others have saved since it was drawn.

It carries what it was filled with in the field `was`. Without that, all that is sent is an edit.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from turtleking.formats.json_text import to_json
from turtleking.games.errors import StaleVersion
from turtleking.rules.errors import translatable
from turtleking.screens.request import Request

_Texts = tuple[str, ...]


def filled_in(request: Request, stored: Mapping[str, object]) -> Request:
    """The form with its edits, and with what is `stored` now in its other fields."""
    now, was = _fields(stored), _was(request)
    edits = {
        name: values
        for name, values in request.fields.items()
        if was is None or name not in now or _texts(values) != was.get(name, ())
    }
    return replace(request, fields={**now, **edits, "was": [to_json(now)]})


def check(request: Request, stored: Mapping[str, object]) -> None:
    """Refuses an edit to a field that someone else has edited too. The refusal shows their text."""
    if (was := _was(request)) is None:
        return
    for name, value in _fields(stored).items():
        old, typed = was.get(name, ()), _texts(request.texts(name))
        if value and name in request.fields and len({old, typed, value}) == 3:
            text = translatable(
                "Someone else has changed this to “%(value)s”. Save again to use yours."
            )
            raise StaleVersion(text, value=", ".join(value))


def _was(request: Request) -> dict[str, _Texts] | None:
    was: dict[str, _Texts] | None = request.json(dict[str, _Texts] | None, "was", "null")
    return was if request.posted else None


def _fields(stored: Mapping[str, object]) -> dict[str, _Texts]:
    return {name: _texts(x if isinstance(x, tuple) else [x]) for name, x in stored.items()}


def _texts(values: Iterable[object]) -> _Texts:
    """A browser sends empty rows too, and has its own line breaks."""
    texts = (str(value).replace("\r\n", "\n").strip() for value in values if value is not None)
    return tuple(filter(None, texts))
