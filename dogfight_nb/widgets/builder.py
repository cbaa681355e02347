"""The widget in which a teacher builds a question without writing Python."""

from os import PathLike
from pathlib import Path

from dogfight_nb.builder.experiment import built_experiment, source_of
from dogfight_nb.builder.file import read_model, write_model
from dogfight_nb.builder.model import Model
from dogfight_nb.builder.ready_made import ready_made
from dogfight_nb.common.errors import BadOption, quoted
from dogfight_nb.common.files import read_bytes, write_whole
from dogfight_nb.probability.experiment import Experiment
from dogfight_nb.ui.builder.screen import BuilderScreen

from .surface import Surface


class Builder(Surface):
    """Build a probability question by pointing, and see its exact answer at each change.

    Args:
        question: The name of a ready-made question, such as "two dice", "two sweets",
            "screening", "birthdays" or "sample mean", or the path of a saved one.
            Without it, the builder starts from one roll of a die.

    Examples:
        >>> builder = df.Builder("two dice")
        >>> builder.experiment.exact()[7]
        Fraction(1, 6)
    """

    def __init__(self, question: str | PathLike[str] | None = None) -> None:
        self._screen = BuilderScreen(None if question is None else _model_for(question))
        super().__init__(self._screen)

    @property
    def experiment(self) -> Experiment:
        """The question as it now stands. It goes wherever an experiment does, with its quiz."""
        return built_experiment(self._screen.model)

    @property
    def python(self) -> str:
        """The source of the one plain function that the question runs."""
        return source_of(self._screen.model).function

    def save(self, path: str | PathLike[str]) -> None:
        """Write the question and its quiz to a file, which `Builder(path)` and Open can read.

        Args:
            path: Where to write it, such as "two-dice.json".
        """
        write_whole(path, write_model(self._screen.model))


def _model_for(question: object) -> Model:
    if not isinstance(question, str | PathLike):
        raise BadOption(f"Give a ready-made question's name or a path, not {quoted(question)}.")
    path = Path(question)
    if isinstance(question, str) and not path.suffix and not path.is_file():
        return ready_made(question)
    return read_model(read_bytes(path))
