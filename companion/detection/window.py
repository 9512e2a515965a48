"""What the network reads: a line, then the talk before it. Training and the matcher share this."""

from collections.abc import Sequence

from tokenizers import Tokenizer

LINE_TOKENS = 72
CONTEXT_TOKENS = 20
CONTEXT_LINES = 2
MAX_CHARACTERS = 4000
PLAIN_PUNCTUATION = str.maketrans({"’": "'", "‘": "'", "“": None, "”": None, '"': None, "…": "...", "—": "--"})


def window(tokenizer: Tokenizer, text: str, before: Sequence[str]) -> tuple[list[int], list[int]]:
    """Token ids, and for each a 0 if it belongs to the line or a 1 if it is context."""
    start, end = tokenizer.encode("").ids
    line = [start, *_ends(_tokens(tokenizer, text), LINE_TOKENS), end]
    context = [token for each in before[-CONTEXT_LINES:] for token in (*_tokens(tokenizer, each), end)]
    context = context[len(context) - min(len(context), CONTEXT_TOKENS) :]
    return line + context, [0] * len(line) + [1] * len(context)


def _tokens(tokenizer: Tokenizer, text: str) -> list[int]:
    # A transcriber marks speech with quotes and a recogniser does not, so the network is never shown any.
    if len(text) > MAX_CHARACTERS:
        text = f"{text[: MAX_CHARACTERS // 2]} {text[-MAX_CHARACTERS // 2 :]}"
    ids: list[int] = tokenizer.encode(text.translate(PLAIN_PUNCTUATION), add_special_tokens=False).ids
    return ids


def _ends(tokens: list[int], most: int) -> list[int]:
    """A long turn opens with its subject and closes with its point, so its middle is what goes."""
    return tokens if len(tokens) <= most else tokens[: most // 2] + tokens[-most // 2 :]
