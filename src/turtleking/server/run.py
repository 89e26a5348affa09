"""Runs the server, in one process or several, on a socket that is already listening."""

import multiprocessing
import signal
import socket
import sys
import threading
from contextlib import suppress
from functools import partial

import uvicorn
from starlette.types import ASGIApp
from uvicorn.config import STARTUP_FAILURE
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from uvicorn.supervisors import Multiprocess
from websockets.frames import Frame, Opcode

from turtleking.server import logs
from turtleking.server.app import App
from turtleking.server.settings import Settings
from turtleking.server.sockets import LARGEST_MESSAGE

_OPEN_FILES = 65_536
_HEARTBEAT = Frame(Opcode.TEXT, b"").serialize(mask=False)


def run(settings: Settings, listener: socket.socket) -> None:
    _allow_many_sockets()
    config = configuration(settings)
    if settings.workers == 1:
        uvicorn.Server(config).run([listener])
        return
    supervisor = Multiprocess(config, [listener])
    supervisor.run()
    if any(worker.exitcode == STARTUP_FAILURE for worker in supervisor.processes):
        sys.exit(1)


def configuration(settings: Settings) -> uvicorn.Config:
    return uvicorn.Config(
        partial(_worker, settings),
        factory=True,
        workers=settings.workers,
        loop=_event_loop(settings),
        forwarded_allow_ips=list(settings.trusted_proxies),
        # A game's address is the right to watch it, so addresses stay out of the log.
        access_log=False,
        log_config=logs.CONFIG,
        log_level="warning",
        server_header=False,
        # Caddy reuses an idle connection for two minutes. Closing it first could lose a request.
        timeout_keep_alive=130,
        timeout_graceful_shutdown=10,
        timeout_worker_healthcheck=30,
        ws=_WebSocketProtocol,
        ws_max_size=LARGEST_MESSAGE,
        ws_ping_interval=45,  # Proxies commonly drop a socket after a minute's silence.
        ws_per_message_deflate=False,
    )


class _WebSocketProtocol(WebSocketsSansIOProtocol):
    def handle_text(self, event: Frame) -> None:
        """A page's heartbeat is an empty message. Its task would take twice as long to answer."""
        if event.data or not event.fin or not self.scope.get("answers_heartbeats"):
            super().handle_text(event)
        elif self.writable.is_set() and not self.close_sent:
            self.transport.write(_HEARTBEAT)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        # The parser and its connection refer to each other. Every socket that has ever been open
        # would stay in memory until a full search for garbage, and those are rare.
        self.conn.parser.close()


def _event_loop(settings: Settings) -> str:
    """psycopg cannot listen on Windows' usual loop. The other holds only 512 sockets there."""
    on_postgresql = settings.database.startswith("postgres")
    return "asyncio:SelectorEventLoop" if on_postgresql and sys.platform == "win32" else "auto"


def _worker(settings: Settings) -> ASGIApp:
    if supervisor := multiprocessing.parent_process():
        # Workers that outlived a killed supervisor would keep the port from its successor.
        def stop_with_supervisor() -> None:
            supervisor.join()
            signal.raise_signal(signal.SIGTERM)

        threading.Thread(target=stop_with_supervisor, daemon=True).start()
    return App(settings)


def _allow_many_sockets() -> None:
    """The usual limit of 1,024 open files is under 200 tables."""
    with suppress(ImportError, ValueError):  # Windows has no such limit, and macOS may refuse.
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
