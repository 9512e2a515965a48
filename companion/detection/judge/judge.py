"""Asking an LLM about one line."""

import json
import time
from collections.abc import Sequence

from companion.detection.judge.calls import command_of, load_tools, says_no_move
from companion.detection.judge.opinion import Opinion
from companion.detection.judge.question import question
from companion.detection.proposals import Proposal
from companion.engine.commands import StartMove
from companion.engine.state import State
from companion.errors import CompanionError
from companion.llm import prompts
from companion.llm.client import Llm
from companion.llm.errors import LlmError
from companion.llm.tools import Call
from companion.packs.moves import Move
from companion.packs.pack import Pack
from companion.talk import Line

REQUEST_TOKENS = 1500
TEMPLATE_TOKENS = 60
"""What a server's chat template adds around the messages and tools."""
LEAST_QUESTION_TOKENS = 500
"""Left for the talk even when the user's own instructions are long."""
ALTERNATIVES = 3


class Judge:
    def __init__(self, pack: Pack, llm: Llm) -> None:
        self._pack, self._llm = pack, llm
        self._instructions, self._tools = prompts.load("judge"), load_tools()
        static = self._instructions + json.dumps([each.as_function() for each in self._tools])
        self._tokens = max(REQUEST_TOKENS - TEMPLATE_TOKENS - prompts.most_tokens(static), LEAST_QUESTION_TOKENS)

    def ask(
        self, lines: Sequence[Line], state: State, shortlist: Sequence[str], timeout_seconds: float | None = None
    ) -> Opinion:
        """On the last of the lines. With no shortlist, every move of the party is offered. Raises LlmError."""
        started, line = time.monotonic(), lines[-1]
        moves = [self._pack.move(name) for name in shortlist] or self._held(state)
        text = question(lines, state, moves, self._tokens)
        reply = self._llm.call(self._instructions, text, self._tools, timeout_seconds)
        no_move = any(says_no_move(call) for call in reply.calls)
        proposals, faults = self._proposals([call for call in reply.calls if not says_no_move(call)], line, state)
        cards = [self._dressed(each, state, shortlist) for each in proposals if isinstance(each.command, StartMove)]
        if no_move and cards:
            raise LlmError("babbling", "The model both proposed a move and said that there was none.")
        if not (no_move or proposals):
            raise LlmError("babbling", f"The model's call made no sense. {faults[0][:200]}")
        return Opinion(
            line=line.id,
            move=cards[0] if cards else None,
            no_move=no_move,
            bookkeeping=tuple(each for each in proposals if not isinstance(each.command, StartMove)),
            seconds=time.monotonic() - started,
            tokens=reply.prompt_tokens + reply.answer_tokens,
            served_by=reply.served_by,
        )

    def _held(self, state: State) -> list[Move]:
        held = tuple(name for pc in state.characters.values() for name in pc.moves)
        return [move for move in self._pack.moves_of(held) if move.spoken]

    def _proposals(self, calls: Sequence[Call], line: Line, state: State) -> tuple[list[Proposal], list[str]]:
        commands, faults = [], []
        for call in calls:
            try:
                commands.append(command_of(call, line, self._pack, state))
            except CompanionError as error:
                faults.append(str(error))
        return [Proposal(line=line.id, command=each, source="llm") for each in dict.fromkeys(commands)], faults

    def _dressed(self, card: Proposal, state: State, shortlist: Sequence[str]) -> Proposal:
        """With the alternatives and riders that the matcher's cards have."""
        assert isinstance(card.command, StartMove)
        move, actor = card.command.move, card.command.actor
        held = tuple(name for pc in state.characters.values() if actor in (None, pc.name) for name in pc.moves)
        riders = [each.name for each in self._pack.moves_of(held) if move in each.rides_on]
        others = [name for name in shortlist if name != move]
        return card.but(alternatives=tuple(others[:ALTERNATIVES]), riders=tuple(riders))
