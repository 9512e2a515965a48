"""Where things are kept."""

import os
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).parent


def home() -> Path:
    """The data folder: campaigns, configuration, and the user's own rules and prompts."""
    return Path(os.environ.get("COMPANION_HOME") or platformdirs.user_data_dir("world-companion", False)).expanduser()


def cache() -> Path:
    """What can be made again, such as converted models. Shared by every data folder."""
    return platformdirs.user_cache_path("world-companion", False)


def bundled(folder: str) -> Path:
    """A folder of data that ships with the product: inside the package in a wheel, beside it in a checkout."""
    in_wheel = PACKAGE / "bundled"
    return (in_wheel if in_wheel.is_dir() else PACKAGE.parent) / folder
