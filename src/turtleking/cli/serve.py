"""`turtleking serve`"""

import re
from ipaddress import ip_network
from typing import Annotated

import typer
from typer import Option

from turtleking.cli.database import Database, database_url, opened
from turtleking.cli.terminal import can_print_qr, print_qr
from turtleking.rules import Refusal

_URL_HELP = "The address that players use, such as that of an HTTPS proxy."
_PROXY_HELP = "Where a proxy may say who is asking. The default is this machine."
_RETENTION_HELP = "Erase a game that has not been played for so long. The default is never."


def _origin(url: str | None) -> str | None:
    if url is None:
        return None
    match = re.fullmatch(r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]+)?/?", url.lower())
    if not match:
        raise typer.BadParameter("it must be like https://turtle.example.org, with no path.")
    scheme, host, port = match.groups("")
    return f"{scheme}://{host}{'' if port == {'http': ':80', 'https': ':443'}[scheme] else port}"


def _networks(given: list[str] | None) -> list[str]:
    try:
        return [str(ip_network(each, strict=False)) for each in given or ("127.0.0.1", "::1")]
    except ValueError:
        raise typer.BadParameter("it must be like 10.0.0.5 or 10.0.0.0/24.") from None


PublicUrl = Annotated[
    str | None,
    Option(envvar="TURTLEKING_PUBLIC_URL", metavar="URL", callback=_origin, help=_URL_HELP),
]


def serve(
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="0 picks a free one.")] = 8000,
    host: Annotated[str, Option(metavar="ADDRESS", help="The address to listen on.")] = "127.0.0.1",
    lan: Annotated[bool, Option("--lan", help="Let in phones on the same network.")] = False,
    database: Database = None,
    public_url: PublicUrl = None,
    allow_host: Annotated[
        list[str] | None, Option(metavar="NAME", help="A host name to answer to.")
    ] = None,
    trust_proxy: Annotated[
        list[str] | None, Option(metavar="NETWORK", callback=_networks, help=_PROXY_HELP)
    ] = None,
    rate_limits: Annotated[bool, Option(help="Limit how fast one address may ask.")] = True,
    workers: Annotated[int, Option(min=1, metavar="N", help="Processes, on PostgreSQL.")] = 1,
    retention_days: Annotated[
        int | None, Option(min=1, max=36_500, metavar="N", help=_RETENTION_HELP)
    ] = None,
) -> None:
    """Serve the app."""
    from turtleking.server import network
    from turtleking.server.run import run
    from turtleking.server.settings import Settings

    host = "0.0.0.0" if lan else host
    if workers > 1 and database_url(database).startswith("sqlite"):
        raise Refusal(
            "Several workers need a PostgreSQL database: SQLite takes one writer at a time, "
            "and cannot tell the other workers of a change."
        )
    with opened(database):
        pass
    try:
        listener = network.listen(host, port)
    except (OSError, TypeError) as error:
        cause = getattr(error, "strerror", error)
        raise Refusal(
            f"Cannot listen on {host}, port {port}: {cause}. Try another --port or --host."
        ) from None

    port, reachable = listener.getsockname()[1], network.lan_address(host)
    lan_url = network.url_of(reachable, port) if reachable else None
    own_host = "127.0.0.1" if host == "0.0.0.0" else host
    print(f"Turtle King is at {network.url_of(own_host, port)} (Ctrl+C stops it)", flush=True)
    if for_phones := public_url or lan_url:
        print(f"On a phone, open {for_phones}{' or scan this:' if can_print_qr() else ''}")
        print_qr(for_phones)
    else:
        advice = "this computer is on no network" if lan else "add --lan to let them in"
        print(f"Phones cannot reach it: {advice}.", flush=True)
    settings = Settings(
        database=database_url(database),
        host=own_host,
        port=port,
        public_url=public_url,
        lan_url=lan_url,
        allowed_hosts=tuple(allow_host or ()),
        trusted_proxies=tuple(trust_proxy or ()),
        rate_limits=rate_limits,
        workers=workers,
        retention_days=retention_days,
    )
    run(settings, listener)
