"""What the door has to tell one phone, on whichever live screen of the table it is."""

from collections.abc import Hashable

from turtleking.screens.regions import Regions
from turtleking.screens.request import Request
from turtleking.tables.addresses import Place


def kind(request: Request, place: Place) -> Hashable:
    """What `regions` goes by, beside the asker's rights and seat and what all may know."""
    return None


def regions(request: Request, place: Place, view: str) -> Regions:
    return Regions()
