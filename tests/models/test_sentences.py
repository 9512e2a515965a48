import numpy as np
import pytest

from companion.models.sentences import DIMENSIONS, SentenceEncoder


@pytest.fixture(scope="module")
def encoder():
    return SentenceEncoder()


def test_sentences_alike_in_meaning_are_nearest(encoder):
    debt, owing, rain = encoder.embed(["Hask is in debt", "The smuggler owes money", "It rained all night"])
    assert debt @ owing > debt @ rain


def test_vectors_have_unit_length_even_for_empty_and_long_texts(encoder):
    assert np.allclose(np.linalg.norm(encoder.embed(["", "word " * 5000]), axis=1), 1, atol=1e-5)


def test_a_vector_does_not_depend_on_the_rest_of_the_batch(encoder):
    assert np.array_equal(encoder.embed(["a bell"])[0], encoder.embed(["a bell", "something much longer"])[0])


def test_no_texts_give_no_rows(encoder):
    assert encoder.embed([]).shape == (0, DIMENSIONS)
