"""QR codes as inline SVG."""

from markupsafe import Markup

from turtleking.store import Pairing
from turtleking.tables.addresses import Shown


def link_to(shown: Shown, address: str) -> str:
    """A TV's, a lobby's and a party's go by the code, and so stay the same all evening."""
    if isinstance(shown, Pairing):
        return f"{address}/j/{shown.code}"
    return f"{address}/j/{shown.table.code}" if shown.table.party else f"{address}/g/{shown.id}"


def draw_qr(link: str) -> Markup:
    import segno  # Only a server shows QR codes, so a phone's engine does without.

    code = segno.make(link, error="m", micro=False)
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))
