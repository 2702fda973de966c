"""Let in only the studio's own page, and no more than it needs to send."""

from __future__ import annotations

import secrets
from dataclasses import dataclass

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

MAX_FILE = 16 * 2**20
MAX_REQUEST = MAX_FILE * 3 // 2  # files travel as base64
TOO_LARGE = f"it is past the studio's limit for uploads, {MAX_FILE // 2**20} MB"


@dataclass
class Guard:
    """Any web site can send requests to a local port, and can point a name of its own at it."""

    app: ASGIApp
    token: str
    port: int

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(Request(scope))
        await (PlainTextResponse(refusal, 403) if refusal else self.app)(scope, receive, send)

    def _refusal(self, request: Request) -> str | None:
        host = request.headers.get("host")
        port = "" if self.port == 80 else f":{self.port}"
        if host not in (f"127.0.0.1{port}", f"localhost{port}"):
            return "The studio answers only at its own address, and this is another host."
        if request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return "The studio answers only its own page, and this is another origin."
        given = request.query_params.get("token", "")
        if not secrets.compare_digest(given.encode(), self.token.encode()):
            return (
                "This address lacks the studio's token, which is new at each start. "
                "Open the address that cpmaze studio printed; your work is kept."
            )
        return None


async def limited_body(request: Request) -> bytes:
    """Count the bytes too, since a request need not declare its length."""
    if int(request.headers.get("content-length", 0)) > MAX_REQUEST:
        raise HTTPException(413, TOO_LARGE)
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_REQUEST:
            raise HTTPException(413, TOO_LARGE)
    return bytes(body)
