"""Real speech through the real Whisper."""

import json
import shutil
import threading
import time

import numpy as np
import pytest
from rapidfuzz.distance import Levenshtein

from companion.errors import CompanionError
from companion.hearing.audio import RATE, silence
from companion.hearing.convert import model_folder
from companion.hearing.cutter import Clip, Cutter, Pause
from companion.hearing.doubts import words_in
from companion.hearing.ears import Ears
from companion.hearing.scribe import Scribe
from companion.hearing.sources import BrowserMicrophone, Recording
from companion.hearing.voices import Voices
from companion.names import words
from tests.speech import JOHN, LINDA, say, speak, talk, write_wav

BLOCK_S = 0.1
FIRST, SECOND = "I look behind the shelf for a hidden door.", "We run back to the river."

either_way = pytest.mark.parametrize("hindsight", [False, True])


@pytest.fixture
def hear(ears, tmp_path):
    return lambda samples, **options: list(ears.transcribe(write_wav(tmp_path / "talk.wav", samples), **options))


def texts(lines):
    return [words(line.text) for line in lines]


def feed(source, samples, rate=RATE):
    for at in range(0, len(samples), int(rate * BLOCK_S)):
        source.feed(samples[at : at + int(rate * BLOCK_S)].astype("<f4").tobytes(), rate)


@either_way
def test_a_recording_gives_timed_lines_and_resumes_after_one(hear, hindsight):
    samples = talk(1, FIRST, 0.6, SECOND)
    first, second = hear(samples, hindsight=hindsight)
    assert texts([first, second]) == [words(FIRST), words(SECOND)]
    assert (first.start, second.end) == pytest.approx((1, len(samples) / RATE), abs=0.15)
    (resumed,) = hear(samples, from_s=first.end, hindsight=hindsight)
    assert (words(resumed.text), resumed.start) == (words(SECOND), pytest.approx(second.start, abs=0.1))


@either_way
def test_batches_read_side_by_side_keep_their_order(settings, tmp_path, monkeypatch, hindsight):
    monkeypatch.setattr("companion.hearing.batches.CLIPS", 1)
    monkeypatch.setattr("companion.hearing.batches.WINDOWS_AT_ONCE", 1)
    monkeypatch.setattr("companion.hearing.hindsight.WINDOW_S", 1)
    said = [SECOND, "Thank you.", "The guards are at the gate.", "Open the door."]
    path = write_wav(tmp_path / "talk.wav", talk(*(part for line in said for part in (2, line))))
    done = []
    ears = Ears(settings.but(threads=2), list, print, workers=2)
    lines = ears.transcribe(path, progress=lambda at, _: done.append(at), hindsight=hindsight)
    assert texts(lines) == [words(line) for line in said]
    assert len(done) > 2
    assert done == sorted(done)


def test_a_declaration_broken_by_a_pause_is_one_line(hear):
    lines = hear(talk(0.5, "I draw my sword and try to", 1, "attack the guard.", 1, SECOND))
    assert texts(lines) == [words("I draw my sword and try to attack the guard"), words(SECOND)]


@pytest.mark.parametrize(("voice", "given_out"), [(LINDA, True), (JOHN, False)])
def test_a_line_waits_for_the_next_clip_only_if_the_same_voice_goes_on(whisper, voice, given_out):
    line = (
        "I look behind the shelf for a hidden door while the others keep watch on the stairs and the landing outside."
    )
    reply = say("There is nothing but dust behind it and a row of nails where something heavy used to hang", voice)
    cuts = Cutter().feed(talk(0.5, line, 0.24, reply[: 3 * RATE], voice=JOHN))
    assert Pause.STOP not in cuts
    lines = Scribe(list, Voices()).write(cuts, whisper)
    assert texts(lines) == [words(line)] * given_out


def test_a_monologue_is_cut_at_its_pauses(hear):
    story = [
        "The road winds down from the hills.",
        "Below you lies a town with a single bridge.",
        "Smoke rises from every roof but one.",
        "A dog barks somewhere near the market.",
        "Two guards stand at the gate.",
        "They have not seen you yet.",
        "It will be dark within the hour.",
        "The rain is getting heavier.",
        "Your horses are tired and hungry.",
    ]
    lines = hear(talk(*[part for sentence in story for part in (sentence, 0.3)]))
    assert len(lines) > 1
    assert Levenshtein.distance(words(" ".join(line.text for line in lines)), words(" ".join(story))) <= 6
    assert {words(line.text)[-1] for line in lines[:-1]} <= {words(sentence)[-1] for sentence in story}


