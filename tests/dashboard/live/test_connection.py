"""What one connection sends, and in which order."""

import asyncio
import json
import struct
import threading

import pytest

from volumelab.dashboard.analysis import solving
from volumelab.dashboard.live import channel
from volumelab.dashboard.live.connection import Connection
from volumelab.dashboard.live.lab import Lab
from volumelab.dashboard.live.requests import Request

STROKE = {"op": "draw", "points": [[0.5, 0.5]]}


@pytest.fixture
def fitted(monkeypatch):
    """The keys that have been fitted, in order."""
    keys, fit = [], solving._fit
    monkeypatch.setattr(solving, "_fit", lambda *a: (fit(*a), keys.append(a[1])))
    return keys


async def next_message(inbox):
    packed = await asyncio.wait_for(inbox.get(), 60)
    return json.loads(packed[8 : 8 + struct.unpack("<Q", packed[:8])[0]])


def pictures_after(*steps):
    """Return the pictures that answer the last of these requests, each of which is left to end."""

    async def converse():
        inbox = asyncio.Queue()
        connection = Connection(Lab(), inbox.put)
        serving = asyncio.create_task(connection.serve())
        for number, fields in enumerate([{"hello": {"client": "tab"}, **steps[0]}, *steps[1:]], 1):
            edits = [{"number": number, "edit": fields.pop("edit")}] if "edit" in fields else []
            await connection.take(Request(id=number, edits=edits, **fields))
            pictures, message = [], {}
            while message.get("settled") != number:
                message = await next_message(inbox)
                pictures += [message["picture"]] if "picture" in message else []
        serving.cancel()
        return pictures

    return asyncio.run(converse())


def painted(picture):
    return [panel["name"] for panel in picture["panels"] if panel and "classes" in panel]


def test_mavr_is_painted_first_and_the_others_follow():
    panels = {"op": "settings", "values": {"panels": ["PVM", "LGC", "MAVR", "BAVR"]}}
    pictures = pictures_after({"edit": panels}, {"edit": STROKE})
    assert list(map(painted, pictures)) == [["MAVR"], ["PVM"], ["LGC"], ["BAVR"]]
    assert [picture["behind"] for picture in pictures] == [[0, 1, 3], [1, 3], [3], []]


def test_a_change_of_p_refits_only_mavr_and_takes_one_picture(fitted):
    [picture] = pictures_after({}, {"edit": {"op": "entries", "entries": [[2, 0, 0.3]]}})
    assert painted(picture) == [*set(fitted[4:])] == ["MAVR"] and not picture["partial"]


def test_hidden_panels_are_solved_only_once_they_are_shown(fitted):
    alone = {"look": {"enlarged": 0}}
    pictures = pictures_after(alone, {"edit": STROKE}, {"look": {}})
    assert fitted == ["MAVR", "MAVR", "BAVR", "LGC", "PVM"]
    assert list(map(painted, pictures)) == [["BAVR"], ["LGC"], ["PVM"]]


def test_an_enlarged_panel_comes_before_the_mavr_that_the_chart_needs(fitted):
    first, _ = pictures_after({"look": {"enlarged": 2}})
    assert fitted == ["LGC", "MAVR"] and painted(first) == ["LGC"] and not first["partial"]


def test_a_drags_steps_are_confirmed_while_a_slow_solve_lasts(monkeypatch):
    free, fit = threading.Event(), solving._fit
    monkeypatch.setattr(solving, "_fit", lambda *a: (free.wait(60), fit(*a)))
    monkeypatch.setattr(channel, "_PATIENCE_SECONDS", 60)

    async def converse():
        inbox = asyncio.Queue()
        connection = Connection(Lab(), inbox.put)
        serving = asyncio.create_task(connection.serve())
        await connection.take(Request(id=1, hello={"client": "tab"}))
        await next_message(inbox)
        for number in (2, 3, 4):
            edits = [{"number": number, "edit": {"op": "draw", "points": [[number, 0.5]]}}]
            await connection.take(Request(id=number, held=True, edits=edits))
            assert await next_message(inbox) == {"taken": number}
        free.set()
        while (await next_message(inbox)).get("picture", {}).get("acknowledged") != 4:
            pass
        serving.cancel()

    asyncio.run(converse())


def test_an_edit_on_one_page_is_painted_on_the_labs_other_page():
    async def converse():
        lab, inboxes = Lab(), [asyncio.Queue(), asyncio.Queue()]
        pages = [Connection(lab, inbox.put) for inbox in inboxes]
        serving = [asyncio.create_task(page.serve()) for page in pages]
        for name, page in zip("ab", pages, strict=True):
            await page.take(Request(id=1, hello={"client": name}))
        while not (await next_message(inboxes[0])).get("settled"):
            pass
        await pages[1].take(Request(id=2, edits=[{"number": 1, "edit": STROKE}]))
        while "picture" not in (message := await next_message(inboxes[0])):
            pass
        assert (message["state"]["points"], message["edits"]) == (301, 0)
        for task in serving:
            task.cancel()

    asyncio.run(converse())
