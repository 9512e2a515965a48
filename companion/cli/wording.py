"""A move's question, for a terminal."""

from companion.engine.questions import Prompt

HOW_TO_ANSWER = {
    "roll": '"roll 4 5", "total 9", or "roll" to have it rolled',
    "choose": '"pick 1"',
    "text": '"answer ..."',
    "number": '"answer 2"',
}


def asking(question: Prompt) -> str:
    rows = [f"{question.asked}: {question.text}" if question.asked else question.text]
    for number, option in enumerate(question.options, 1):
        if not option.minor:
            remark = option.cost if option.enabled else option.why_not
            rows.append(f"  {number}. {option.label}" + (f" ({remark})" if remark else ""))
    return "\n".join([*rows, f"Next: {HOW_TO_ANSWER[question.kind]}."])
