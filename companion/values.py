"""The base of every value that is passed around or stored."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict


class Value(BaseModel):
    """Immutable, and strict about unknown keys. Validators are built on first use, which keeps start-up short."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, populate_by_name=True)

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed. The changes are not validated."""
        return self.model_copy(update=changes)


class Described(Value):
    """Its fields' docstrings go into its JSON Schema. Reading them from the source costs time at every start."""

    model_config = ConfigDict(use_attribute_docstrings=True)
