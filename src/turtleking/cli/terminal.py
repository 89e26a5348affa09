"""Printing."""

import sys
from contextlib import suppress
from typing import Annotated

from typer import Option

AsJson = Annotated[bool, Option("--json", help="Print only JSON.")]


def print_qr(link: str) -> None:
    import segno

    with suppress(UnicodeEncodeError):  # Some consoles have no block characters.
        segno.make(link, micro=False).terminal(compact=True, border=2)
    sys.stdout.flush()
