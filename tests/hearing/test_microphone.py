"""A real input device, in a process of its own, since PortAudio reads its environment once."""

import subprocess
import sys

import numpy as np
import pytest

from companion.errors import CompanionError
from companion.hearing import microphone
from companion.hearing.check import TableCheck
from companion.hearing.meter import Meter
from companion.hearing.names import Names
from companion.hearing.sources import Block, BrowserMicrophone
from tests.speech import speak
from tests.virtual_mic import virtual_mic

PRELUDE = """
from companion.hearing.check import check_hearing
from companion.hearing.ears import Ears
from companion.hearing.microphone import Microphone, list_microphones
from companion.hearing.names import Names
from companion.hearing.settings import HearingSettings
import signal, threading
threading.Timer(90, signal.raise_signal, [signal.SIGTERM]).start()
settings = HearingSettings(model="openai/whisper-base", threads=1, device="cpu")
"""


@pytest.fixture
def run():
    children = []

    def run(mic, program):
        command = [sys.executable, "-u", "-c", PRELUDE + program]
        children.append(subprocess.Popen(command, env=mic.env, stdout=subprocess.PIPE, text=True))
        return children[-1].stdout

    yield run
    for child in children:
        child.kill()
        child.communicate()


def test_an_unplugged_microphone_is_announced_and_reopened(run, tmp_path):
    wav = speak("We run back to the river.", tmp_path / "line.wav")
    with virtual_mic(44_100) as mic:
        printed = run(
            mic,
            """
ears = Ears(settings, list, print)
ears.load()
source = Microphone("PULSE")
print(list_microphones())
for line in ears.listen(source):
    print(line.text)
""",
        )
        assert "pulse" in next(printed)
        mic.play(wav)
        assert "river" in next(printed)
        mic.unplug()
        assert 'No sound is coming from "pulse"' in next(printed)
        mic.plug_in()
        assert "is back. Nothing was heard for 0:00:" in next(printed)
        mic.play(wav)
        assert "river" in next(printed)


def test_the_table_check_hears_its_sentence(run, tmp_path):
    wav = speak(TableCheck([Names(name="Thessaly")]).sentence, tmp_path / "line.wav")
    with virtual_mic() as mic:
        printed = run(mic, "print({each.what: each.ok for each in check_hearing(settings, [Names(name='Thessaly')])})")
        assert "follow Thessaly down" in next(printed)
        mic.play(wav)
        findings = next(printed)
    assert all(f"'{what}': True" in findings for what in ("model", "microphone", "level", "names"))
    assert "'delay'" in findings


def test_without_portaudio_the_fix_is_named(monkeypatch):
    class Missing:
        def find_spec(self, name, *_):
            if name == "sounddevice":
                raise OSError("PortAudio library not found")

    monkeypatch.delitem(sys.modules, "sounddevice", raising=False)
    monkeypatch.setattr(sys, "meta_path", [Missing(), *sys.meta_path])
    assert microphone.list_microphones() == []
    with pytest.raises(CompanionError, match="libportaudio2"):
        microphone.Microphone()


def test_a_microphone_is_found_by_name_when_its_card_number_has_changed(monkeypatch):
    monkeypatch.setattr(microphone, "_inputs", lambda: [{"name": "Webcam (hw:1,0)"}, {"name": "Yeti: USB (hw:3,0)"}])
    assert microphone._find("Yeti: USB (hw:2,0)")["name"] == "Yeti: USB (hw:3,0)"
    with pytest.raises(CompanionError, match='This machine has "Webcam'):
        microphone._find("Snowball")


@pytest.mark.parametrize(
    ("peaks", "warning"),
    [([0.002] * 50, None), ([0] * 50, "muted"), ([0.3, 1] * 25, "clipping"), ([0.1] * 48 + [1, 1], None)],
)
def test_the_meter_warns_of_muting_and_clipping_but_not_of_quiet_or_a_knock(peaks, warning):
    meter = Meter(BrowserMicrophone(), 0)
    for tenth, peak in enumerate(peaks, 1):
        meter.take(Block(np.zeros(1600, np.float32), peak, tenth / 10))
    assert warning in meter.warning(5) if warning else meter.warning(5) is None
    assert "No sound" in meter.warning(7.5)
    assert meter.level(7.5) == 0
