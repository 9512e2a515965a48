import json
from pathlib import Path

import pytest

from companion.engine import commands as c
from companion.engine.state import State
from tests.engine.table import Table

HALF_DONE = json.loads(Path(__file__).with_name("half_done.json").read_text(encoding="utf-8"))
"""States stored under the first release's rules, each with how that release went on from there."""


@pytest.mark.parametrize("name", HALF_DONE)
def test_a_move_left_half_done_under_earlier_rules_goes_on(name):
    stored = HALF_DONE[name]
    table = Table(rules=stored["state"]["rules"])
    table.state = State.model_validate(stored["state"])
    table.do(c.Answer.model_validate(stored["answer"]))
    assert stored["leads_to"] in f"{table.story} {table.prompt and table.prompt.text}"
