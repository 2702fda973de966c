"""The studio's two kinds of address: its page, and a job for the engine."""

from __future__ import annotations

import asyncio
import json
from dataclasses import dataclass

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from cpmaze.studio.guard import Guard, limited_body
from cpmaze.studio.page import studio_page
from cpmaze.studio.processes import JobProcesses, Message

HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; "
        "img-src data: blob:; connect-src 'self'; frame-ancestors 'self'; form-action 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def make_app(token: str, port: int, workers: JobProcesses) -> ASGIApp:
    html = studio_page()

    async def page(_: Request) -> Response:
        return HTMLResponse(html, headers=HEADERS)

    routes = [Route("/", page), Route("/jobs/{job}", _Jobs(workers), methods=["POST"])]
    return Guard(Starlette(routes=routes), token, port)


@dataclass
class _Jobs:
    """Answer with a line of JSON for each message, for as long as the page listens."""

    workers: JobProcesses

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        try:
            body = await limited_body(request)
        except ClientDisconnect:
            return

        async def emit(message: Message) -> None:
            line = json.dumps(message).encode() + b"\n"
            more = "progress" in message
            await send({"type": "http.response.body", "body": line, "more_body": more})

        headers = [(b"content-type", b"application/x-ndjson"), (b"cache-control", b"no-store")]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        job = asyncio.ensure_future(self.workers.run(request.path_params["job"], body, emit))
        gone = asyncio.ensure_future(receive())  # after the body, only a disconnection can come
        try:
            await asyncio.wait([job, gone], return_when=asyncio.FIRST_COMPLETED)
        finally:
            job.cancel()
            gone.cancel()
        if job.done():
            job.result()
