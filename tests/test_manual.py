import re
import tomllib
from pathlib import Path

import pytest

from companion.cli.main import main
from companion.config import Config, load_config
from companion.engine.typed import GRAMMAR

ROOT = Path(__file__).parent.parent
COMMANDS = (ROOT / "docs/commands.md").read_text(encoding="utf-8")


def test_the_example_configuration_has_every_key_at_its_default():
    example = ROOT / "config.example.toml"
    assert load_config(example).model_dump() == Config().model_dump()
    written = tomllib.loads(example.read_text(encoding="utf-8"))
    assert {name: set(keys) for name, keys in written.items()} == {n: set(k) for n, k in Config().model_dump().items()}


@pytest.mark.parametrize("name", main.commands)
def test_every_command_and_option_is_documented(name):
    rows = " ".join(row for row in COMMANDS.splitlines() if re.match(rf"\| `{name}[ `]", row))
    command = main.commands[name]
    options = [option for parameter in command.params for option in parameter.opts if option.startswith("--")]
    assert [word for word in [name, *options, *getattr(command, "commands", [])] if word not in rows] == []


def test_every_typed_command_is_documented():
    rows = [f"| `{each.usage.replace('|', '\\|')}` | {each.meaning}" for each in GRAMMAR]
    assert [row for row in rows if row not in COMMANDS] == []


def test_links_between_pages_lead_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]:
        targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
        assert [target for target in targets if not (page.parent / target).exists()] == [], page
