"""Addresses: which of them phones can reach, and listening on one."""

import os
import socket
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

import ifaddr

# Linux and macOS give an adapter a short name. Windows describes it, in its maker's words.
_VIRTUAL_NAMES = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun", "bridge")
_VIRTUAL_WORDS = ("virtual", "tunnel", "vpn", "tap-", "tailscale")


def host_name(host_header: str) -> str:
    try:
        return urlsplit(f"//{host_header}").hostname or ""
    except ValueError:
        return ""


def as_ip(name: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(name)
    except ValueError:
        return None


@lru_cache(64)  # Every request asks, and parsing an address is slow.
def is_local(name: str) -> bool:
    """Whether a name means "this machine" to whoever uses it."""
    ip = as_ip(name)
    return ip.is_loopback or ip.is_unspecified if ip else name.rpartition(".")[2] == "localhost"


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def lan_address(host: str) -> str | None:
    """Where phones reach a server that listens on `host`, if they can."""
    ip = as_ip(host)
    if ip is None or not ip.is_unspecified:
        return None if is_local(host) else host
    candidates = [
        (_rank(adapter.nice_name.lower(), own.ip), own.ip)
        for adapter in ifaddr.get_adapters()
        for own in adapter.ips
        if isinstance(own.ip, str) and not own.ip.startswith(("127.", "169.254."))
    ]
    return min(candidates)[-1] if candidates else None


def _rank(adapter: str, ip: str) -> tuple[bool, bool, bool]:
    """The lowest is the likeliest to be on the phones' network."""
    virtual = adapter.startswith(_VIRTUAL_NAMES) or any(word in adapter for word in _VIRTUAL_WORDS)
    # Hyper-V can put the real network on a virtual adapter. On one of its own, this machine is .1.
    return virtual, virtual and ip.endswith(".1"), not ip.startswith("192.168.")


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # asyncio turns Nagle's algorithm off only on sockets that name TCP. It costs 40 ms an answer.
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if os.name == "posix":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if hasattr(socket, "TCP_USER_TIMEOUT"):
            # A watcher that never reads would hold its place for as long as it liked.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 60_000)
        listener.bind((host, port))
        listener.listen(2048)
    except OSError:
        listener.close()
        raise
    return listener
