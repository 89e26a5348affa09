"""A club's latest kings as a PNG, since chats show no SVG. The names go in the text beside it."""

import re
from functools import lru_cache

from turtleking.screens.assets import PACKAGE
from turtleking.screens.render import render


@lru_cache(32)
def draw_picture(looks: tuple[str, ...]) -> bytes:
    """`looks` has the reigning king first."""
    from resvg_py import svg_to_bytes  # Only a server draws, so a phone's engine does without.

    styles = (PACKAGE / "screens/frame/turtles/turtles.css").read_text("utf-8")
    colours = re.findall(r"(\.\w+) \{\s*--own: (#\w+)", styles)
    sheet = "".join(f"{name} {{ color: {colour}; overflow: visible }}" for name, colour in colours)
    svg = render("club/standings/picture.html", "en", {"looks": looks})
    return bytes(svg_to_bytes(svg, style_sheet=sheet, skip_system_fonts=True))
