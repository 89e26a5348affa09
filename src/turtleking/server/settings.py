"""How a server is set up."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Settings:
    """`public_url` has no path. `lan_url` is where phones on the same network find the server."""

    database: str
    host: str = "127.0.0.1"
    port: int = 8000
    public_url: str | None = None
    lan_url: str | None = None
    allowed_hosts: tuple[str, ...] = ()
    trusted_proxies: tuple[str, ...] = ()
    rate_limits: bool = True
    workers: int = 1
    retention_days: int | None = None
