"""The set-ups of docs/classroom.md: a proxy, plain http under a name, and a course page."""

import secrets
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from volumelab.dashboard.lessons.reading import MAX_TOKEN_LENGTH, read_lesson, to_token
from volumelab.dashboard.scene.gallery import first_scene, generated_scene
from volumelab.dashboard.scene.link import from_link
from volumelab.dashboard.scene.storage import to_file

from ..dashboard.lessons.test_reading import LESSON, written
from ..dashboard.scene.strategies import assert_same
from .chromium import QUIET, installed
from .nginx import Nginx
from .serving import Server
from .stage import Stage
from .test_share import share


def test_the_page_and_the_longest_lesson_link_work_behind_nginx(visit, server, tmp_path):
    padded = (
        written(LESSON) + b"\n#" + secrets.token_hex(size).encode() for size in range(4800, 0, -20)
    )
    token = next(filter(None, (to_token(read_lesson(content)) for content in padded)))
    assert len(token) > MAX_TOKEN_LENGTH - 100
    with Nginx(server, tmp_path) as proxy:
        stage = visit(proxy.url).open()
        stage.click_point(first_scene().points[9])
        assert stage.settle().number("labelled") == 3
        stage.open(query=f"?lesson=~{token}&step=1")
        step = read_lesson(written(LESSON)).steps[0]
        assert_same(stage.scene(), step.scene)
        stage.page.reload()
        assert_same(stage.scene(), step.scene)


def test_a_class_is_served_over_plain_http_with_the_lecturers_own_settings(
    browser, visit, tmp_path
):
    (tmp_path / ".streamlit").mkdir()
    settings = '[server]\nallowedHosts = ["lab.test"]\nmaxUploadSize = 20'
    (tmp_path / ".streamlit" / "config.toml").write_text(settings)
    resolving = [*QUIET, "--no-proxy-server", "--host-resolver-rules=MAP lab.test 127.0.0.1"]
    with (
        Server((sys.executable, "-m", "volumelab.dashboard.cli"), cwd=tmp_path) as server,
        browser.browser_type.launch(executable_path=installed(), args=resolving) as students,
    ):
        assert visit(server.url).open().number("points") == 300
        stage = Stage(students.new_page(), server.url.replace("localhost", "lab.test")).open()
        assert not stage.page.evaluate("isSecureContext")
        dialog = share(stage)
        expect(dialog).to_contain_text("20MB")
        assert dialog.locator("pre").evaluate("pre => pre.scrollWidth <= pre.clientWidth")
        dialog.get_by_role("button", name="Copy").click()
        stage.page.goto("data:text/html,<textarea autofocus></textarea>")
        stage.page.get_by_role("textbox").press("ControlOrMeta+v")
        address, token = stage.page.get_by_role("textbox").input_value().split("#scene=")
        assert address == stage.url
        assert_same(from_link(token.partition("&")[0]), first_scene())


@pytest.fixture
def course_page(server, tmp_path):
    """A page on another site, 127.0.0.1, with the playground from localhost in an iframe."""
    frame = f'<iframe src="{server.url}" width="1200" height="680"></iframe>'
    (tmp_path / "index.html").write_text(frame)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        Thread(target=site.serve_forever).start()
        yield f"http://127.0.0.1:{site.server_port}/"
        site.shutdown()


def test_a_file_can_be_uploaded_in_an_iframe_on_another_site(browser, course_page):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(course_page)
        frame = page.frame_locator("iframe")
        frame.get_by_role("button", name="Share").click(timeout=60_000)
        content = to_file(generated_scene("moons", 40))
        file = {"name": "scene.json", "mimeType": "application/json", "buffer": content}
        frame.get_by_role("dialog").locator("input[type=file]").set_input_files(file)
        expect(frame.get_by_test_id("stage")).to_have_attribute("data-points", "40")


def test_a_broken_link_is_reported_even_where_advice_is_hidden(visit):
    stage = visit().open(query="?hide=advice")
    expect(stage.notice).to_be_hidden()
    stage.open(query="?hide=advice#scene=eJxLT")
    expect(stage.notice).to_be_visible()
    expect(stage.notice).to_contain_text("This link cannot be opened")
