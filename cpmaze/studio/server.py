"""Listen on loopback until Ctrl-C."""

from __future__ import annotations

import os
import secrets
import socket
from collections.abc import Callable

import uvicorn

from cpmaze.errors import CpmazeError, check_whole
from cpmaze.studio.app import make_app
from cpmaze.studio.processes import JobProcesses

HOST = "127.0.0.1"


def listen(port: int) -> socket.socket:
    """Port 0 takes any free one."""
    check_whole("the port", port, 0, 65535)
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        raise CpmazeError(f"cannot listen on port {port}: {cause}; try another --port") from None


def serve(listener: socket.socket, on_ready: Callable[[str], None]) -> None:
    """`on_ready` gets the studio's address, which holds its token."""
    token, port, workers = secrets.token_urlsafe(24), listener.getsockname()[1], JobProcesses()

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            workers.warm_up()
            on_ready(f"http://{HOST}:{port}/?token={token}")

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            workers.close()  # first, or uvicorn would wait for a long build
            await super().shutdown(sockets)

    config = uvicorn.Config(
        make_app(token, port, workers),
        lifespan="off",
        ws="none",
        proxy_headers=False,
        log_level="error",
        timeout_graceful_shutdown=2,
    )
    Server(config).run([listener])
