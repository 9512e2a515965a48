"""Checking a pack's files, and the schema that editors check them with."""

from pathlib import Path
from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from companion.errors import CompanionError
from companion.packs.examples import examples_in
from companion.packs.loader import folders_named, is_bundled, load_folders, pack_folders, rule_files
from companion.packs.pack import Pack


def check_pack(name_or_folder: str | Path) -> list[str]:
    """Each fault as "file: key: what is wrong, and the likely fix". A folder is read on top of the pack of its name."""
    folder = Path(name_or_folder).resolve()
    try:
        if isinstance(name_or_folder, Path) or (folder.is_dir() and rule_files(folder)):
            if not rule_files(folder):
                return [f"{folder} has no .toml files in it."]
            folders = [each for each in folders_named(folder.name) if is_bundled(each) and each.resolve() != folder]
            folders.append(folder)
        else:
            folders = pack_folders(name_or_folder)
        examples_in(load_folders(folders, check=True), folders)
    except CompanionError as error:
        return str(error).splitlines()
    return []


class FileSchema(GenerateJsonSchema):
    """What one file may hold: the short forms too, and no required keys, since it may override only part of a table."""

    def model_schema(self, schema: Any) -> Any:
        found = super().model_schema(schema)
        if not schema["cls"].__module__.endswith("steps"):
            found.pop("required", None)
        short = getattr(schema["cls"], "SHORT_FORMS", ())
        return {"anyOf": [found, *({"type": kind} for kind in short)]} if short else found

    def function_before_schema(self, schema: Any) -> Any:
        found = super().function_before_schema(schema)
        return {"anyOf": [found["items"], found]} if found.get("type") == "array" else found

    def tagged_union_schema(self, schema: Any) -> Any:
        return {"anyOf": super().tagged_union_schema(schema)["oneOf"]}

    def default_schema(self, schema: Any) -> Any:
        return self.generate_inner(schema["schema"])

    def nullable_schema(self, schema: Any) -> Any:
        return self.generate_inner(schema["schema"])

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def json_schema() -> dict[str, Any]:
    schema = Pack.model_json_schema(schema_generator=FileSchema)
    return {"$schema": FileSchema.schema_dialect} | schema
