import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.hearing.mending import Mender
from companion.hearing.names import Names, respell
from companion.hearing.whisper import PRIMING_TOKENS

NAMES = [
    Names(name="Solinas"),
    Names(name="Korrin", aliases=("the Captain", "core in")),
    Names(name="Old Tammuz"),
    Names(name="Rose"),
    Names(name="Dob", aliases=("dog",)),
    Names(name="Tamsin"),
    Names(name="The Ashen Court"),
]


@pytest.fixture(scope="module")
def mend(whisper):
    return Mender(NAMES, whisper.is_word)


@pytest.mark.parametrize(
    ("heard", "mended"),
    [
        ("Sell in us draws her sword.", "Solinas draws her sword."),
        ("I look at Salinas, then at Corrin's boots.", "I look at Solinas, then at Korrin's boots."),
        ("Corrins boots are gone.", "Korrin's boots are gone."),
        ("Ask old Tamas about it.", "Ask Old Tammuz about it."),
        ("I help core in up.", "I help Korrin up."),
        ("We ride to the ashen court.", "We ride to the Ashen Court."),
        ("I help Dog up.", "I help Dob up."),
    ],
)
def test_near_misses_and_taught_mishearings_are_mended(mend, heard, mended):
    assert mend(heard) == mended


@pytest.mark.parametrize(
    "text",
    [
        "The sun rose over the corn, as in old times.",
        "Silence. The dog is snoring, and the soldiers are solemn.",
        "I salute the Captain.",
        "Thompson wants a word with Korrin.",
        "Sell it. In us they trust.",
        "",
    ],
)
def test_ordinary_words_and_nicknames_are_left(mend, text):
    assert mend(text) == text


@settings(derandomize=True, deadline=None)
@given(st.text(max_size=40), st.lists(st.text(max_size=12), max_size=4))
def test_any_text_and_names_can_be_mended(whisper, text, names):
    assert Mender([], whisper.is_word)(text) == text
    mended = Mender([Names(name=name, aliases=(name[::-1],)) for name in names], whisper.is_word)(text)
    assert mended == text or any(part in mended for name in names for part in (*name.split(), name[::-1], name[:1]))


def test_a_correction_fixes_whole_words_only():
    assert (
        respell("Sell in us, sell-in us's, sell in use", "sell in us", "Solinas") == "Solinas, Solinas's, sell in use"
    )
    assert respell("Mother Vey and Vey", "Vey", "Mother Vey") == "Mother Vey and Mother Vey"
    assert respell("Bo", "Bo", r"\1") == r"\1"
    assert respell("Bo", "?", "Ada") == "Bo"


def test_priming_takes_the_first_names_that_fit(whisper):
    tokens = whisper._priming(["Solinas", "x y " * 500, *(f"Korrin{number}" for number in range(300))])
    assert PRIMING_TOKENS / 2 < len(tokens) <= PRIMING_TOKENS + 10
    assert whisper._tokenizer.decode(tokens).startswith(" Solinas, Korrin0,")
