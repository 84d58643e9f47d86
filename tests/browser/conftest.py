"""One server and one browser for all tests. A test fails if either reports an error."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from .chromium import launch
from .serving import Server
from .stage import Stage

expect.set_options(timeout=60_000)


@pytest.fixture(scope="package")
def server():
    with Server() as running:
        yield running


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def visit(browser, server):
    """Return a function that makes a new visitor, with the options of a Playwright context."""
    contexts, faults, logged = [], [], len(server.log)

    def note_request(request):
        address = urlsplit(request.url)
        if address.scheme.startswith("http") and address.hostname != "localhost":
            faults.append(f"The page asked the network for {request.url}")

    def new_visitor(url=server.url, **options):
        contexts.append(
            browser.new_context(**{"viewport": {"width": 1440, "height": 900}} | options)
        )
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", note_request)
        return Stage(page, url)

    yield new_visitor
    for context in contexts:
        context.close()
    assert not faults
    assert "Traceback" not in server.log[logged:], server.log[logged:]


@pytest.fixture
def stage(visit):
    """The first screen, solved and painted."""
    return visit().open()
