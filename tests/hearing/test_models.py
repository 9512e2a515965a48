"""Getting a model, and choosing which runs where."""

import queue
import shutil

import huggingface_hub
import pytest

from companion.errors import CompanionError
from companion.hearing import convert, pace
from companion.hearing.convert import model_folder
from companion.hearing.ears import Ears
from companion.hearing.pace import Pace
from companion.hearing.settings import HearingSettings
from companion.hearing.whisper import Whisper
from tests.speech import speak

TINY = "openai/whisper-tiny"


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(convert.paths, "cache", lambda: tmp_path / "cache")
    return tmp_path / "cache"


def test_a_conversion_cut_short_is_done_again_and_then_needs_no_network(cache, settings, tmp_path, monkeypatch):
    def killed(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(convert, "_fill", killed)
        model_folder(TINY)
    folder = model_folder(TINY)
    assert [each for each in folder.parent.iterdir() if each.is_dir()] == [folder]

    monkeypatch.setattr(convert, "fetch", None)
    for model in (TINY, str(folder)):
        (line,) = Ears(settings.but(model=model), list, print).transcribe(speak("Open the door.", tmp_path / "a.wav"))
        assert line.text.lower().startswith("open the door")


def test_damaged_weights_are_removed_so_that_the_next_try_downloads_them(cache, tmp_path, monkeypatch):
    damaged, fetch = tmp_path / "model.safetensors", convert.fetch
    damaged.write_bytes(b"half a download")
    monkeypatch.setattr(convert, "fetch", lambda repo, name: damaged if name == damaged.name else fetch(repo, name))
    with pytest.raises(CompanionError, match="damaged"):
        model_folder(TINY)
    assert not damaged.exists()


def test_a_faster_whisper_name_is_downloaded_once(tmp_path, monkeypatch):
    converted, asked = model_folder(TINY), []

    def download(repo, name, **_):
        asked.append(repo)
        return shutil.copy(converted / name, tmp_path)

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    monkeypatch.setattr(
        huggingface_hub,
        "try_to_load_from_cache",
        lambda _, name: str(tmp_path / name) * (tmp_path / name).exists() or None,
    )
    Whisper(model_folder("tiny"), "en", threads=1)
    assert set(asked) == {"Systran/faster-whisper-tiny"}
    asked.clear()
    assert (model_folder("tiny"), asked) == (tmp_path, [])


@pytest.mark.parametrize(
    ("change", "complaint"),
    [({"model": "smal"}, "neither a folder"), ({"model": "."}, "would not load"), ({"language": "xx"}, "language")],
)
def test_wrong_settings_name_the_fix(settings, change, complaint):
    with pytest.raises(CompanionError, match=complaint):
        Ears(settings.but(**change), list, print).load()


def test_a_gpu_that_fails_its_trial_is_left_for_the_cpu(settings, notices, monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "-1")
    monkeypatch.setattr(pace, "has_gpu", lambda: True)
    ears = Ears(settings.but(model=TINY, device="auto"), list, notices.append)
    ears.load()
    assert ears.status.device == "cpu"
    assert "failed its trial (CUDA" in notices[0] or "not compiled with CUDA" in notices[0]


def test_a_machine_that_stays_behind_moves_down_and_says_so(settings):
    notices = queue.Queue()
    keeper = Pace(settings.but(smaller_models=("openai/whisper-base", TINY)), notices.put)
    for now, delay_s in [(0, 5), (5, 9), (9, 1), (12, 4), (20, 4)]:
        keeper.note(delay_s, now)
    assert keeper.model == settings.model
    keeper.note(6, 23)
    assert f"moved to {TINY}" in notices.get(timeout=120)
    assert keeper.model == TINY


def test_with_no_smaller_model_to_be_had_the_first_is_kept(settings):
    notices = queue.Queue()
    keeper = Pace(settings.but(smaller_models=("./gone-tiny",)), notices.put)
    keeper.note(5, 0)
    keeper.note(5, 11)
    assert "would not load" in notices.get(timeout=120)
    assert keeper.model == settings.model


def test_english_by_another_name_does_not_pass_for_another_language():
    assert {HearingSettings(language=each).language for each in ("EN", "en-GB", "en_US", "eng")} == {"en"}
    with pytest.raises(ValueError, match="code of the language"):
        HearingSettings(language="English")
