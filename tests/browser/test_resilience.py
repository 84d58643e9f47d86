"""Reloads, restarts, dropped connections, large scenes and other visitors."""

from socket import create_connection

import numpy as np
import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from volumelab.dashboard.scene.gallery import blank_scene, first_scene, generated_scene
from volumelab.dashboard.scene.link import to_link

from .serving import Server

KEEP_SOCKETS = """
window.sockets = [];
window.WebSocket = class extends WebSocket {
  constructor(...given) { super(...given); if (this.url.endsWith("/live")) sockets.push(this); }
};
"""


def test_a_reload_keeps_the_scene_and_its_undo_and_no_one_else_sees_it(visit):
    stage = visit().open()
    stage.click_point(first_scene().points[9])
    stage.settle().page.reload()
    assert stage.scene().labels[9] == 0
    assert visit().open().number("labelled") == 2
    stage.button("Undo").click()
    assert stage.settle().number("labelled") == 2


def test_a_link_pasted_into_an_open_page_replaces_the_scene(stage):
    stage.page.goto(f"{stage.url}#scene={to_link(generated_scene('moons', 40))}")
    expect(stage.root).to_have_attribute("data-points", "40")
    stage.page.goto(f"{stage.url}#scene=damaged")
    expect(stage.notice).to_contain_text("link")
    assert len(stage.scene().points) == 40


def test_a_connection_dropped_in_mid_stroke_loses_nothing(visit):
    counts = []
    for dropping in (False, True):
        stage = visit()
        stage.page.add_init_script(KEEP_SOCKETS)
        stage.open(blank_scene()).button("Draw").click()
        stage.page.mouse.move(*stage.spot(0.1, 0.5))
        stage.page.mouse.down()
        stage.page.mouse.move(*stage.spot(0.5, 0.5), steps=10)
        if dropping:
            stage.page.evaluate("sockets.at(-1).close()")
        stage.page.mouse.move(*stage.spot(0.9, 0.5), steps=10)
        stage.page.mouse.up()
        counts.append(stage.settle().number("points"))
    assert counts[0] == counts[1] > 100
    stage.button("Undo").click()
    assert stage.settle().number("points") == 0


def test_a_server_restart_loses_nothing(visit):
    server = Server()
    stage = visit(server.url)
    complaint = stage.page.expect_console_message(lambda said: "still running" in said.text)
    with complaint, server:
        stage.open().click_point(first_scene().points[9])
        stage.settle().page.mouse.move(0, 0)
    expect(stage.notice).to_contain_text("Reconnecting")
    expect(stage.page.get_by_text("Connection error")).to_be_hidden()
    stage.plot().press("Enter")
    with server:
        expect(stage.root).to_have_attribute("data-labelled", "4")
        stage.settle()  # Until the link holds the edit, the next server would be sent it again.
    with server:
        expect(stage.root).to_have_attribute("data-revision", "1")
        assert stage.settle().number("labelled") == 4


def test_a_large_scene_takes_edits_while_it_works_and_reloads_without_a_question(stage):
    stage.button("Data sets").click()
    stage.page.get_by_label("Points", exact=True).fill("200")
    stage.page.keyboard.press("Escape")
    expect(stage.root).to_have_attribute("data-points", "100000")
    for across in np.linspace(0.2, 0.8, 5):
        stage.page.mouse.click(*stage.spot(across, 0.5))
    assert stage.settle().number("labelled") == 7
    prompts = []
    stage.page.on("dialog", lambda dialog: (prompts.append(dialog.type), dialog.accept()))
    stage.page.reload()
    assert (prompts, stage.settle().number("labelled")) == ([], 7)


def test_the_websocket_needs_an_allowed_host_and_a_labs_token(stage, server):
    address, ours = f"ws://localhost:{server.port}/volumelab/live", server.url.rstrip("/")
    token = stage.page.evaluate("JSON.parse(sessionStorage.lab)")
    with pytest.raises(InvalidStatus, match="403"):
        connect(address, origin=ours, subprotocols=["guess"], proxy=None)
    with create_connection(("localhost", server.port)) as local:
        elsewhere = address.replace("localhost", "other.test")
        with pytest.raises(InvalidStatus, match="403"):
            connect(elsewhere, sock=local, origin=ours, subprotocols=[token], proxy=None)
    with connect(address, origin=ours, subprotocols=[token], proxy=None) as socket:
        assert socket.subprotocol == token


def test_a_reload_whose_address_is_out_of_date_loses_nothing(stage):
    stage.button("Reveal").click()
    older = stage.settle().page.url
    stage.button("Reveal").click()
    expect(stage.page).not_to_have_url(older)
    stage.settle().page.evaluate("url => history.replaceState(history.state, '', url)", older)
    stage.page.reload()
    expect(stage.page.get_by_test_id("stage")).to_have_attribute("data-labelled", "6")
