"""The configuration file. Every key has a default, so there need not be one."""

from pathlib import Path
from typing import Any

from pydantic import Field

from companion import paths
from companion.detection.settings import DetectionSettings
from companion.files import read_toml, read_toml_text, validate
from companion.hearing.settings import HearingSettings
from companion.llm.settings import LlmSettings
from companion.values import Value


class Config(Value):
    hearing: HearingSettings = Field(default_factory=HearingSettings)
    detection: DetectionSettings = Field(default_factory=DetectionSettings)
    llm: LlmSettings = Field(default_factory=LlmSettings)


def default_path() -> Path:
    return paths.home() / "config.toml"


def load_config(path: Path | None) -> Config:
    """The named file, which must exist, or else the data folder's, which need not."""
    if path is None and not default_path().exists():
        return Config()
    path = path or default_path()
    return validate(Config, read_toml(path), path)


def with_changes(config: Config, section: str, changes: dict[str, Any]) -> Config:
    """None returns a key to its default."""
    keys = config.model_dump(exclude_unset=True)
    keys[section] = {name: value for name, value in (keys.get(section, {}) | changes).items() if value is not None}
    return validate(Config, keys, "Settings")


def save_changes(path: Path | None, section: str, changes: dict[str, Any]) -> None:
    """Write them into the file, keeping its comments."""
    import tomlkit

    path = path or default_path()
    document = tomlkit.parse(read_toml_text(path) if path.exists() else "")
    keys = document.setdefault(section, tomlkit.table())
    for name, value in changes.items():
        if value is None:
            keys.pop(name, None)
        else:
            keys[name] = value
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".draft")
    draft.write_text(document.as_string(), encoding="utf-8")
    draft.replace(path)
