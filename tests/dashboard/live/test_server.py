"""The websocket itself."""

import asyncio
import gc
import json
from functools import partial
from socket import IPPROTO_TCP, TCP_NODELAY
from types import SimpleNamespace

import pytest
from starlette.websockets import WebSocketDisconnect
from streamlit import config
from websockets.sync.client import connect

from volumelab.dashboard.live import server
from volumelab.dashboard.live.lab import Lab
from volumelab.dashboard.live.notebook import Page
from volumelab.dashboard.scene.gallery import first_scene

HOSTS = "server.allowedHosts"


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


def test_a_notebooks_page_connects_whatever_hosts_are_allowed_and_no_message_waits(request):
    request.addfinalizer(partial(config.set_option, HOSTS, config.get_option(HOSTS)))
    config.set_option(HOSTS, ["lab.test"])
    page = Page(first_scene(), [], None)
    address, token = page.url.removeprefix("http://").split("/?lab=")
    try:
        url, origin = f"ws://{address}/volumelab/live", f"http://{address}"
        with connect(url, origin=origin, subprotocols=[token], proxy=None) as client:
            client.send(json.dumps({"id": 1}))
            client.recv(60)
            [served] = page._server.server_state.connections
            assert served.transport.get_extra_info("socket").getsockopt(IPPROTO_TCP, TCP_NODELAY)
    finally:
        page.close()
