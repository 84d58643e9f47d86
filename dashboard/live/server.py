"""The routes that the canvas adds to Streamlit's: its files, snapshots and the websocket."""

import asyncio
import contextlib
from importlib.resources import files
from pathlib import Path
from socket import IPPROTO_TCP, TCP_NODELAY

from pydantic import ValidationError
from starlette.requests import Request as HttpRequest
from starlette.responses import FileResponse, Response, StreamingResponse
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket, WebSocketDisconnect

from .connection import Connection
from .hosts import admits
from .lab import find_lab
from .requests import Request
from .snapshots import part_text

PREFIX = "volumelab"
_CANVAS = Path(__file__).parents[1] / "canvas"
_POLICY_VIOLATION = 1008


class _CanvasFiles(StaticFiles):
    """Served so that a browser never mixes modules of two releases."""

    def file_response(self, *arguments, **options) -> Response:  # type: ignore[no-untyped-def]
        response = super().file_response(*arguments, **options)
        response.headers["Cache-Control"] = "no-cache"
        return response


def routes(base_path: str) -> list[BaseRoute]:
    """Return the routes, below Streamlit's ``server.baseUrlPath``."""
    root = "/" + f"{base_path.strip('/')}/{PREFIX}".lstrip("/")
    return [
        WebSocketRoute(f"{root}/live", _live),
        Route(f"{root}/part", _part),
        Route(f"{root}/plotly.min.js", _plotly),
        Mount(f"{root}/canvas", _CanvasFiles(directory=_CANVAS)),
    ]


async def _plotly(request: HttpRequest) -> Response:
    return FileResponse(str(files("plotly") / "package_data" / "plotly.min.js"))


async def _part(request: HttpRequest) -> Response:
    """Serve a part of a snapshot. Its name is a secret, so it is in a header and in no log."""
    text = part_text(request.headers.get("x-part", ""))
    if text is None:
        return Response(status_code=404)
    # It is compressed already, and neither the browser's cache nor a proxy's disk may hold it.
    headers = {
        "Content-Encoding": "identity",
        "Cache-Control": "no-store",
        "X-Accel-Buffering": "no",
    }
    return StreamingResponse(text, headers=headers, media_type="application/octet-stream")


def _send_at_once(socket: WebSocket) -> None:
    """Turn off Nagle's algorithm, which holds the second of two messages back for 40 ms.

    Streamlit's listener leaves it on, and ASGI offers no way to the socket but through Uvicorn.
    """
    with contextlib.suppress(AttributeError, OSError):
        transport = socket._receive.__self__.transport  # type: ignore[attr-defined]
        transport.get_extra_info("socket").setsockopt(IPPROTO_TCP, TCP_NODELAY, 1)


async def _live(socket: WebSocket) -> None:
    """Serve a page that Streamlit admits and that offers a lab's token as the subprotocol."""
    token = next(iter(socket.scope["subprotocols"]), None)
    lab, origin, host = find_lab(token), socket.headers.get("origin"), socket.headers.get("host")
    if lab is None or not await asyncio.to_thread(admits, origin, host):
        await socket.close(_POLICY_VIOLATION)
        return
    await socket.accept(subprotocol=token)
    _send_at_once(socket)

    async def send(message: bytes) -> None:
        # Any task may be the one to find the socket closed. Only `listen` ends the connection.
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):
            await socket.send_bytes(message)

    connection = Connection(lab, send)

    async def listen() -> None:
        while (message := await socket.receive())["type"] == "websocket.receive":
            if message.get("text") is None:
                connection.take_bytes(message["bytes"])
            else:
                await connection.take(Request.model_validate_json(message["text"]))

    tasks = [asyncio.create_task(listen()), asyncio.create_task(connection.serve())]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            task.result()
    except ValidationError:
        await socket.close(_POLICY_VIOLATION, "The request is not valid.")
    finally:
        for task in tasks:
            task.cancel()
