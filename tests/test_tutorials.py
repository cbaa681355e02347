"""Each game's tutorial shows every rule of its rulebook on a board, as Learn does."""

import re
from pathlib import Path

import nbformat
import pytest

from dogfight_nb.framework.registry import BUILT_IN, spec_named

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"
SETTINGS = {"K16", "K17", "K18"}  # Nothing happens on a board, so prose is enough.


def cells(game, kind):
    parts = [nbformat.read(path, 4) for path in sorted(NOTEBOOKS.glob(f"{game}*.ipynb"))]
    return "\n".join(cell.source for part in parts for cell in part.cells if cell.cell_type == kind)


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_tutorial_leaves_no_rule_out(game):
    spec = spec_named(game)
    in_notebooks = re.findall(r'df\.Challenge\("([\w.]+)"\)', cells(game, "code"))
    assert sorted(in_notebooks) == sorted(each.name for each in spec.challenges)
    numbers = {each.number for each in spec.rulebook.paragraphs}
    assert {rule for each in spec.challenges for rule in each.rules} | (
        numbers & SETTINGS
    ) == numbers
    assert all(number in cells(game, "markdown") for number in numbers & SETTINGS)


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_tutorial_gives_no_answer_away_and_leaves_bot_loops_to_their_own_notebook(game):
    assert not re.search(r"\.attempt\(|df\.bot\(|while not", cells(game, "code"))
