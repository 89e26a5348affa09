"""Printing."""

import sys
from contextlib import suppress


def print_qr(link: str) -> None:
    import segno

    with suppress(UnicodeEncodeError):  # Some consoles have no block characters.
        segno.make(link, micro=False).terminal(compact=True, border=2)
    sys.stdout.flush()
