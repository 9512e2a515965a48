"""The page as the microphone, with Chromium's own test tone as the sound."""

import numpy as np
import pytest
from playwright.sync_api import expect

from companion.table.listening import BROWSER
from tests.browser import chromium


@pytest.fixture(scope="module")
def browser():
    with chromium("--use-fake-device-for-media-stream") as launched:
        yield launched


@pytest.fixture
def fed(host, monkeypatch):
    blocks = []
    monkeypatch.setattr(host.listening, "source_name", BROWSER)
    monkeypatch.setattr(host.listening, "feed", lambda pcm, rate: blocks.append((np.frombuffer(pcm, "<f4"), rate)))
    return blocks


def test_sound_reaches_the_table_until_it_is_paused(fed, server, open_page):
    page = open_page(server.url, permissions=["microphone"])
    for _ in range(200):
        if any(samples.max() > 0.05 for samples, _ in fed):
            break
        page.wait_for_timeout(100)
    assert max(samples.max() for samples, _ in fed) > 0.05
    assert {rate for _, rate in fed} == {page.evaluate("new AudioContext().sampleRate")}

    page.keyboard.press("p")
    expect(page.get_by_role("alert")).to_contain_text("Off the record")
    page.wait_for_timeout(300)
    fed.clear()
    page.wait_for_timeout(300)
    assert fed == []


def test_a_blocked_microphone_is_said_plainly(fed, server, open_page):
    page = open_page(server.url, permissions=[])
    expect(page.get_by_role("alert")).to_contain_text("blocked the microphone")
    expect(page.get_by_role("banner")).to_contain_text("No microphone")
