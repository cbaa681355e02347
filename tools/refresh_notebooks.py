"""Run notebooks and store their outputs as pictures that open without a kernel.

Usage: python tools/refresh_notebooks.py [NOTEBOOK ...]
"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    # Voilà names its page after the title.
    metadata = METADATA | {key: notebook.metadata[key] for key in {"title"} & {*notebook.metadata}}
    notebook.metadata = nbformat.from_dict(metadata)
    where = {"metadata": {"path": path.parent}}
    NotebookClient(
        notebook,
        coalesce_streams=True,
        record_timing=False,
        store_widget_state=False,
        resources=where,
    ).execute()
    notebook.metadata = nbformat.from_dict(metadata)
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        for output in cell.get("outputs", ()):
            # A stored widget view would open as "model not found".
            output.get("data", {}).pop(WIDGET_VIEW, None)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    shipped = sorted([*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("course/*.ipynb")])
    for notebook_path in map(Path, sys.argv[1:] or shipped):
        refresh(notebook_path)
        print("refreshed", notebook_path.name)
