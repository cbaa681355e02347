"""The manual's pages on the campaign, against the product."""

import re
from pathlib import Path

import dogfight_nb as df
from dogfight_nb.framework.catalogue import experiments_of

DOCS = Path(__file__).parents[3] / "docs"
PAGES = ("games/korea.md", "guides/running-a-club.md", "internals/formats/korea.md")
MANUAL = "\n".join((DOCS / page).read_text("utf-8") for page in PAGES)


def test_the_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (example,) = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    names = {}
    exec(example, names)
    ((expression, shown),) = re.findall(r"^(.+?) +# → (.+)$", example, re.MULTILINE)
    assert repr(eval(expression, names)) == shown
    assert {path.name for path in tmp_path.iterdir()} == {"briefing.html", "roster.csv"}


def test_every_view_key_experiment_and_method_is_listed():
    club = df.Campaign(seed=1)
    club.fly()
    club.set_up()
    view = club.game.rules.view(club.game.state, 0)
    mission, record = view["mission"], view["missions"][0]
    parts = (
        view["aircraft"],
        view["pilots"],
        record["planes"],
        mission["flights"],
        mission["planes"],
    )
    names = [*view, *mission, *record, *(key for part in parts for key in part[0])]
    names += [*experiments_of("korea"), *(name for name in dir(club) if name[0] != "_")]
    assert [name for name in names if not re.search(rf"[`.]{name}[`(]", MANUAL)] == []
