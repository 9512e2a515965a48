"""The words sent to an LLM: the user's own copy of a file in prompts/, or else the bundled one."""

from pathlib import Path
from string import Template

from companion import paths
from companion.files import MEGABYTE, read_text

BYTES_PER_TOKEN = 3


def path(filename: str) -> Path:
    own = paths.home() / "prompts" / filename
    return own if own.is_file() else paths.bundled("prompts") / filename


def load(name: str, /, **values: str) -> str:
    """prompts/NAME.md with each $placeholder filled in. The values are never read as templates themselves."""
    return Template(read_text(path(f"{name}.md"), MEGABYTE)).safe_substitute(values).strip()


def as_data(text: str) -> str:
    """Users' text on one line, unable to pass for a heading of ours or for a chat template's own markers."""
    return " ".join(text.replace("<", "‹").replace(">", "›").split())


def most_tokens(text: str) -> int:
    """A cautious count, since every model has a tokenizer of its own. English takes about a quarter fewer."""
    return -(-len(text.encode(errors="replace")) // BYTES_PER_TOKEN)
