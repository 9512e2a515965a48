"""The amounts and tests that steps are made of. They name things; they are not a language."""

from typing import Annotated, Any, ClassVar, Literal, TypeVar

from pydantic import BeforeValidator, Field, StringConstraints, model_validator

from companion.values import Described

Tier = Literal["6-", "7-9", "10+"]
Edge = Literal["advantage", "disadvantage"]
Manner = Literal["open", "closed", "either"]
Key = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_]*$", max_length=60)]
Wording = Annotated[str, StringConstraints(strip_whitespace=True, max_length=5000)]
NumberName = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True)]
"""A stat or a track, in any case, since books print them in capitals."""
Small = Annotated[int, Field(ge=-999, le=999)]

Item = TypeVar("Item")


def _listed(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


Some = Annotated[tuple[Item, ...], BeforeValidator(_listed)]
"""A list, in which a lone item needs no brackets."""


class Part(Described):
    """One part of a sum: a number, or the name of a count, stat or track, or one that the engine counts."""

    SHORT_FORMS: ClassVar = ("integer", "string")

    number: Small = 0
    of: str | None = None
    who: str = "actor"
    per: int = Field(default=1, ge=1)
    """Divides, rounding down."""
    times: Small = 1

    @model_validator(mode="before")
    @classmethod
    def _short(cls, value: Any) -> Any:
        return {"of": value} if isinstance(value, str) else {"number": value} if isinstance(value, int) else value


Amount = Some[Part]


def fixed(number: int) -> tuple[Part, ...]:
    # Built without validation, so that importing this module builds no validator.
    return (Part.model_construct(number=number),)


class Test(Described):
    """Holds when everything in it does. A bare name means `value`; a list means `all`."""

    SHORT_FORMS: ClassVar = ("string", "array")

    value: str | None = None
    """A picked option's key, an answer's name, or anything that an amount can name."""
    least: Small = 1
    most: Small = 999
    """The bounds on `value`."""
    who: str = "actor"
    tag: Some[str] = ()
    """Has any of these tags. A final * stands for any ending."""
    has: str | None = None
    """Holds this move."""
    marked: str | None = None
    """Has this harm box marked."""
    mark: str | None = None
    """Carries a mark that this move gave."""
    pc: bool | None = None
    same_as: str | None = None
    """Is this person."""
    tier: Some[Tier] = ()
    stat: Some[str] = ()
    """The roll adds one of these."""
    move: Some[str] = ()
    """The move being made is one of these."""
    all: tuple[Test, ...] = ()
    any: tuple[Test, ...] = ()
    none: tuple[Test, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _short(cls, value: Any) -> Any:
        return {"value": value} if isinstance(value, str) else {"all": value} if isinstance(value, list) else value
