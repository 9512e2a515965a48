"""What was said at the table."""

from pydantic import Field

from companion.values import Value


class Utterance(Value):
    """One stretch of speech, one row of a transcript or one typed line, before it is stored."""

    text: str
    speaker: str | None = None
    """A player's or PC's name, or the game master's title. None when unknown."""
    start: float | None = None
    """Seconds from the start of the audio."""
    end: float | None = None
    new_voice: bool = Field(False, exclude=True)
    """It sounds unlike the line before, whoever is speaking. Only detection needs this, so it is not stored."""


class Line(Utterance):
    """An utterance in a campaign's record."""

    id: int
    """Rises through the campaign and is never reused."""
    session: int = 1
    at: float = 0
    """When it was stored, in seconds since 1970."""
    secret: bool = False
    """Kept from the players, as when the World dictates a note."""
