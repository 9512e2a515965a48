"""Checking an answer against its question."""

from collections import Counter

from companion import names
from companion.engine.commands import Answer
from companion.engine.questions import Choice, Prompt
from companion.engine.run import Reply
from companion.errors import CompanionError


def option_named(prompt: Prompt, pick: str) -> Choice:
    """By key, position, label, or words that only one label has."""
    wanted, positions = names.key(pick), {str(at): choice for at, choice in enumerate(prompt.options, 1)}
    for matches in (
        [choice for choice in prompt.options if choice.key == pick],
        [positions[pick]] if pick in positions else [],
        [choice for choice in prompt.options if wanted in (names.key(choice.key), names.key(choice.label))],
        [choice for choice in prompt.options if len(wanted) > 2 and wanted in names.key(choice.label)],
    ):
        if len(matches) == 1:
            return matches[0]
    hint = f" Pick from 1 to {len(prompt.options)}." if prompt.options else ""
    raise CompanionError(f'"{pick}" is not one of the options.{hint}')


def checked(prompt: Prompt, answer: Answer) -> Reply:
    if prompt.kind == "text":
        if answer.picks:
            raise CompanionError(f'"{prompt.text}" wants words, not a pick.')
        return Reply(text=answer.text or ("" if answer.number is None else str(answer.number)))
    if prompt.kind == "number":
        return Reply(number=_number(prompt, answer))
    text, picks = answer.text, [*answer.picks, *([] if answer.number is None else [str(answer.number)])]
    exact = any(names.key(text) == names.key(choice.label) for choice in prompt.options)
    if text and (exact or not prompt.accepts_text):
        text, picks = "", [*picks, text]
    counted = Counter(option_named(prompt, pick).key for pick in picks)
    for choice in (choice for choice in prompt.options if choice.key in counted):
        if not choice.enabled:
            raise CompanionError(f'"{choice.label}" cannot be picked. {choice.why_not}')
        if counted[choice.key] > choice.most:
            raise CompanionError(f'"{choice.label}" can be picked {_times(choice.most)} at most.')
    if not prompt.least <= counted.total() + bool(text) <= prompt.most:
        span = prompt.most if prompt.least == prompt.most else f"from {prompt.least} to {prompt.most}"
        raise CompanionError(f"Pick {span}, not {counted.total() + bool(text)}.")
    return Reply(picks=dict(counted), text=text)


def _times(count: int) -> str:
    return "once" if count == 1 else f"{count} times"


def _number(prompt: Prompt, answer: Answer) -> int:
    allowed = {str(number): number for number in range(prompt.least, prompt.most + 1)}
    given = " ".join((*answer.picks, answer.text)).strip() if answer.number is None else str(answer.number)
    if given and given not in allowed:
        raise CompanionError(f"Give a number from {prompt.least} to {prompt.most}.")
    return allowed.get(given, prompt.number)


def default(prompt: Prompt) -> Reply:
    picks = [choice for choice in prompt.options if choice.picked][: prompt.most]
    return Reply(picks={choice.key: choice.picked for choice in picks}, number=prompt.number, assumed=True)


def forced(prompt: Prompt) -> Reply | None:
    """The only answer there could be, which is not worth asking for."""
    if prompt.kind in ("roll", "text") or prompt.accepts_text:
        return None
    if prompt.most == 0:
        return Reply()
    free = prompt.kind == "choose" and all(choice.enabled and not choice.cost for choice in prompt.options)
    only = free and prompt.least == len(prompt.options) == prompt.most
    return Reply(picks={choice.key: 1 for choice in prompt.options}) if only else None
