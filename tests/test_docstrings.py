"""The examples in the docstrings run, and give what they show."""

import doctest
from importlib import import_module
from pathlib import Path

import pytest

import dogfight_nb as df

PACKAGE = Path(df.__file__).parent
MODULES_WITH_EXAMPLES = [
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(PACKAGE.rglob("*.py"))
    if ">>> " in path.read_text("utf-8")
]


@pytest.mark.parametrize("name", MODULES_WITH_EXAMPLES)
def test_the_examples_run(name, own_registry, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testmod(
        import_module(name), globs={"df": df, "kit": df.kit}, optionflags=doctest.ELLIPSIS
    )
    assert attempted and not failed
