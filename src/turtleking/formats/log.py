"""Events and commands as plain data.

The classes' names and the events' fields are a file format. Fields may be added, with defaults.
"""

import re
from typing import Any, get_args

from turtleking.formats.codec import UnknownName, dump, load, wrong_value
from turtleking.rules import commands, events
from turtleking.rules.errors import Refusal, translatable

Logged = events.GameStarted | events.Event


class MadeByNewerVersion(Refusal):
    code = "newer_release"
    text = translatable(
        "This is damaged, or was made by a newer version of Turtle King (“%(key)s”). Try upgrading."
    )


def _by_name(union: Any) -> dict[str, Any]:
    """`DealRecorded` is stored as "deal_recorded"."""
    return {re.sub(r"\B([A-Z])", r"_\1", kind.__name__).lower(): kind for kind in get_args(union)}


EVENT_TYPES: dict[str, type[Logged]] = _by_name(Logged)
COMMAND_TYPES: dict[str, type[commands.Command]] = _by_name(commands.Command)
_NAMES = {kind: name for name, kind in (*EVENT_TYPES.items(), *COMMAND_TYPES.items())}


def type_name(value: Logged | commands.Command) -> str:
    return _NAMES[type(value)]


def dump_typed(value: Logged | commands.Command) -> dict[str, Any]:
    return {"type": type_name(value), **dump(value)}


def load_event(data: Any) -> Logged:
    """Events have no version. They only grow, so what is unknown comes from a newer release."""
    if not isinstance(data, dict) or not isinstance(data.get("type"), str):
        raise wrong_value("type")
    if data["type"] not in EVENT_TYPES:
        raise MadeByNewerVersion(key=data["type"][:40])
    try:
        return load(EVENT_TYPES[data["type"]], {key: data[key] for key in data if key != "type"})
    except UnknownName as unknown:
        raise MadeByNewerVersion(key=unknown.key) from None
