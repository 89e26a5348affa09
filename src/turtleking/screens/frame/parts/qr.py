"""QR codes as inline SVG."""

from functools import lru_cache

from markupsafe import Markup

from turtleking.store import Pairing
from turtleking.tables.addresses import Shown
from turtleking.tables.codes import proof_of


def link_to(shown: Shown, address: str) -> str:
    """A TV's, a lobby's and a party's go by the code, and so stay the same all evening."""
    holder = shown if isinstance(shown, Pairing) else shown.table
    if isinstance(holder, Pairing) or holder.party:
        return f"{address}/j/{holder.code}/{proof_of(holder)}"
    return f"{address}/g/{shown.id}"


def draw_qr(link: str) -> Markup:
    import segno  # Only a server shows QR codes, so a phone's engine does without.

    code = segno.make(link, error="m", micro=False)
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))


# A live page is drawn again at every deal. Only a link with no secret may stay in memory.
draw_public_qr = lru_cache(256)(draw_qr)
