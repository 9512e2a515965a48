"""The verbs that play moves."""

import re

from companion import names
from companion.engine import commands as c
from companion.engine import replies
from companion.engine.mentions import who_is
from companion.engine.prompts import offers, prompt
from companion.engine.state import Character
from companion.engine.verbs import phrases
from companion.engine.verbs.grammar import Misuse, Typed, need, verb
from companion.errors import CompanionError
from companion.packs.moves import Move


def move_and_people(t: Typed, text: str) -> c.StartMove:
    found = phrases.leading(text, lambda name: isinstance(t.pack.find(name), Move))
    name, rest = found or (re.split(r"\s(?:as|on)\s", text)[0], "")
    move, anyway = t.pack.move(need(name)), bool(re.search(r"\banyway$", rest))
    parts = re.split(r"(?i)(?:^|\s)(as|by|on|against)\s", rest.removesuffix("anyway") + " ")
    people = {"as": parts[0].strip()}
    for word, who in zip(parts[1::2], parts[2::2], strict=True):
        people["as" if word.lower() in ("as", "by") else "on"] = phrases.bare(who)
    if len(parts) == 1 and people["as"] and not isinstance(who_is(people["as"], t.state), Character):
        people = {"on": people["as"]}
    return c.StartMove(move=move.name, actor=people.get("as") or None, target=people.get("on") or None, anyway=anyway)


@verb(("move MOVE [as PC] [on TARGET] [anyway]", 'Start a move. "move" can be left out; "anyway" if the PC lacks it'))
def _move(t: Typed) -> c.Command:
    return move_and_people(t, t.rest)


@verb(
    ("roll [DIE DIE [DIE]]", 'Give the dice, or have them rolled. "roll" can be left out before dice'),
    ("roll [STAT] as PC", "A roll with no move"),
)
def _roll(t: Typed) -> c.Command:
    if (dice := phrases.numbers(t.rest)) or not t.rest:
        return c.Roll(dice=dice or ())
    if phrases.leading(t.rest, lambda name: isinstance(t.pack.find(name), Move)):
        return move_and_people(t, t.rest)
    stat, _, actor = f" {t.rest.lstrip('+')}".partition(" as ")
    return c.StartRoll(actor=actor.strip() or None, stat=stat.strip() or None)


@verb(("total N", "Give the result with the stat already added"))
def _total(t: Typed) -> c.Command:
    return c.Roll(total=need(phrases.number(t.rest)))


@verb(("reroll [DIE DIE [DIE] | total N]", "Change the roll just made, and all that followed from it"))
def _reroll(t: Typed) -> c.Command:
    if t.rest.lower().startswith("total"):
        return c.ChangeRoll(total=need(phrases.number(t.rest[len("total") :].strip())))
    return c.ChangeRoll(dice=need(phrases.numbers(t.rest)) if t.rest else ())


@verb(("modify +N [REASON]", 'Add to the roll that is waiting, or to the one just made. "modify" can be left out'))
def modify(t: Typed) -> c.Command:
    amount, _, reason = t.rest.partition(" ")
    return c.Modify(amount=need(phrases.number(amount)), reason=reason)


@verb(("pick [N N... | WORDS, WORDS...]", "Pick options, or none. Before a roll, flip switches"))
def _pick(t: Typed) -> c.Command:
    given = phrases.numbers(t.rest)
    picks = tuple(map(str, given)) if given else tuple(part.strip() for part in t.rest.split(",") if part.strip())
    asked = prompt(t.pack, t.state)
    if asked is None or asked.kind != "roll":
        return c.Answer(picks=picks)
    named = [replies.option_named(asked, pick).key for pick in picks]
    on = [choice.key for choice in asked.options for _ in range(choice.picked)]
    dropped = {choice.key for choice in asked.options if choice.key in named and choice.picked == choice.most}
    return c.Answer(picks=tuple(name for name in (*on, *named) if name not in dropped))


@verb(("answer [WORDS]", "Answer the question, or leave it blank"))
def _answer(t: Typed) -> c.Command:
    return c.Answer(text=t.rest)


@verb(
    ("done", "Close the move: what it did stands, and the rest takes its defaults"),
    ("cancel", "Back out of the move, taking back all that it did"),
    ("resume", "Go back to the move last left hanging"),
)
def _leave(t: Typed) -> c.Command:
    if names.key(t.rest) not in ("", "move"):
        raise Misuse
    return c.FinishMove() if t.verb == "done" else c.CancelMove() if t.verb == "cancel" else c.ResumeMove()


@verb(("use PC [WORDS]", "Spend hold, or make another later use of a move"))
def _use(t: Typed) -> c.Command:
    name, rest = t.person()
    open_now = offers(t.pack, t.state, need(name))
    found = [each for each in open_now if set(names.words(rest)) <= {*names.words(each.label), each.command.use}]
    if len(found) != 1:
        listing = "".join(f"\n  {each.label}" for each in found or open_now)
        raise CompanionError(f"Add words from one of these:{listing}" if listing else f"{name} has nothing to use.")
    return found[0].command


@verb(("react [REACTION | advance HOURGLASS]", "Make the Reaction that is due"))
def _react(t: Typed) -> c.Command:
    word, _, hourglass = t.rest.partition(" ")
    return c.React(hourglass=need(hourglass)) if word.lower() == "advance" else c.React(reaction=t.rest)
