"""What the rules are asking for now, and what they would let a PC do."""

from companion.engine import options, playing
from companion.engine.commands import StartMove
from companion.engine.options import Offered
from companion.engine.questions import Offer, Prompt
from companion.engine.run import Run
from companion.engine.state import Procedure, State
from companion.engine.writer import Writer
from companion.packs.pack import Pack

__all__ = ["Offer", "Prompt", "offers", "prompt"]


def prompt(pack: Pack, state: State) -> Prompt | None:
    """The question of the move under way."""
    if state.under_way is None:
        return None
    w = Writer(pack, state)
    asked = playing.waiting(w)[1]
    secret = asked.secret or w.names_a_secret(asked.text, asked.actor, asked.target)
    return asked.but(story=state.under_way.story, secret=secret)


def offers(pack: Pack, state: State, name: str) -> list[Offer]:
    """The later uses of moves that are open to a PC now: spending hold, finishing a task, ending an effect."""
    w = Writer(pack, state)
    pc, found = w.pc(name), []
    for move in (move for move in pack.moves if move.uses):
        run = Run(w, Procedure(id=0, move=move.name, actor=pc.name))
        run.open_scope(move.name, {}, pc.name, None)
        for key, use in move.uses.items():
            offered = Offered(key, use, move.name, f"uses.{key}", pc.name)
            if options.open_to(run, move, offered) and (choice := options.as_choice(run, offered, 0)).enabled:
                command = StartMove(move=move.name, actor=pc.name, use=key)
                found.append(Offer(label=f"{move.name}: {choice.label}", cost=choice.cost, command=command))
    return found
