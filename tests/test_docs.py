"""What the documents and stored notebooks promise."""

import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from dogfight_nb.framework.registry import BUILT_IN

ROOT = Path(__file__).parent.parent
NOTEBOOKS = sorted((ROOT / "notebooks").rglob("*.ipynb"))
NOTEBOOKS = [path for path in NOTEBOOKS if ".ipynb_checkpoints" not in path.parts]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def test_games_import_no_widget_library():
    code = (
        f"import sys, dogfight_nb as df; [df.new_game(name)._repr_html_() for name in {BUILT_IN}];"
        "print({'anywidget', 'ipywidgets', 'traitlets', 'IPython'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if "The examples here are run as tests" in page.read_text("utf-8")]
    + [ROOT / "README.md"],
    ids=lambda path: path.name,
)
def test_the_examples_run(page, own_registry, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    assert examples
    names = {}
    for example in examples:
        exec(example, names)
        for expression, shown in re.findall(r"^(.+?) +# → (.+)$", example, re.MULTILINE):
            assert repr(eval(expression, names)) == shown


@pytest.mark.parametrize("path", PAGES + NOTEBOOKS, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    text = path.read_text("utf-8")
    if path.suffix == ".ipynb":
        text = " ".join(
            c.source for c in nbformat.reads(text, 4).cells if c.cell_type == "markdown"
        )
    text = re.sub(r"```.*?```", "", text, flags=re.DOTALL)
    for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", text):
        assert (path.parent / target).exists(), target


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name)
def test_a_stored_notebook_shows_pictures_and_gives_nbval_something_to_compare(path):
    notebook = nbformat.read(path, 4)
    assert "widgets" not in notebook.metadata
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert all(cell.execution_count and "NBVAL" not in cell.source for cell in code)
    outputs = [output for cell in code for output in cell.outputs]
    assert all(each.output_type != "error" and each.get("name") != "stderr" for each in outputs)
    shown = [each.get("data", {}) for each in outputs]
    assert not any("widget-view" in kind for data in shown for kind in data)
    assert any("<img" in data.get("text/html", "") for data in shown)
