import numpy as np
import pytest

from companion.hearing.audio import RATE, silence
from companion.hearing.reverb import dry
from tests.speech import talk


def test_an_echo_is_weakened():
    direct = talk("We follow the river down to the old mill and knock on the door.", 0.3)
    heard = direct + 0.5 * np.roll(direct, RATE // 15)
    assert np.std(dry(heard) - direct) < 0.8 * np.std(heard - direct)


@pytest.mark.parametrize("seconds", [0.01, 0.13, 1])
def test_silence_stays_silence(seconds):
    assert np.array_equal(dry(silence(seconds)), silence(seconds))
