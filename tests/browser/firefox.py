"""Drives an installed Firefox through WebDriver BiDi, as Playwright cannot."""

import json
import re
import subprocess
import time
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from .nginx import program

PATIENCE_SECONDS = 60
OFFLINE = 'user_pref("network.dns.disabled", true);\nuser_pref("network.proxy.type", 0);\n'
CONTROL, ENTER = "\ue009", "\ue007"


@contextmanager
def firefox(profile):
    """Yield a tab of 1440 × 900 in a new Firefox, which can look up no host's name."""
    (profile / "user.js").write_text(OFFLINE)
    command = [program("firefox-esr", "firefox"), "--headless", "--no-remote", "--profile", profile]
    with (profile / "log").open("w") as log:
        process = subprocess.Popen([*command, "--remote-debugging-port=0"], stdout=log, stderr=log)
    try:
        address = until(lambda: re.search(r"ws://127\S+(?=\s)", (profile / "log").read_text()))[0]
        with connect(f"{address}/session", proxy=None, max_size=None) as socket:
            yield Tab(socket)
    finally:
        process.terminate()
        process.wait()


def until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := condition()):
        assert time.monotonic() < deadline, "Firefox took too long"
        time.sleep(0.05)
    return found


class Tab:
    def __init__(self, socket):
        self._socket, self._ids = socket, count()
        #: The page's uncaught exceptions.
        self.faults = []
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded"])
        self._tab = {"context": self.call("browsingContext.create", type="tab")["context"]}
        self.browse("setViewport", viewport={"width": 1440, "height": 900})

    def call(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(PATIENCE_SECONDS)))["type"] == "event":
            if reply["params"].get("type") == "javascript":
                self.faults.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def browse(self, command, **params):
        return self.call(f"browsingContext.{command}", **self._tab, **params)

    def evaluate(self, expression):
        script = f"(async () => JSON.stringify(({expression}) ?? null))()"
        answer = self.call(
            "script.evaluate", expression=script, target=self._tab, awaitPromise=True
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def act(self, device, *actions):
        source = {"type": device, "id": device, "actions": actions}
        self.call("input.performActions", **self._tab, actions=[source])

    def drag(self, *places):
        """Press at the first place and let go at the last. With one place, that is a click."""
        start, *moves = (
            {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 150 * bool(index)}
            for index, (x, y) in enumerate(places)
        )
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self.act("pointer", start, down, *moves, up)

    def press(self, *keys):
        """Hold these keys down together."""
        downs = ({"type": "keyDown", "value": key} for key in keys)
        self.act("key", *downs, *({"type": "keyUp", "value": key} for key in reversed(keys)))
