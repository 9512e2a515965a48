import pytest

from companion.hearing.cutter import Pause
from companion.hearing.lines import LineJoiner, Part
from companion.hearing.prints import Print


def join(*events):
    """Each part is (text, seconds) or (text, seconds, speaker)."""
    joiner, lines, now = LineJoiner(), [], 0
    for event in events:
        if isinstance(event, Pause):
            lines += joiner.pause(event)
        else:
            text, seconds, speaker = (*event, None)[:3]
            lines += joiner.add(Part(text, now, now := now + seconds, Print.total([]), speaker))
    return [line.text for line in lines]


@pytest.mark.parametrize("opening", ["I want to.", "I grab the...", "I duck, and", "I, um,"])
def test_unfinished_words_wait_for_the_rest_but_not_for_ever(opening):
    assert join((opening, 1), Pause.STOP) == []
    assert join((opening, 1), Pause.STOP, Pause.LULL) == [opening]
    assert join((opening, 1), Pause.STOP, ("...rope.", 1), Pause.STOP) == [f"{opening.rstrip('.')} rope."]


def test_another_voice_does_not_finish_the_sentence():
    assert join(("I want to", 1, "Ada"), Pause.STOP, ("No.", 1, "Bo"), Pause.STOP) == ["I want to", "No."]


def test_a_short_pause_ends_only_a_long_line_and_no_line_is_endless():
    assert join(("One.", 5), Pause.PHRASE, ("Two.", 5), Pause.PHRASE) == ["One. Two."]
    assert join(("One,", 13), ("two,", 13)) == ["One, two,"]


@pytest.mark.parametrize(("rest", "joined"), [("And run.", "I duck, and run."), ("Andor runs.", "I duck, Andor runs.")])
def test_a_sentence_that_goes_on_keeps_a_capital_only_for_a_name(rest, joined):
    assert join(("I duck,", 1), Pause.STOP, (rest, 1), Pause.STOP) == [joined]
