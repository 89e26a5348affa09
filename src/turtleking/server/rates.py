"""How fast one address may ask, and how much it may store. A hall of 200 phones may share one."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from ipaddress import ip_network

from cachetools import LRUCache
from limits import RateLimitItem, parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from starlette.requests import HTTPConnection

from turtleking.screens.errors import MustWait, TooManyWrongCodes
from turtleking.screens.route import Rate
from turtleking.server.network import as_ip
from turtleking.sql.notifications import Used
from turtleking.store import allowance
from turtleking.store.allowance import Allowance

REQUESTS = parse("6000 per 10 seconds")
_OF_ROUTES = {rate: parse(rate.value) for rate in Rate}
_WRONG_CODES = _OF_ROUTES[Rate.WRONG_CODES]

BYTES_A_DAY = 300_000_000
_BYTES_SHARED_AT_ONCE = 100_000
_DAY = 24 * 3600
_MOST_ADDRESSES = 100_000


@dataclass(slots=True)
class _Day:
    """It begins with an address's first request."""

    allowance: Allowance
    left_when_shared: int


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
        self._limiter = FixedWindowRateLimiter(MemoryStorage())
        self._days = LRUCache[str, _Day](_MOST_ADDRESSES)

    def count(self, connection: HTTPConnection, rate: Rate | None = None) -> None:
        """With no `rate`, it counts as just a request."""
        limit = _OF_ROUTES[rate] if rate else REQUESTS
        if self.enabled and not self._limiter.hit(limit, address := address_of(connection)):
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
            self._share(Used(address, wrong_codes=1))

    @contextmanager
    def storing(self, connection: HTTPConnection) -> Iterator[None]:
        """Commits in this block are taken from the address's allowance."""
        day = self._day_of(address := address_of(connection))
        token = allowance.current.set(day.allowance if self.enabled else None)
        try:
            yield
        finally:
            allowance.current.reset(token)
            if (stored := day.left_when_shared - day.allowance.left) >= _BYTES_SHARED_AT_ONCE:
                day.left_when_shared -= stored
                self._share(Used(address, stored=stored))

    def count_elsewhere(self, used: Used) -> None:
        if used.wrong_codes:
            self._limiter.hit(_WRONG_CODES, used.address, cost=used.wrong_codes)
        day = self._day_of(used.address)
        day.allowance.left -= used.stored
        day.left_when_shared -= used.stored

    def _day_of(self, address: str) -> _Day:
        day, now = self._days.get(address), time.time()
        if day is None or day.allowance.renewed_at <= now:
            day = self._days[address] = _Day(Allowance(BYTES_A_DAY, now + _DAY), BYTES_A_DAY)
        return day

    def _wait(self, limit: RateLimitItem, address: str) -> float:
        return self._limiter.get_window_stats(limit, address).reset_time - time.time()
