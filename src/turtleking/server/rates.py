"""How fast one address may ask. A hall of 200 phones may share one."""

import time
from collections.abc import Callable
from ipaddress import ip_network

from limits import RateLimitItem, parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from starlette.requests import HTTPConnection

from turtleking.screens.errors import MustWait, TooManyWrongCodes
from turtleking.screens.route import Rate
from turtleking.server.network import as_ip

REQUESTS = parse("6000 per 10 seconds")
_OF_ROUTES = {rate: parse(rate.value) for rate in Rate}
_WRONG_CODES = _OF_ROUTES[Rate.WRONG_CODES]


def address_of(connection: HTTPConnection) -> str:
    """One IPv6 household has a whole /64 to choose from."""
    host = connection.client.host if connection.client else ""
    if ":" in host and "." not in host and as_ip(host):
        return str(ip_network((host.partition("%")[0], 64), strict=False))
    return host


class Rates:
    """Each process counts for itself. Wrong codes guard the games, so all processes share those."""

    def __init__(self, enabled: bool, share_wrong_guess: Callable[[str], None]) -> None:
        self.enabled = enabled
        self._share_wrong_guess = share_wrong_guess
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def count(self, connection: HTTPConnection, rate: Rate | None = None) -> None:
        """With no `rate`, it counts as just a request."""
        limit, address = _OF_ROUTES[rate] if rate else REQUESTS, address_of(connection)
        if self.enabled and not self._limiter.hit(limit, address):
            raise MustWait(self._wait(limit, address))

    def check_guess(self, connection: HTTPConnection) -> None:
        """Refuses a typed code from an address that has used up its wrong ones."""
        if self.enabled and not self._limiter.test(_WRONG_CODES, address := address_of(connection)):
            raise TooManyWrongCodes(self._wait(_WRONG_CODES, address))

    def count_guess(self, connection: HTTPConnection, is_wrong: bool) -> None:
        """It is checked again, since many that were sent at once all passed the first check."""
        self.check_guess(connection)
        if self.enabled and is_wrong:
            self._limiter.hit(_WRONG_CODES, address := address_of(connection))
            self._share_wrong_guess(address)

    def count_guess_elsewhere(self, address: str) -> None:
        self._limiter.hit(_WRONG_CODES, address)

    def _wait(self, limit: RateLimitItem, address: str) -> float:
        return self._limiter.get_window_stats(limit, address).reset_time - time.time()
