"""A live page is a layout with named regions, and an update carries only those that have changed.

A template leaves room for each with `slot`, `attributes` or `items`. What goes there comes from
Python, or from the template itself through `Regions.define`. A region's name is its element's id.
Python can draw a region once for all viewers, while `define` draws it for each kind of viewer.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from zlib import crc32

from markupsafe import Markup, escape

from turtleking.formats.json_text import to_json

# Users' text is escaped, so it cannot hold a comment.
_SLOT = re.compile(r"<!--(slot|attributes|items) (.+?)-->")
_ROOT = '<div id="page"'

# What to do, the id of the element to do it to, and with what. See client/regions.js.
Step = tuple[Any, ...]


def slot(name: str) -> Markup:
    return Markup("<!--slot %s-->") % name


def attributes(name: str) -> Markup:
    return Markup("<!--attributes %s-->") % name


def items(name: str) -> Markup:
    return Markup("<!--items %s-->") % name


@dataclass(slots=True)
class Regions:
    """Whole `elements`, the `attributes` of others, and the names in `lists` of elements.

    An attribute that is None is left out.
    """

    elements: dict[str, str] = field(default_factory=dict)
    attributes: dict[str, dict[str, object]] = field(default_factory=dict)
    lists: dict[str, list[str]] = field(default_factory=dict)

    @classmethod
    def of_list(cls, name: str, elements: dict[str, str]) -> "Regions":
        return cls(elements, {}, {name: list(elements)})

    def add(self, *others: "Regions") -> "Regions":
        for other in others:
            self.elements |= other.elements
            self.attributes |= other.attributes
            self.lists |= other.lists
        return self

    def define(self, name: str, caller: Callable[[], str]) -> Markup:
        """For `{% call regions.define("stage") %}`, around the element."""
        self.elements[name] = caller()
        return slot(name)

    def define_list(self, name: str, caller: Callable[[], str]) -> Markup:
        """The same, around the defining of each of its items. They come last in their element."""
        self.lists[name] = [item for _, item in _SLOT.findall(caller())]
        return items(name)

    def filled(self, html: str) -> str:
        return _SLOT.sub(self._filling, html)

    def _filling(self, match: re.Match[str]) -> str:
        kind, name = match.groups()
        if kind == "attributes":
            given = self.attributes.get(name, {}).items()
            return " ".join(f'{key}="{escape(value)}"' for key, value in given if value is not None)
        names = self.lists.get(name, ()) if kind == "items" else [name]
        return self.filled("".join(self.elements[each] for each in names))


class Page:
    """Two pages with the same `tag` show the same. The frame around them does not count."""

    def __init__(self, layout: str, regions: Regions) -> None:
        self.layout, self.regions = layout, regions
        self._root = layout[layout.find(_ROOT) : layout.rfind("</div>")]

    @cached_property
    def tag(self) -> str:
        elements, attributes = self.regions.elements.values(), repr(self.regions.attributes)
        return f"{crc32(''.join([self._root, attributes, *elements]).encode(errors='replace')):x}"

    @cached_property
    def html(self) -> str:
        return self.regions.filled(self.layout).replace(_ROOT, f'{_ROOT} data-tag="{self.tag}"', 1)

    def update_from(self, old: "Page") -> str:
        """What a phone that shows `old` needs. For another layout, that is the whole page."""
        if old._root != self._root:
            return self.html
        steps = list(_steps(old.regions, self.regions))
        return to_json({"from": old.tag, "to": self.tag, "steps": steps})


def _steps(old: Regions, new: Regions) -> Iterator[Step]:
    for name, after in new.attributes.items():
        if (before := old.attributes.get(name, after)) != after:
            yield "set", name, _changed(before, after)
    for name, names in new.lists.items():
        if names != old.lists.get(name, names):
            yield from _list_steps(name, old.lists[name], names, new)
    for name, html in new.elements.items():
        if html != old.elements.get(name, html):
            yield "replace", name, new.filled(html)


def _changed(old: dict[str, object], new: dict[str, object]) -> dict[str, object]:
    return {key: new.get(key) for key in old | new if old.get(key) != new.get(key)}


def _list_steps(name: str, old: list[str], new: list[str], regions: Regions) -> Iterator[Step]:
    kept = [item for item in old if item in new]
    if kept != [item for item in new if item in old]:
        kept = []
    yield from (("remove", item) for item in old if item not in kept)
    place = "append", name
    for item in reversed(new):
        if item not in kept:
            yield *place, regions.filled(regions.elements[item])
        place = "before", item
