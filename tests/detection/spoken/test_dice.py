from hypothesis import given, settings
from hypothesis import strategies as st

from companion.detection.spoken.dice import read_dice
from companion.detection.spoken.speech import NUMBERS, plain

examples = settings(derandomize=True, deadline=None, max_examples=200)
faces = st.integers(1, 6)
spellings = st.sampled_from([str, NUMBERS.split().__getitem__])
openings = st.sampled_from(["", "Oh, ", "Um, ", "Come on... ", "I rolled ", "That's ", "Right. ", "Plus one, "])
endings = st.sampled_from(["", ".", "!", ", ugh.", " again.", ". Typical."])
cases = st.sampled_from([str, str.lower, str.upper])


def read(text):
    return read_dice(plain(text), ("daring",))


@examples
@given(st.lists(faces, min_size=2, max_size=3), spellings, openings, endings, cases, st.sampled_from(["", "a "]))
def test_faces_come_back_as_they_were_said(dice, spelt, opening, ending, cased, article):
    *first, last = [article + spelt(face) for face in dice]
    assert read(cased(f"{opening}{', '.join(first)} and {last}{ending}")).dice == tuple(dice)


@examples
@given(
    faces, faces, st.integers(1, 3), spellings, st.sampled_from([", plus {}, {}", ", and {} is {}", " and {}, so {}"])
)
def test_the_stat_is_never_taken_for_a_die(first, second, stat, spelt, adding):
    said = f"{spelt(first)} and {spelt(second)}{adding.format(spelt(stat), spelt(first + second + stat))}."
    assert read(said).dice == (first, second)


@examples
@given(st.integers(7, 12), st.integers(-3, 3).filter(bool), spellings)
def test_a_sum_is_worked_out(rolled, stat, spelt):
    heard = read(f"{spelt(rolled)} {'plus' if stat > 0 else 'minus'} {spelt(abs(stat))}.")
    assert (heard.total, heard.unsure) == (rolled + stat, False)


@examples
@given(faces, faces, spellings, openings, st.sampled_from(["guards", "feet", "silver", "of them"]))
def test_counted_things_are_no_dice(first, second, spelt, opening, things):
    assert read(f"{opening}{spelt(first)} {things} and {spelt(second)} horses.") is None


WORDS = "one two six 4 9 12 45 0 999 ٣ ² and a double plus minus total daring that's rolled for to no , . - + on the"


@examples
@given(st.text() | st.lists(st.sampled_from(WORDS.split())).map(" ".join))
def test_whatever_is_said_gives_possible_dice_or_nothing(text):
    if heard := read(text):
        assert (len(heard.dice) in (2, 3) and set(heard.dice) <= set(range(1, 7))) != (heard.total in range(17))
