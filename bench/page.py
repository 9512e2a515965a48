"""How soon the page opens, and how soon a key shows its result, on a campaign of 100 sessions and on one of 1.

    python -m bench.page --shared DIR

Times are the browser's own, from the navigation or key press to the frame after the result is in the page. Each opening
is in a new profile, with nothing cached. The sessions are real talk, with made-up moves, NPCs, notes and Hourglasses.
"""

import argparse
import itertools
import os
import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path

from playwright.sync_api import Browser, Page

from bench.search import LINES_PER_SESSION, talk
from companion.config import Config
from companion.detection.proposals import Proposal
from companion.engine import commands as c
from companion.table.campaign import Campaign
from companion.table.cards import Card, Deck
from companion.table.host import Host
from companion.table.parties import example_party
from companion.talk import Utterance
from companion.web.server import Server
from tests.browser import LAPTOP, chromium

MOVES_PER_SESSION, NOTES_PER_SESSION, NPCS_PER_SESSION, SESSIONS_PER_HOURGLASS = 20, 10, 3, 4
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


def play_sessions(campaign: Campaign, sessions: int, texts: list[str]) -> None:
    said, ledger = itertools.cycle(texts), campaign.ledger
    with ledger.store.writing():
        for session in range(1, sessions + 1):
            campaign.do_unasked(c.StartSession())
            ledger.add_session(session)
            npcs = [f"Stranger {session}-{number}" for number in range(NPCS_PER_SESSION)]
            prep: list[c.Command] = [c.AddTag(target=name, tag="wary") for name in npcs]
            prep += [c.AddNote(text=f"Owes {coins} coins.", about=(npcs[0],)) for coins in range(NOTES_PER_SESSION)]
            if session % SESSIONS_PER_HOURGLASS == 0:
                prep.append(c.SaveHourglass(name=f"Doom {session}", agent=f"Faction {session}"))
            for command in prep:
                campaign.do(command)
            for _ in range(MOVES_PER_SESSION):
                for text in itertools.islice(said, LINES_PER_SESSION // MOVES_PER_SESSION):
                    line = ledger.lines.add(Utterance(text=text), session)
                card = Deck(ledger).add(Card(proposal=Proposal(line=line.id, command=THREAT), words=text, at=0), line)
                campaign.do(THREAT, card=card.id, verdict=THREAT.move)
                campaign.do(c.Roll(total=10))
                campaign.do(c.FinishMove())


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
    parser.add_argument("--shared", type=Path, required=True)
    parser.add_argument("--sessions", type=int, default=100)
    options = parser.parse_args()
    texts = [text for path in sorted((options.shared / "talk" / "train").glob("*.jsonl")) for text in talk(path)]
    results = []
    with tempfile.TemporaryDirectory() as home, chromium() as browser:
        os.environ["COMPANION_HOME"] = home
        for name, sessions in (("Short", 1), ("Long", options.sessions)):
            with closing(Campaign.create(name, example_party())) as campaign:
                play_sessions(campaign, sessions, texts)
            with closing(Host(Config(), name)) as host, closing(Server(host, 0, lan=False)) as server:
                server.start()
                results.append(measure(browser, host, server.url))
    print(f"{'ms: median (slowest)':24}{'1 session':>14}{f'{options.sessions} sessions':>16}")
    for what in results[0]:
        short, long = (f"{statistics.median(each[what]):.0f} ({max(each[what]):.0f})" for each in results)
        print(f"{what:24}{short:>14}{long:>16}")


if __name__ == "__main__":
    main()
