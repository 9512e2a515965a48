import numpy as np
import pytest

from companion.models.kept import kept


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr("companion.paths.cache", lambda: tmp_path / "cache")
    return tmp_path / "cache"


@pytest.fixture
def model(tmp_path, cache):
    (tmp_path / "model.bin").write_bytes(b"weights")
    return tmp_path / "model.bin"


def filled(value):
    return lambda: np.full(1000, value, np.float32)


def test_an_array_is_computed_once_for_each_model_and_recipe(model):
    assert kept(model, "a", filled(1))[0] == 1
    assert kept(model, "a", filled(2))[0] == 1
    assert kept(model, "b", filled(3))[0] == 3
    model.write_bytes(b"other weights")
    assert kept(model, "a", filled(4))[0] == 4


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:2000], lambda data: data[:2000] + b"\xff" + data[2001:]]
)
def test_a_damaged_copy_is_made_again(model, cache, damage):
    kept(model, "a", filled(1))
    (file,) = cache.glob("*/*")
    file.write_bytes(damage(file.read_bytes()))
    assert (kept(model, "a", filled(2)) == 2).all()
    assert (kept(model, "a", filled(3)) == 2).all()


def test_a_cache_that_cannot_be_written_costs_only_time(model, cache):
    cache.write_text("a file, not a folder")
    assert kept(model, "a", filled(1))[0] == 1
