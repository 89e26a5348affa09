"""How fast one address may ask. Fifty phones behind one address are an ordinary party."""

import time
from collections.abc import Callable
from ipaddress import ip_network

from limits import RateLimitItem, parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from starlette.requests import HTTPConnection

from turtleking.screens.errors import MustWait
from turtleking.screens.route import Rate
from turtleking.server.network import as_ip

REQUESTS = parse("3000 per 10 seconds")
WRONG_CODES = parse("30 per minute")
OF_ROUTES = {rate: parse(rate.value) for rate in Rate}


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

    def count(self, connection: HTTPConnection, rate: RateLimitItem = REQUESTS) -> None:
        if not self.enabled:
            return
        if not self._limiter.hit(rate, address := address_of(connection)):
            raise self._refusal(rate, address)
        if rate is WRONG_CODES:
            self._share_wrong_guess(address)

    def count_guess_elsewhere(self, address: str) -> None:
        self._limiter.hit(WRONG_CODES, address)

    def check(self, connection: HTTPConnection, rate: RateLimitItem) -> None:
        """Refuse an address that has used up a rate, without counting this request."""
        if self.enabled and not self._limiter.test(rate, address := address_of(connection)):
            raise self._refusal(rate, address)

    def _refusal(self, rate: RateLimitItem, address: str) -> MustWait:
        return MustWait(self._limiter.get_window_stats(rate, address).reset_time - time.time())
