"""What nbval cannot see in the course: its shape, its links, and that its exercises mark truly."""

import re
from pathlib import Path

import nbformat
import pytest

import dogfight_nb as df
from dogfight_nb.framework.registry import spec_named

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
COURSE = sorted((NOTEBOOKS / "course").glob("*.ipynb"))
LARGEST = 160_000  # bytes: the words, and about eight stored pictures


def sources(path, kind):
    return [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == kind]


def as_typed(answer, figures):
    return answer if isinstance(answer, str) else f"{float(answer):.{figures}g}"


def links(path):
    targets = re.findall(r"\]\(([^)#:]+\.ipynb)[)#]", "\n".join(sources(path, "markdown")))
    return {(path.parent / target).resolve() for target in targets}


def test_the_start_notebook_reaches_every_other_and_no_link_is_broken():
    assert len(COURSE) == 8
    nearby = links(NOTEBOOKS / "start.ipynb")
    reached = nearby.union(*(links(each) for each in nearby))
    assert {each.resolve() for each in COURSE} <= nearby and all(map(Path.exists, reached))
    assert {each.name for each in NOTEBOOKS.glob("*.ipynb") if each.resolve() not in reached} <= {
        "play.ipynb"
    }


@pytest.mark.parametrize("lesson", COURSE, ids=lambda path: path.stem)
def test_a_lesson_is_small_types_no_result_and_uses_only_public_names(lesson):
    assert lesson.stat().st_size < LARGEST
    prose = re.sub(r"\$[^$]+\$|`[^`]+`", "", "\n".join(sources(lesson, "markdown")))
    assert not re.findall(r"\d[./]\d|\d ?%", prose)
    code = "\n".join(sources(lesson, "code"))
    assert code.endswith("df.HandIn()")
    assert set(re.findall(r"\bdf\.(\w+)", code)) <= set(df.__all__) and "._" not in code
    imported = set(re.findall(r"^(?:from|import) ([\w.]+)", code, re.MULTILINE))
    assert imported <= {"dogfight_nb", "fractions", "itertools", "math", "statistics"}


@pytest.mark.slow
@pytest.mark.parametrize("lesson", COURSE, ids=lambda path: path.stem)
def test_each_exercise_takes_a_rounded_answer_and_names_each_mistake(lesson, monkeypatch):
    asked, real = [], df.Question

    def question(*words, wrong, **more):
        asked.append(made := real(*words, wrong=wrong, **more))
        assert len(made.wrong) == len(wrong) > 0, "A usual mistake gives the right answer"

    for game in df.game_names():  # Their own lessons must be loaded with the real Question.
        spec_named(game).lesson  # noqa: B018
    monkeypatch.setattr(df, "Question", question)
    exec("\n".join(sources(lesson, "code")), {})
    assert len(asked) >= 5
    for made in asked:
        assert made.check(as_typed(made.answer, figures=3)).right, made
        for mistake, reply in made.wrong.items():
            assert made.check(as_typed(mistake, figures=4)).why == reply, made
