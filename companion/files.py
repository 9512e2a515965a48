"""Reading the files that users write."""

import io
import re
from pathlib import Path
from typing import Any

import tomli  # Python's tomllib, compiled: every command reads a pack, and this is three times as fast.
from pydantic import BaseModel, ValidationError

from companion.errors import CompanionError
from companion.names import suggestion

MEGABYTE = 1_000_000
MAX_TOML_BYTES = 2 * MEGABYTE
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]


def read_text(path: Path, max_bytes: int, encoding: str | None = None) -> str:
    """A text file as Windows, a Mac or Linux saves it. Giving the encoding spares the 60 ms of loading the detector."""
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise CompanionError(f"Cannot read {path}: {error.strerror}.") from error
    if len(data) > max_bytes:
        raise CompanionError(f"{path} is larger than the limit of {max_bytes // MEGABYTE} MB.")
    if encoding is None:
        import chardet

        found = chardet.detect(data, max_bytes=max_bytes, include_encodings=ENCODINGS, compat_names=False)
        encoding = found["encoding"] or "utf-8"
    try:
        return io.TextIOWrapper(io.BytesIO(data), encoding).read()
    except UnicodeError as error:
        raise CompanionError(f"{path} is not a text file that can be read. Save it as UTF-8.") from error


def read_toml_text(path: Path, encoding: str | None = None) -> str:
    """Text copied from a web page has no-break spaces, which TOML does not take for spaces."""
    return read_text(path, MAX_TOML_BYTES, encoding).replace("\N{NO-BREAK SPACE}", " ")


def read_toml(path: Path, encoding: str | None = None) -> dict[str, Any]:
    text = read_toml_text(path, encoding)
    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        advice = ' Put values in straight quotes ("), not curly ones.' if re.search(r"[=\[] *[“‘]", text) else ""
        advice += " Delete the lines of ``` around it." if text.lstrip().startswith("```") else ""
        advice += " Put a Windows path in single quotes (')." if re.search(r'"[A-Za-z]:\\[^\\]', text) else ""
        raise CompanionError(f"{path} is not valid TOML: {error}.{advice}") from error
    except RecursionError as error:
        raise CompanionError(f"{path} is nested too deeply.") from error


def validate[Model: BaseModel](model: type[Model], data: object, source: object) -> Model:
    """`data` as a model, or an error naming the source, each faulty key and its likely fix."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise CompanionError("\n".join(f"{source}: {fault}" for fault in faults(model, error))) from error


def faults(model: type[BaseModel], error: ValidationError) -> list[str]:
    found = []
    for fault in error.errors()[:10]:
        message = as_sentence(fault["msg"])
        if fault["type"] == "extra_forbidden":
            message = "Unknown key." + key_advice(model, str(fault["loc"][-1]))
        elif fault["type"] == "model_type":
            message = "This should be a table of keys, not a single value or a list."
        found.append(at_key(fault["loc"], message))
    return found


def as_sentence(message: str) -> str:
    """One of pydantic's messages, as the user is shown it."""
    return message.removeprefix("Value error, ").rstrip(".") + "."


def at_key(place: tuple[str | int, ...], message: str) -> str:
    """The message, after its key as TOML spells it. Items of a list count from 1."""
    parts = (f"[{p + 1}]" if isinstance(p, int) else f".{p}" if p.isidentifier() else f'."{p}"' for p in place)
    return f"{''.join(parts).lstrip('.')}: {message}" if place else message


def key_advice(model: type[BaseModel], name: str) -> str:
    """A key that is spelt right is in the wrong place."""
    if name not in (known := known_keys(model)):
        return suggestion(name, known)
    for table, field in model.model_fields.items():
        if name in getattr(field.annotation, "model_fields", ()):
            return f" It belongs under [{table}]."
    if name in model.model_fields:
        return " It belongs at the top of the file, above every [heading]."
    return " It belongs under another heading."


def known_keys(model: type[BaseModel]) -> set[str]:
    schema = model.model_json_schema()
    return {name for part in [schema, *schema.get("$defs", {}).values()] for name in part.get("properties", {})}