def test_clips_that_share_a_window_keep_their_own_words(whisper):
    said = [FIRST, "Four and a five.", SECOND, "Is the door locked?"] * 4
    readings = whisper.decode(whisper.encode([talk(0.2, line, 0.1) for line in said]))
    assert [words(each.text)[-1] for each in readings[::2]] == ["door", "river"] * 4
    assert [words(each.text) for each in readings[3::4]] == [words(said[3])] * 4


def test_words_read_with_hindsight_go_to_their_own_lines(hear, monkeypatch):
    monkeypatch.setattr("companion.hearing.hindsight.words_in", lambda *_: pytest.fail("A clip was read again."))
    said = [FIRST, "Thank you.", SECOND, "Is the door locked?", "The guards are at the gate."]
    lines = hear(talk(*(part for line in said for part in (0.6, line))), hindsight=True)
    assert texts(lines) == [words(line) for line in said]


@pytest.mark.parametrize("kept", [0, len(words(FIRST)), len(words(FIRST)) + 1])
def test_speech_that_a_whole_window_skips_is_read_again(hear, whisper, monkeypatch, kept):
    read_whole, last = whisper.read_whole, "The guards at the gate have not seen any of you yet."
    monkeypatch.setattr(whisper, "read_whole", lambda *given: [each[:kept] for each in read_whole(*given)])
    assert texts(hear(talk(0.5, FIRST, 1, last), hindsight=True)) == [words(FIRST), words(last)]


def test_a_model_that_cannot_time_its_words_imports_a_clip_at_a_time(settings, tmp_path):
    folder = shutil.copytree(model_folder(settings.model), tmp_path / "model")
    config = json.loads((folder / "config.json").read_bytes())
    (folder / "config.json").write_text(json.dumps(config | {"alignment_heads": []}))
    ears = Ears(settings.but(model=str(folder)), list, print)
    assert texts(ears.transcribe(speak(FIRST, tmp_path / "talk.wav"), hindsight=True)) == [words(FIRST)]


def test_a_change_of_voice_is_noticed_with_nobody_enrolled(hear):
    lines = hear(talk(0.5, FIRST, 0.5, SECOND, 0.5, say(FIRST, JOHN), 0.5))
    assert [line.new_voice for line in lines] == [False, False, True]


@either_way
def test_names_are_spelt_as_the_campaign_spells_them(hear, hindsight):
    (line,) = hear(talk(0.5, "I ask Brannock and Ysolde to wait for Thessaly.", 0.5), hindsight=hindsight)
    assert {"brannock", "ysolde", "thessaly"} <= set(words(line.text))


def test_a_faint_microphone_is_still_heard(hear):
    assert texts(hear(talk(1, FIRST, 1) * 0.01)) == [words(FIRST)]


def noises():
    chance, seconds = np.random.default_rng(0), np.arange(RATE) / RATE
    knock = np.sin(2 * np.pi * 180 * seconds) * np.exp(-40 * seconds)
    chord = sum(np.sin(2 * np.pi * pitch * seconds) for pitch in (220, 277, 330, 440)) * np.hanning(RATE)
    return [each.astype(np.float32) for each in (silence(1), chance.normal(0, 0.05, RATE), knock / 2, chord / 8)]


@either_way
def test_noise_gives_no_lines_and_a_real_thank_you_survives(hear, hindsight):
    assert texts(hear(talk(*noises(), "Thank you.", 1, *noises()), hindsight=hindsight)) == [["thank", "you"]]


def test_noise_that_passes_for_speech_does_not_come_back_as_primed_names(whisper, names):
    clips = [Clip(noise, 0, 1, voicing=0.6) for noise in noises()]
    assert words_in(clips, whisper, [each.name for each in names]) == [""] * len(clips)


def test_a_single_word_is_neither_repeated_nor_taken_for_a_primed_name(hear):
    (okay,), (yes,), (name,) = texts(hear(talk(0.5, "Okay.", 1, "Yes.", 1, "Thessaly.", 1)))
    assert (okay, name) == ("okay", "thessaly")
    assert yes != "thessaly"


