import re
from pathlib import Path

import pytest

from foia.locations import asset_dir
from intake.casework.cases.models import State
from intake.casework.cases.moves import MOVES, Move

ROOT = Path(__file__).parents[4]


def test_every_move_has_a_row_and_every_template_names_a_real_move():
    named = {
        name
        for page in Path(asset_dir("templates")).rglob("*.html")
        for name in re.findall(r'\|can:"(\w+)"', page.read_text())
    }
    assert set() < named <= set(MOVES) == set(Move)


def test_the_architecture_draws_every_move_that_changes_the_state():
    page = (ROOT / "docs/architecture.md").read_text()
    assert [move for move, rule in MOVES.items() if rule.ends and not re.search(rf"\b{move}\b", page)] == []


@pytest.mark.parametrize("state", sorted(set(State) - {State.READING}))
def test_no_state_is_a_dead_end(state):
    assert any(state in rule.starts and set(rule.ends) - {state} for rule in MOVES.values())


def test_nothing_else_writes_the_state():
    writes = re.compile(r"case\.update\([^)]*\bstate=|case\.state = ")
    assert [path.name for path in (ROOT / "intake").rglob("*.py") if writes.search(path.read_text())] == [
        "moves.py"
    ]
