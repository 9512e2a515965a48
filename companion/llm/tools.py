"""Commands as tools that an LLM can call."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import BaseModel

from companion.values import Value

Schema = dict[str, Any]


class Tool(Value):
    name: str
    description: str
    parameters: Schema

    def as_function(self) -> Schema:
        return {"type": "function", "function": self.model_dump()}

    def as_text(self) -> str:
        """For a server that is not sent the tools, only a schema for its answer."""
        return f"{self.name}({', '.join(self.parameters['properties'])}): {self.description}"


class Call(Value):
    name: str
    arguments: dict[str, Any] = {}


def tool(name: str, description: str, command: type[BaseModel] | None, arguments: Mapping[str, str]) -> Tool:
    """A tool with some of a command's fields. `arguments` gives their descriptions, which may be empty."""
    schema = command.model_json_schema() if command else {}
    fields = {field: part for field, part in schema.get("properties", {}).items() if field in arguments}
    properties = {field: _flat(part, schema.get("$defs", {})) for field, part in fields.items()}
    for field, part in properties.items():
        if arguments[field]:
            part["description"] = arguments[field]
    required = [field for field in schema.get("required", []) if field in properties]
    return Tool(
        name=name,
        description=description,
        parameters={"type": "object", "properties": properties, "required": required},
    )


def _flat(schema: Schema, definitions: Schema) -> Schema:
    """Only what every server passes on to its model: Ollama drops references, constants and bounds."""
    if "$ref" in schema:
        return _flat(definitions[schema["$ref"].rpartition("/")[2]], definitions)
    if "anyOf" in schema:
        return _flat(next(part for part in schema["anyOf"] if part.get("type") != "null"), definitions)
    flat: Schema = {word: schema[word] for word in ("type", "enum", "required") if word in schema}
    if "items" in schema:
        flat["items"] = _flat(schema["items"], definitions)
    if "properties" in schema:
        flat["properties"] = {field: _flat(part, definitions) for field, part in schema["properties"].items()}
    return flat


def answer_format(tools: Sequence[Tool]) -> Schema:
    """A `response_format` that holds the answer to one call."""
    calls = [
        {
            "type": "object",
            "properties": {"name": {"type": "string", "enum": [each.name]}, "arguments": each.parameters},
            "required": ["name", "arguments"],
        }
        for each in tools
    ]
    schema = {"type": "object", "properties": {"call": {"anyOf": calls}}, "required": ["call"]}
    return {"type": "json_schema", "json_schema": {"name": "call", "schema": schema}}


def given(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Without the arguments that a model filled in only to say that it has nothing to put there."""
    return {
        field: value
        for field, value in arguments.items()
        if value is not None and not (isinstance(value, str) and re.fullmatch(_NOTHING, value.strip()))
    }


_NOTHING = re.compile(r"|null|none|unknown|n/a|\[\]", re.IGNORECASE)
