"""Real Chromium for tests of the page: `from tests.browser import browser, open_page`, or `with chromium() as ...`."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
LAPTOP = {"width": 1366, "height": 768}
PATIENCE_MS = 20_000

expect.set_options(timeout=PATIENCE_MS)


def find_chromium():
    return next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)


@contextmanager
def chromium(*flags):
    if find_chromium() is None:
        pytest.skip("Chromium is not on PATH.")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=find_chromium(), args=[*QUIET, *flags])
        yield launched
        launched.close()


@pytest.fixture(scope="module")
def browser():
    """Not for the whole session: Playwright's event loop would get in the way of other tests."""
    with chromium() as launched:
        yield launched


@pytest.fixture
def open_page(browser):
    """Opens a URL in a fresh profile. The test fails if a script throws or the content security policy is broken."""
    contexts, faults = [], []

    def open_url(url, **options):
        contexts.append(browser.new_context(**{"viewport": LAPTOP, "reduced_motion": "reduce", **options}))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.goto(url)
        return page

    yield open_url
    for context in contexts:
        context.close()
    assert faults == []