def test_enrolled_voices_name_their_lines(ears, hear):
    sentence = "I have come a very long way to find the old mill."
    for who, line in zip(("Ada", "Bo"), hear(talk(say(sentence, LINDA), 1, say(sentence, JOHN))), strict=True):
        assert line.speaker is None
        assert ears.voices.learn(who, line, enrolling=True)
    assert [line.speaker for line in hear(talk(say(FIRST, JOHN), 1, say(FIRST, LINDA)))] == ["Bo", "Ada"]


def test_the_browser_is_heard_at_its_own_rate_while_nobody_reads(ears):
    source = BrowserMicrophone()
    feed(source, np.repeat(talk(0.5, FIRST, 1, SECOND), 3), rate=48_000)
    source.close()
    assert texts(ears.listen(source)) == [words(FIRST), words(SECOND)]
    assert not ears.status.listening


@pytest.mark.parametrize(("pcm", "rate"), [(b"abc", RATE), (b"", 0), (bytes(4 * RATE * 11), RATE)], ids=range(3))
def test_bad_sound_from_the_browser_is_refused(pcm, rate):
    with pytest.raises(CompanionError):
        BrowserMicrophone().feed(pcm, rate)


def test_a_recording_plays_through_the_live_loop_and_is_read_once(ears, whisper, tmp_path, monkeypatch):
    encode, encoded = whisper.encode, []
    ears.load()
    monkeypatch.setattr(whisper, "encode", lambda clip, earlier: encoded.append(clip) or encode(clip, earlier))
    ((line, status),) = [(line, ears.status) for line in ears.listen(Recording(speak(SECOND, tmp_path / "a.wav")))]
    assert words(line.text) == words(SECOND)
    assert len(encoded) == 1
    assert (status.listening, status.warning) == (True, None)
    assert status.delay_s > 0
    assert status.speech_level > 0.5


def test_what_is_said_off_the_record_never_reaches_whisper(ears, whisper, monkeypatch):
    source, encode, encoded = BrowserMicrophone(), whisper.encode, []
    lines = ears.listen(source)
    feed(source, talk(0.5, FIRST, 1))
    next(lines)
    monkeypatch.setattr(whisper, "encode", lambda clip, earlier: encoded.append(clip) or encode(clip, earlier))
    ears.pause(True)
    feed(source, talk("This is between ourselves.", 1))
    assert ears.status.paused
    ears.pause(False)
    time.sleep(BLOCK_S)
    feed(source, talk(1, SECOND, 1))
    source.close()
    assert texts(lines) == [words(SECOND)]
    assert len(encoded) == 1


def test_a_browser_that_sends_nothing_while_paused_is_not_unplugged(ears, notices, monkeypatch):
    source, now = BrowserMicrophone(), time.monotonic
    lines = ears.listen(source)
    feed(source, talk(0.5, FIRST, 1))
    next(lines)
    ears.pause(True)
    notices.clear()  # Nothing was sent during the first line's transcription, which is long on a busy machine.
    monkeypatch.setattr(time, "monotonic", lambda: now() + 60)
    time.sleep(0.4)
    assert ears.status.warning is None
    ears.pause(False)
    time.sleep(BLOCK_S)
    feed(source, talk(1, SECOND, 1))
    source.close()
    assert next(lines).start > 60
    assert notices == []


def test_unread_speech_can_be_dropped_even_as_it_is_transcribed(ears, whisper, monkeypatch):
    source, encode = BrowserMicrophone(), whisper.encode
    ears.load()

    def drop_then_encode(clip, earlier):
        monkeypatch.setattr(whisper, "encode", encode)
        ears.drop_unread()
        time.sleep(BLOCK_S)
        feed(source, talk(1, SECOND, 1))
        source.close()
        return encode(clip, earlier)

    monkeypatch.setattr(whisper, "encode", drop_then_encode)
    feed(source, talk(0.5, FIRST, 1, FIRST, 1))
    assert texts(ears.listen(source)) == [words(SECOND)]


def test_a_line_is_given_when_the_sound_breaks_off_in_it(ears):
    source = BrowserMicrophone()
    feed(source, talk(0.5, SECOND))
    assert words(next(ears.listen(source)).text) == words(SECOND)


def test_closing_a_source_from_another_thread_ends_the_listening(ears):
    source = BrowserMicrophone()
    threading.Timer(0.1, source.close).start()
    assert list(ears.listen(source)) == []
