"""A club's leaders as a PNG, since chats show no SVG. The names go in the text beside it."""

import re
from functools import lru_cache

from turtleking.screens.assets import PACKAGE
from turtleking.screens.render import render


@lru_cache(32)
def draw_picture(looks: tuple[str, ...], leaders: int, is_decided: bool) -> bytes:
    """`looks` are in the order of the standings. The `leaders` are crowned if it `is_decided`."""
    from resvg_py import svg_to_bytes  # Only a server draws, so a phone's engine does without.

    styles = (PACKAGE / "screens/frame/turtles/turtles.css").read_text("utf-8")
    colours = re.findall(r"(\.\w+) \{\s*--own: (#\w+)", styles)
    sheet = "".join(f"{name} {{ color: {colour}; overflow: visible }}" for name, colour in colours)
    context = {"looks": looks, "leaders": leaders, "mood": "crowned" if is_decided else "calm"}
    svg = render("club/standings/picture.html", "en", context)
    return bytes(svg_to_bytes(svg, style_sheet=sheet, skip_system_fonts=True))
