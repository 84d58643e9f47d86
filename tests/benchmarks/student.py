"""A scripted visitor that speaks to the server as the page does, without a browser."""

import asyncio
import json
import struct
import time
from contextlib import asynccontextmanager

import numpy as np
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from volumelab.dashboard.scene.edits import apply_edit
from volumelab.dashboard.scene.gallery import first_scene
from volumelab.dashboard.scene.history import History
from volumelab.dashboard.scene.link import to_link


@asynccontextmanager
async def student(port, seed):
    options = {"origin": f"http://localhost:{port}", "max_size": None, "proxy": None}
    async with connect(f"ws://localhost:{port}/_stcore/stream", **options) as session:
        await session.send(BackMsg(rerun_script={"query_string": ""}).SerializeToString())
        data = ""
        while not data:
            data = ForwardMsg.FromString(await session.recv()).delta.new_element.bidi_component.json
        address, token = f"ws://localhost:{port}/volumelab/live", json.loads(data)["token"]
        async with connect(address, subprotocols=[token], **options) as live:
            visitor = Student(live, seed)
            await visitor.ask(hello={"client": str(seed)})
            yield visitor


class Student:
    """Keeps its own copy of the scene, to check that the server's is the same."""

    def __init__(self, socket, seed):
        self.socket, self.random = socket, np.random.default_rng(seed)
        self.history, self.number, self.faults = History(first_scene()), 0, []

    async def ask(self, **request):
        """Send a request, wait for all that follows it, and return the delay of the picture."""
        start, heard = time.perf_counter(), {}
        await self.socket.send(json.dumps({"id": self.number + 1, **request}))
        while heard.get("settled") != self.number + 1:
            data = await asyncio.wait_for(self.socket.recv(), 300)
            heard |= json.loads(data[8 : 8 + struct.unpack_from("<Q", data)[0]])
            if heard.get("picture", {}).get("acknowledged") == self.number:
                heard.setdefault("delay", time.perf_counter() - start)
        if heard.get("refusal") or heard["link"]["token"] != to_link(self.history.scene):
            self.faults.append((request, heard.get("refusal")))
        return heard["delay"]

    async def edit(self, edit=None):
        edit = edit or self.random_edit()
        if edit["op"] == "undo":
            self.history = self.history.undo()
        else:
            self.history = self.history.record(apply_edit(self.history.scene, edit))
        self.number += 1
        return await self.ask(edits=[{"number": self.number, "edit": edit}])

    def random_edit(self):
        """Return a label, a change of P or γ, a move, a drawn or erased point, or undo."""
        random, scene = self.random, self.history.scene
        point = random.choice(scene.points).tolist()
        near = (point + random.normal(size=2) * 0.2).round(3).tolist()
        label = {"op": "label", "at": point, "class_id": int(random.integers(2))}
        edits = [
            {"op": "clear_labels"} if scene.labelled.sum() > 30 else label,
            label,
            {"op": "entries", "entries": [[2, 0, round(random.uniform(-0.8, 0.8), 2)]]},
            {"op": "settings", "values": {"gamma": 10 ** random.uniform(2, 5)}},
            {"op": "move", "at": point, "to": near},
            {"op": "draw", "points": [near]}
            if len(scene.points) <= 300
            else {"op": "erase", "path": [point], "radius": 1e-6},
            {"op": "undo"},
        ]
        return edits[random.integers(len(edits))]
