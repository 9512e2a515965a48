import json

import pytest

from companion.hearing.prints import Print
from companion.hearing.voices import Voices
from companion.talk import Utterance
from tests.speech import JOHN, LINDA, talk

SENTENCES = [
    "My name is on the sheet, and I have come a very long way to find the old mill.",
    "I put my shoulder to the gate and push as hard as I can.",
    "We should ask the ferryman what he saw on the water last night.",
    "I look for anything hidden behind the shelves in this room.",
]


def heard(sentence, voice):
    return Print.of(talk(SENTENCES[sentence], voice=voice))


def teach(voices, who, sentence, voice, enrolling=False):
    line = Utterance(text="", start=sentence, end=len(voice))
    voices.remember(line, heard(sentence, voice))
    return voices.learn(who, line, enrolling)


@pytest.fixture
def voices():
    voices = Voices()
    teach(voices, "World", 0, JOHN, enrolling=True)
    return voices


def test_a_stranger_and_a_short_word_are_unknown(voices):
    assert voices.identify(heard(1, JOHN)) == "World"
    assert voices.identify(heard(1, LINDA)) is None
    assert voices.identify(Print.of(talk("No.", voice=JOHN))) is None


def test_two_accepted_cards_teach_a_voice(voices):
    teach(voices, "Ada", 1, LINDA)
    assert voices.identify(heard(3, LINDA)) is None
    teach(voices, "Ada", 2, LINDA)
    assert voices.identify(heard(3, LINDA)) == "Ada"


def test_a_card_worded_by_the_world_does_not_teach_their_voice_as_the_players(voices):
    assert not teach(voices, "Ada", 1, JOHN)
    assert set(voices.prints) == {"World"}


def test_a_wrong_first_lesson_is_outvoted():
    voices = Voices()
    for sentence, voice in [(0, JOHN), (1, LINDA), (2, LINDA)]:
        teach(voices, "Ada", sentence, voice)
    assert [voices.identify(heard(3, voice)) for voice in (LINDA, JOHN)] == ["Ada", None]


def test_prints_survive_storage_and_can_be_deleted(voices):
    again = Voices()
    again.restore(json.loads(json.dumps(voices.prints)) | {"Bo": "cepstra-1 3 AAAA", "Cy": ""})
    assert again.prints == voices.prints
    assert again.identify(heard(1, JOHN)) == "World"
    again.restore({})
    assert again.identify(heard(1, JOHN)) is None


def test_a_typed_line_teaches_nothing(voices):
    assert not voices.learn("Ada", Utterance(text="I run."))
