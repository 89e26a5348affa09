"""How fast one address may ask, and how much it may store. A hall of 200 phones may share one.

The library `limits` would start a thread for nearly every request.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from ipaddress import ip_network
from typing import NamedTuple

from cachetools import LRUCache
from starlette.requests import HTTPConnection

from turtleking.screens.errors import MustWait, TooManyWrongCodes
from turtleking.screens.route import Rate
from turtleking.server.network import as_ip
from turtleking.sql.notifications import Used
from turtleking.store import allowance

_SECONDS = {"second": 1, "minute": 60, "day": 24 * 3600}
_MOST_WINDOWS = 200_000
_BYTES_SHARED_AT_ONCE = 100_000


class Limit(NamedTuple):
    most: int
    seconds: int


def parse(text: str) -> Limit:
    """Such as "600 per minute" or "60 per 5 minutes"."""
    most, _, *times, unit = text.split()
    return Limit(int(most), int(times[0] if times else 1) * _SECONDS[unit.removesuffix("s")])


REQUESTS = parse("6000 per 10 seconds")
BYTES = parse("300_000_000 per day")
_OF_ROUTES = {rate: parse(rate.value) for rate in Rate}
_WRONG_CODES = _OF_ROUTES[Rate.WRONG_CODES]


@dataclass(slots=True)
class _Window(allowance.Allowance):
    """What an address has left of a limit. The time begins with its first request."""

    left_when_shared: int

    @property
    def wait(self) -> float:
        return self.renewed_at - time.time()


def address_of(connection: HTTPConnection) -> str:
    """One IPv6 household has a whole /64 to choose from."""
    host: str = client[0] if (client := connection.scope.get("client")) else ""
    if ":" in host and "." not in host and as_ip(host):
        return str(ip_network((host.partition("%")[0], 64), strict=False))
    return host


class Rates:
    """Each process counts for itself, but will `share` wrong codes and stored bytes."""

    def __init__(self, enabled: bool, share: Callable[[Used], None]) -> None:
        self.enabled, self._share = enabled, share
        self._windows = LRUCache[tuple[Limit, str], _Window](_MOST_WINDOWS)

    def count(self, connection: HTTPConnection, rate: Rate | None = None) -> None:
        """With no `rate`, it counts as just a request."""
        if self.enabled:
            window = self._window(_OF_ROUTES[rate] if rate else REQUESTS, address_of(connection))
            if window.left <= 0:
                raise MustWait(window.wait)
            window.left -= 1

    def check_guess(self, connection: HTTPConnection) -> None:
        """Once an address has used up its wrong codes, even a right one is refused.

        Otherwise it could go on guessing.
        """
        if (window := self._window(_WRONG_CODES, address_of(connection))).left <= 0:
            raise TooManyWrongCodes(window.wait)

    def count_guess(self, connection: HTTPConnection, is_wrong: bool) -> None:
        """It is checked again, since many that were sent at once all passed the first check."""
        self.check_guess(connection)
        if self.enabled and is_wrong:
            self.count(connection, Rate.WRONG_CODES)
            self._share(Used(address_of(connection), wrong_codes=1))

    @contextmanager
    def storing(self, connection: HTTPConnection) -> Iterator[None]:
        """Commits in this block are taken from the address's allowance."""
        day = self._window(BYTES, address := address_of(connection))
        token = allowance.current.set(day if self.enabled else None)
        try:
            yield
        finally:
            allowance.current.reset(token)
            if (stored := day.left_when_shared - day.left) >= _BYTES_SHARED_AT_ONCE:
                day.left_when_shared = day.left
                self._share(Used(address, stored=stored))

    def count_elsewhere(self, used: Used) -> None:
        for limit, amount in ((_WRONG_CODES, used.wrong_codes), (BYTES, used.stored)):
            if self.enabled and amount:
                window = self._window(limit, used.address)
                window.left -= amount
                window.left_when_shared -= amount

    def _window(self, limit: Limit, address: str) -> _Window:
        window, now = self._windows.get((limit, address)), time.time()
        if window is None or window.renewed_at <= now:
            window = _Window(limit.most, now + limit.seconds, limit.most)
            self._windows[limit, address] = window
        return window
