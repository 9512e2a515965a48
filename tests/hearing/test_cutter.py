import numpy as np
import pytest

from companion.hearing import cutter
from companion.hearing.audio import RATE
from companion.hearing.backlog import BATCH_CLIPS, Backlog
from companion.hearing.cutter import Clip, Cutter, Opening, Pause
from companion.hearing.vad import FRAME, FRAME_S
from tests.speech import say, talk

LINE = "I climb the north wall."


def cut(samples, block=RATE):
    scissors = Cutter()
    cuts = [each for at in range(0, len(samples), block) for each in scissors.feed(samples[at : at + block])]
    return cuts + scissors.finish()


def final(cuts):
    return [each for each in cuts if isinstance(each, Clip) and not each.early]


def test_a_line_is_offered_early_and_then_confirmed_unchanged():
    early, clip, stop, lull, _ = (each for each in cut(talk(1, LINE, 2)) if not isinstance(each, Opening))
    assert (early.early, clip.early, stop, lull) == (True, False, Pause.STOP, Pause.LULL)
    assert np.array_equal(early.samples, clip.samples)
    assert (clip.start, clip.end) == pytest.approx((1, 1 + len(say(LINE)) / RATE), abs=0.15)


def test_cuts_do_not_depend_on_how_the_sound_arrives():
    samples = talk(0.5, LINE, 0.5, LINE, 0.2)
    whole, dribbled = (final(cut(samples, block)) for block in (len(samples), 333))
    assert [(clip.start, clip.end) for clip in whole] == [(clip.start, clip.end) for clip in dribbled]
    assert len(whole) == 2


def test_talk_with_no_breath_is_cut_without_losing_a_sample():
    samples = talk(*[say(LINE)[800:-1600]] * 24)
    clips = final(cut(samples))
    assert len(clips) > 1
    assert max(clip.end - clip.start for clip in clips) <= cutter.MOST_FRAMES * FRAME_S
    assert sum(len(clip.samples) for clip in clips) == pytest.approx(len(samples), abs=2 * FRAME)


def test_a_backlog_skips_stale_guesses_and_batches_the_rest():
    samples, backlog = talk(0.1), Backlog()
    for second in range(BATCH_CLIPS + 1):
        for each in (
            Clip(samples, second, second + 1, 1, early=True),
            Clip(samples, second, second + 1, 1),
            Pause.STOP,
        ):
            backlog.post(each, second)
    guess = Clip(samples, 9, 10, 1, early=True)
    backlog.post(guess, 9)
    assert [len(backlog.take()), backlog.since, len(backlog.take())] == [2 * BATCH_CLIPS, BATCH_CLIPS, 2]
    assert backlog.take()[0] is guess
    assert not backlog


@pytest.mark.parametrize("gain", [0.02, 0.1])
def test_a_faint_microphone_is_cut_as_a_loud_one_is(gain):
    samples = talk(1, LINE, 1, LINE, 1)
    samples += np.random.default_rng(0).normal(0, 0.02, len(samples)).astype(np.float32)
    loud, faint = (
        [time for clip in final(cut(each)) for time in (clip.start, clip.end)] for each in (samples, samples * gain)
    )
    assert len(loud) == 4
    assert faint == pytest.approx(loud, abs=0.1)
