"""Frozen values to and from the plain data of JSON, strictly and by their type annotations."""

from collections.abc import Callable
from dataclasses import MISSING, fields, is_dataclass
from datetime import date
from enum import Enum, IntEnum
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints
from unicodedata import normalize

from turtleking.rules.errors import Malformed, translatable

T = TypeVar("T")
Loader = Callable[[Any, str], Any]

# The metadata of a field that is not written while it is empty, so that earlier releases, which
# refuse a field that they do not know, can still read all that has no use for it.
ONLY_IF_SET = {"only_if_set": True}

_WRONG_VALUE = translatable("“%(key)s” is missing or has a wrong value.")
_PLAIN = (int, str, NoneType, float)


class UnknownName(Malformed):
    """A field or a choice that this version does not have."""

    def __init__(self, key: str) -> None:
        super().__init__(_WRONG_VALUE, key=key)
        self.key = key


def dump(value: Any) -> Any:
    if isinstance(value, _PLAIN):
        return value
    if isinstance(value, tuple | list):
        return [dump(item) for item in value]
    if hasattr(value, "__dataclass_fields__"):
        return {
            name: dump(item)
            for name, field in value.__dataclass_fields__.items()
            if (item := getattr(value, name)) or "only_if_set" not in field.metadata
        }
    if isinstance(value, date):
        return value.isoformat()
    return {key: dump(item) for key, item in value.items()}


def values_of(value: Any, kind: Any) -> dict[str, Any]:
    """The values of those of `kind`'s fields that `value` has too."""
    return {
        name: getattr(value, name) for name in kind.__dataclass_fields__ if hasattr(value, name)
    }


def load(kind: type[T], data: Any, key: str = "") -> T:
    """A field that is left out takes its default, so older data opens after fields are added."""
    value: T = _loader(kind)(data, key)  # type: ignore[arg-type]
    return value


def wrong_value(key: str) -> Malformed:
    return Malformed(_WRONG_VALUE, key=key)


@cache
def _loader(kind: Any) -> Loader:
    if kind is Any:
        return lambda data, key: data
    if is_dataclass(kind):
        return _record_loader(kind)
    if hasattr(kind, "_make"):  # A named tuple of plain values, which is stored as a list.
        return lambda data, key: kind(*_expect(list, data, key))
    if get_origin(kind) is UnionType:
        (present,) = (_loader(choice) for choice in get_args(kind) if choice is not NoneType)
        return lambda data, key: None if data is None else present(data, key)
    if get_origin(kind) is tuple:
        item = _loader(get_args(kind)[0])
        return lambda data, key: tuple(item(each, key) for each in _expect(list, data, key))
    if get_origin(kind) is dict:
        item = _loader(get_args(kind)[1])
        return lambda data, key: {k: item(v, key) for k, v in _expect(dict, data, key).items()}
    if kind is date:
        return _parsed_loader(date.fromisoformat, wrong_value, str)
    if issubclass(kind, Enum):
        return _parsed_loader(kind, UnknownName, int if issubclass(kind, IntEnum) else str)
    if kind is str:  # Some editors and file systems take letters such as Å apart.
        return lambda data, key: normalize("NFC", _expect(str, data, key))
    if kind is float:
        return lambda data, key: data if type(data) is int else _expect(float, data, key)
    return lambda data, key: _expect(kind, data, key)


def _record_loader(kind: Any) -> Loader:
    loaders = {name: _loader(hint) for name, hint in get_type_hints(kind).items()}
    required = {
        field.name for field in fields(kind) if field.default is field.default_factory is MISSING
    }

    def load_record(data: Any, key: str) -> Any:
        given = _expect(dict, data, key).keys()
        if unknown := given - loaders.keys():
            raise UnknownName(min(unknown)[:40])
        if missing := required - given:
            raise wrong_value(min(missing))
        return kind(**{name: loaders[name](item, name) for name, item in data.items()})

    return load_record


def _parsed_loader(
    parse: Callable[[Any], Any], refusal: Callable[[str], Malformed], plain: type
) -> Loader:
    def load_parsed(data: Any, key: str) -> Any:
        value: object = _expect(plain, data, key)
        try:
            return parse(value)
        except ValueError:
            raise refusal(key) from None

    return load_parsed


def _expect(kind: type[T], data: Any, key: str) -> T:
    if type(data) is not kind:
        raise wrong_value(key)
    return data
