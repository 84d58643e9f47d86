"""The routes that the canvas adds to Streamlit's: its own files, plotly.js and the websocket."""

import asyncio
import contextlib
from importlib.resources import files
from pathlib import Path
from urllib.parse import urlsplit

from pydantic import ValidationError
from starlette.requests import Request as HttpRequest
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket, WebSocketDisconnect

from .connection import Connection
from .lab import find_lab
from .requests import Request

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
        Route(f"{root}/plotly.min.js", _plotly),
        Mount(f"{root}/canvas", _CanvasFiles(directory=_CANVAS)),
    ]


async def _plotly(request: HttpRequest) -> Response:
    return FileResponse(str(files("plotly") / "package_data" / "plotly.min.js"))


async def _live(socket: WebSocket) -> None:
    """Serve a page of our own origin that holds a lab's token, which travels as the subprotocol."""
    token = next(iter(socket.scope["subprotocols"]), None)
    lab, origin = find_lab(token), urlsplit(socket.headers.get("origin", "")).netloc
    if lab is None or origin != socket.headers.get("host"):
        await socket.close(_POLICY_VIOLATION)
        return
    await socket.accept(subprotocol=token)
    connection = Connection(lab, socket.send_bytes)

    async def listen() -> None:
        while True:
            await connection.take(Request.model_validate_json(await socket.receive_text()))

    tasks = [asyncio.create_task(listen()), asyncio.create_task(connection.serve())]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        # Sending on a socket that the browser has just closed raises RuntimeError.
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):
            done.pop().result()
    except ValidationError:
        await socket.close(_POLICY_VIOLATION, "The request is not valid.")
    finally:
        for task in tasks:
            task.cancel()
