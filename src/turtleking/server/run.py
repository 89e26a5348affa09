"""Runs the server on a socket that is already listening."""

import socket

import uvicorn

from turtleking.server.app import create_app
from turtleking.server.settings import Settings
from turtleking.server.sockets import LARGEST_MESSAGE


def run(settings: Settings, listener: socket.socket) -> None:
    config = uvicorn.Config(
        create_app(settings),
        # A game's address is the right to watch it, so addresses stay out of the log.
        access_log=False,
        log_level="warning",
        server_header=False,
        timeout_keep_alive=65,
        timeout_graceful_shutdown=10,
        ws="websockets-sansio",
        ws_max_size=LARGEST_MESSAGE,
        ws_per_message_deflate=False,
    )
    uvicorn.Server(config).run([listener])
