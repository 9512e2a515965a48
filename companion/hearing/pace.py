"""Which Whisper runs where, and moving to a smaller one when this machine cannot keep up."""

import threading
from collections.abc import Callable

from companion.errors import CompanionError
from companion.hearing.convert import model_folder
from companion.hearing.gpu import gpu_fault, has_gpu
from companion.hearing.settings import HearingSettings
from companion.hearing.whisper import Whisper

BEHIND_S = 3
PATIENCE_S = 10
"""A backlog that clears within this was some other program's doing."""
SIZES = ("tiny", "base", "small")


def _size(model: str) -> int:
    name = model.replace("\\", "/").rstrip("/").rpartition("/")[2].lower()
    return next((size for size, word in enumerate(SIZES) if word in name), len(SIZES))


class Pace:
    def __init__(self, settings: HearingSettings, notify: Callable[[str], None], workers: int = 1) -> None:
        self.model, self.device = settings.model, "cpu"
        self._settings, self._notify, self._workers = settings, notify, workers
        self._smaller = [model for model in settings.smaller_models if _size(model) < _size(settings.model)]
        self._whisper: Whisper | None = None
        self._behind_since: float | None = None
        self._moving = threading.Lock()
        self._told = False

    @property
    def whisper(self) -> Whisper:
        """Loaded on first use."""
        if self._whisper is None:
            self.device = self._choose_device()
            self._whisper = self._load(self.model)
        return self._whisper

    def note(self, delay_s: float, now: float) -> None:
        """Takes how late some speech was transcribed. A smaller model loads on the side, so no speech is dropped."""
        if delay_s <= BEHIND_S:
            self._behind_since = None
        elif self._behind_since is None:
            self._behind_since = now
        elif now - self._behind_since > PATIENCE_S and self._moving.acquire(blocking=False):
            threading.Thread(target=self._move_down, name="smaller model", daemon=True).start()

    def _move_down(self) -> None:
        behind = f"This machine cannot keep up with {self.model}"
        try:
            if self._smaller:
                model = self._smaller.pop(0)
                self._whisper, self.model = self._load(model), model
                self._notify(f"{behind}, so hearing has moved to {model}, which mishears more. No speech was lost.")
            elif not self._told:
                self._told = True
                self._notify(f"{behind}. No speech is lost, but cards will be late. Close other programs.")
        except CompanionError as error:
            self._notify(f"{behind}, and a smaller model would not load. {error}")
        finally:
            self._behind_since = None
            self._moving.release()

    def _choose_device(self) -> str:
        wanted = self._settings.device
        if wanted == "cpu" or (wanted == "auto" and not has_gpu()):
            return "cpu"
        if fault := gpu_fault(model_folder(self.model)):
            self._notify(
                f"The GPU failed its trial ({fault}), so Whisper runs on the CPU. It needs CUDA 12 and cuBLAS."
            )
            return "cpu"
        return "cuda"

    def _load(self, model: str) -> Whisper:
        settings = self._settings
        whisper = Whisper(model_folder(model), settings.language, self.device, settings.threads, self._workers)
        whisper.warm_up()
        return whisper
