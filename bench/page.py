"""How soon the page opens, and how soon a key shows its result, on a campaign of 100 sessions and on one of 1.

    python -m bench.page

Times are the browser's own, from the navigation or key press to the frame after the result is in the page. Each opening
is in a new profile, with nothing cached.
"""

import argparse
import os
import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import closing

from playwright.sync_api import Browser, Page

from bench.campaigns import long_campaign
from companion.config import Config
from companion.detection.proposals import Proposal
from companion.engine import commands as c
from companion.table.campaign import Campaign
from companion.table.cards import Card, Deck
from companion.table.host import Host
from companion.talk import Utterance
from companion.web.server import Server
from tests.browser import LAPTOP, chromium

CARDS_A_SESSION = 20
OPENINGS, ROUNDS = 5, 12
THREAT = c.StartMove(move="Threaten", actor="Aldric", target="Garrick")

STOPWATCH = """
addEventListener("keydown", (event) => (window.pressedAt = event.timeStamp), true);
window.watchFor = (selector) => {
  window.shown = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector(selector)) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve([performance.now() - (window.pressedAt ?? 0), Date.now()])));
    });
    observer.observe(document, { subtree: true, childList: true, attributes: true });
  });
};
watchFor(".member");
"""


def add_verdicts(name: str, count: int) -> None:
    """The matcher learns from these whenever a card is accepted."""
    with closing(Campaign.open(name)) as campaign, campaign.ledger.store.writing():
        for line in campaign.ledger.lines.latest(campaign.state.session, count):
            card = Card(proposal=Proposal(line=line.id, command=THREAT), words=line.text, at=0)
            campaign.ledger.journal.append((), card=Deck(campaign.ledger).add(card, line).id, verdict=THREAT.move)


def press(page: Page, key: str, shows: str) -> float:
    page.evaluate("(selector) => watchFor(selector)", shows)
    page.keyboard.press(key)
    took_ms: float = page.evaluate("shown")[0]
    page.wait_for_timeout(100)
    return took_ms


def measure(browser: Browser, host: Host, url: str) -> dict[str, list[float]]:
    times = defaultdict(list)
    for opening in range(OPENINGS):
        page = browser.new_page(viewport=LAPTOP)  # type: ignore[arg-type]
        page.add_init_script(STOPWATCH)
        page.goto(url)
        times["open the page"].append(page.evaluate("shown")[0])
        if opening < OPENINGS - 1:
            page.close()
    for _ in range(ROUNDS):
        page.evaluate("(selector) => watchFor(selector)", ".card")
        with host.table.lock:
            line = host.campaign.ledger.lines.add(Utterance(text="Open it or else."), host.campaign.state.session)
            host.table.propose(Proposal(line=line.id, command=THREAT), line)
            stored_ms = time.time() * 1000
        times["stored card to screen"].append(page.evaluate("shown")[1] - stored_ms)
        page.wait_for_timeout(100)
        times["accept"].append(press(page, "Enter", ".rolling"))
        page.keyboard.press("1")
        times["last die"].append(press(page, "2", ".reaction"))
        times["undo"].append(press(page, "u", ".rolling"))
        page.keyboard.press("1")
        times["last die"].append(press(page, "2", ".reaction"))
        times["Reaction made"].append(press(page, "Enter", ".move:not(:has(.reaction))"))
        times["palette"].append(press(page, "/", ".palette li"))
        page.keyboard.press("Escape")
        times["transcript"].append(press(page, "l", ".line"))
        page.keyboard.press("l")
    page.close()
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sessions", type=int, default=100)
    options = parser.parse_args()
    results = []
    with tempfile.TemporaryDirectory() as home, chromium() as browser:
        os.environ["COMPANION_HOME"] = home
        for name, sessions in (("Short", 1), ("Long", options.sessions)):
            long_campaign(name, sessions)
            add_verdicts(name, CARDS_A_SESSION * sessions)
            with closing(Host(Config(), name)) as host, closing(Server(host, 0, lan=False)) as server:
                server.start()
                results.append(measure(browser, host, server.url))
    print(f"{'ms: median (slowest)':24}{'1 session':>14}{f'{options.sessions} sessions':>16}")
    for what in results[0]:
        short, long = (f"{statistics.median(each[what]):.0f} ({max(each[what]):.0f})" for each in results)
        print(f"{what:24}{short:>14}{long:>16}")


if __name__ == "__main__":
    main()
