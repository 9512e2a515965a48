import pytest

from companion.hearing.phrases import shipped_phrases


def chosen(*readings, names=(), lead=0.3):
    """Whisper prefers the first reading by `lead`."""
    return readings[shipped_phrases().likeliest(readings, [-lead * at for at in range(len(readings))], names)]


@pytest.mark.parametrize(
    ("misheard", "said"),
    [
        ("A two and a sex.", "A two and a six."),
        ("I draw my soared.", "I draw my sword."),
        ("I search the rum for traps.", "I search the room for traps."),
        ("That's a sevin in total.", "That's a seven in total."),
    ],
)
def test_a_close_call_goes_to_what_tables_say(misheard, said):
    assert chosen(misheard, said) == said


def test_whisper_is_believed_when_it_is_sure():
    assert chosen("I draw my sward.", "I draw my sword.", lead=5) == "I draw my sward."


@pytest.mark.parametrize(
    "readings",
    [("A five and a one.", "A four and a two."), ("Eleven.", "7."), ("I open it?", "I open it.")],
)
def test_no_number_or_punctuation_is_favoured(readings):
    assert chosen(*readings, lead=0.01) == readings[0]
    assert chosen(*readings[::-1], lead=0.01) == readings[1]


def test_a_name_of_the_campaign_is_no_unlikely_word():
    readings = "I ask Ysolde about it.", "I ask his old about it."
    assert chosen(*readings[::-1], names=["Old Ysolde"]) == readings[0]
    assert chosen(*readings[::-1], lead=1) == readings[1]


def test_a_reading_that_skips_words_gains_nothing():
    whole = "I want to look around the room and see what I can find."
    assert chosen("I want to look around.", whole, lead=0) == whole


@pytest.mark.parametrize("text", ["", "…", "Zażółć 語 🎲", "<name> < >"])
def test_any_text_can_be_weighed(text):
    assert chosen(text, "Yes.", lead=50) == text


def test_a_third_die_is_no_repetition():
    assert chosen("A two and a five and a six.", "A two and a five.") == "A two and a five and a six."


def test_a_reading_gains_nothing_by_saying_a_common_thing_twice():
    assert chosen("What do you do? What do you do?", "What do you do?") == "What do you do?"
