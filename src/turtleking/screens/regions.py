"""A live page is made of regions, and an update carries only those that have changed.

A template marks an element as one with `{% region %}`. Regions may lie within each other.
"""

import re
from collections.abc import Iterator
from functools import cached_property
from html import unescape
from typing import Any, NamedTuple
from zlib import crc32

from jinja2 import nodes
from jinja2.ext import Extension
from jinja2.parser import Parser
from markupsafe import Markup

from turtleking.formats.json_text import to_json

# A comment on each side marks a region until it is sent. Users' text is escaped, so it has none.
_MARK = re.compile(r"<!--.*?-->")
_ID = re.compile(r'<\w+\s+id="([^"]+)"')
_ATTRIBUTE = re.compile(r"""\s([\w-]+)(?:="([^"]*)"|='([^']*)')?""")
_ROOT = "page"

# What to do, the id of the region to do it to, and with what. See client/regions.js.
Step = tuple[Any, ...]


def region(element: str) -> Markup:
    """The element's first attribute must be its id."""
    match = _ID.match(element := str.strip(element))
    assert match, element
    return Markup(f"<!--{match[1]}-->{element}<!--/{match[1]}-->")


class RegionTag(Extension):
    """`{% region %}…{% endregion %}` puts its content through the filter `region`."""

    tags = {"region"}  # noqa: RUF012

    def parse(self, parser: Parser) -> nodes.Node:
        line = next(parser.stream).lineno
        body = parser.parse_statements(("name:endregion",), drop_needle=True)
        marking = nodes.Filter(None, "region", [], [], None, None)
        return nodes.FilterBlock(body, marking).set_lineno(line)


class Page:
    """Two pages with the same `tag` show the same. The frame around them does not count."""

    def __init__(self, marked: str) -> None:
        self.marked = marked
        self._root = marked.partition(f"<!--{_ROOT}-->")[2].rpartition(f"<!--/{_ROOT}-->")[0]
        self.tag = f"{crc32(self._root.encode(errors='replace')):x}"

    @cached_property
    def html(self) -> str:
        start = f'id="{_ROOT}"'
        return _unmarked(self.marked).replace(start, f'{start} data-tag="{self.tag}"', 1)

    def update_from(self, old: "Page") -> str:
        """What a phone that shows `old` needs, which for another screen is the whole page."""
        steps = list(_steps(_ROOT, old._root, self._root))
        if any(step[:2] == ("replace", _ROOT) for step in steps):
            return self.html
        return to_json({"from": old.tag, "to": self.tag, "steps": steps})


class _Parts(NamedTuple):
    """A region's start tag, the regions directly in it by their ids, and the text around those."""

    start: str
    regions: dict[str, str]
    text: list[str]

    @property
    def is_list(self) -> bool:
        """Whether there is nothing but regions in it."""
        return not "".join(self.text).rpartition("</")[0].strip()


def _split(html: str) -> _Parts:
    at = html.index(">") + 1
    parts = _Parts(html[:at], {}, [])
    while (mark := html.find("<!--", at)) >= 0:
        begins = html.index("-->", mark) + 3
        name = html[mark + 4 : begins - 3]
        ends = html.index(closing := f"<!--/{name}-->", begins)
        parts.text.append(html[at:mark])
        parts.regions[name] = html[begins:ends]
        at = ends + len(closing)
    parts.text.append(html[at:])
    return parts


def _steps(name: str, old_html: str, new_html: str) -> Iterator[Step]:
    old, new = _split(old_html), _split(new_html)
    is_same_around = old.text == new.text and list(old.regions) == list(new.regions)
    if not (is_same_around or (old.is_list and new.is_list and _keeps_order(old, new))):
        yield "replace", name, _unmarked(new_html)
        return
    if old.start != new.start:
        yield "set", name, _changed_attributes(old.start, new.start)
    yield from (("remove", gone) for gone in old.regions if gone not in new.regions)
    previous = None
    for child, html in new.regions.items():
        if child not in old.regions:
            yield *(("after", previous) if previous else ("prepend", name)), _unmarked(html)
        elif html != old.regions[child]:
            yield from _steps(child, old.regions[child], html)
        previous = child


def _keeps_order(old: _Parts, new: _Parts) -> bool:
    kept = [name for name in old.regions if name in new.regions]
    return kept == [name for name in new.regions if name in old.regions]


def _changed_attributes(old_tag: str, new_tag: str) -> dict[str, str | None]:
    """One that is gone is None."""
    old, new = (
        {name: double or single for name, double, single in _ATTRIBUTE.findall(tag)}
        for tag in (old_tag, new_tag)
    )
    changed = {name: unescape(value) for name, value in new.items() if value != old.get(name)}
    return dict.fromkeys(name for name in old if name not in new) | changed


def _unmarked(html: str) -> str:
    return _MARK.sub("", html)
