"""The websocket's end."""

import asyncio
import gc
import json
from types import SimpleNamespace

import pytest
from starlette.websockets import WebSocketDisconnect

from volumelab.dashboard.live import server
from volumelab.dashboard.live.lab import Lab


@pytest.mark.parametrize("error", [WebSocketDisconnect(1006), RuntimeError("closed")])
def test_a_socket_that_closes_during_a_send_ends_quietly(error, monkeypatch, caplog):
    monkeypatch.setattr(server, "admits", lambda origin, host: True)
    lab, inbox, sent = Lab(), asyncio.Queue(), []
    inbox.put_nowait({"type": "websocket.receive", "text": json.dumps({"id": 1})})

    async def send_bytes(message):
        sent.append(message)
        inbox.put_nowait({"type": "websocket.disconnect"})
        raise error

    socket = SimpleNamespace(
        scope={"subprotocols": [lab.token]},
        headers={},
        accept=lambda subprotocol: asyncio.sleep(0),
        receive=inbox.get,
        send_bytes=send_bytes,
    )
    asyncio.run(server._live(socket))
    error.__traceback__ = None
    gc.collect()
    assert sent and not caplog.records
