"""The main job, with nothing mocked: a voice, an input device, Whisper, the matcher, Chromium and SQLite."""

import subprocess
import time

from playwright.sync_api import expect

from bench.kills import kill_and_check
from bench.playing import COMPANION, playing
from tests.browser import chromium
from tests.speech import speak
from tests.virtual_mic import virtual_mic


def test_a_spoken_move_reaches_the_recap(companion, tmp_path):
    party = '[[characters]]\nname = "Aldric"\nstats = { intense = 2 }\n[[npcs]]\nname = "Garrick"'
    (tmp_path / "party.toml").write_text(party)
    companion("new", "valley", "--party", tmp_path / "party.toml")
    line = "I grab Garrick by the collar and tell him to open the gate or I break his arm."
    with virtual_mic() as mic, chromium() as browser, playing("valley", env=mic.env) as play:
        page = browser.new_page()
        page.goto(play.next("ready")["url"])
        mic.play(speak(line, tmp_path / "line.wav"))

        card = page.get_by_role("article", name="Card")
        expect(card).to_contain_text("Is Aldric threatening Garrick?", timeout=60_000)
        expect(card).to_contain_text("open the gate")
        page.keyboard.press("Enter")
        expect(card).to_have_count(0)
        page.keyboard.type("45")
        expect(page.get_by_role("group", name="Result")).to_contain_text("11")

        page.get_by_role("button", name="End session").click()
        page.get_by_role("button", name="End and write the recap").click()
        expect(page.get_by_role("article", name="Recap")).to_contain_text("Threaten on Garrick")

    recap = companion("recap", "valley")
    assert "**Aldric**, Threaten on Garrick: rolled 4 + 5 + 2 Intense = **11**" in recap
    assert (tmp_path / "home/campaigns/valley/recaps/session-1-world.md").read_text(encoding="utf-8") == recap
    assert not [file for file in (tmp_path / "home").rglob("*") if file.suffix in (".wav", ".flac", ".pcm")]


def test_a_recording_plays_in_place_of_the_microphone_on_a_first_visit(tmp_path):
    recording = speak("I search the desk for a secret letter.", tmp_path / "line.wav")
    with playing("--input", recording) as play:
        play.next("ready")
        line = play.next("line")
        assert "secret letter" in line["text"]
        assert 0 < line["start"] < line["end"]
        assert play.next("move") | {"alternatives": []} == {
            "kind": "move",
            "line": 1,
            "move": "Look Around",
            "alternatives": [],
            "actor": None,
            "target": None,
        }


def test_nothing_shown_is_lost_to_a_kill(tmp_path):
    assert kill_and_check(3, tmp_path) >= 3


def test_play_goes_on_listening_when_its_output_is_closed(companion, tmp_path):
    (tmp_path / "talk.txt").write_text("Hello.\nIt is raining.\nWe reach Dunmarrow.")
    companion("new", "valley")
    words = ["play", "valley", "--input", tmp_path / "talk.txt", "--json", "--no-browser", "--port", "0"]
    with subprocess.Popen([*COMPANION, *words], stdout=subprocess.PIPE) as play:
        play.stdout.readline()
        play.stdout.close()
        for _ in range(60):
            if heard := "Dunmarrow" in companion("export", "valley", "--json"):
                break
            time.sleep(0.5)
        play.kill()
    assert heard
