"""A game, declared as one value."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from dogfight_nb.common.errors import BadGame, quoted
from dogfight_nb.engine.rules import AnyRules, Paragraph, Rulebook, Rules
from dogfight_nb.engine.simultaneous import SimultaneousRules
from dogfight_nb.engine.state import SimultaneousState
from dogfight_nb.probability.experiment import Experiment

from .board import Board
from .challenge import Challenge
from .coach import Coach
from .lesson import Lesson
from .plain_board import PlainBoard
from .puzzle import PuzzleKind
from .tactics import Tactics

_Named = TypeVar("_Named", Experiment, Challenge)
_FROM_THE_RULES: Any = None  # The default of fields of two types, until `__post_init__` fills them.


@dataclass(frozen=True, eq=False, repr=False)
class GameSpec:
    """A whole game, for `register`. Only the rules are required.

    Attributes:
        rules: An instance of your `Rules`.
        rulebook: The rules in words. By default, the first paragraph of the rules' docstring is
            the tagline, and each other paragraph is a rule.
        board: How the game is drawn. The default draws the fields of the view.
        tactics: How the computer plays. The default plays each move out at random many times.
        coach: What gives hints. Give a `kit.teaching.Judge`, and the game has a debrief too.
        experiments: Questions for the lab, each from `df.experiment(function)`. The lab knows
            them as "game.function".
        challenges: Positions with a task, for the menu.
        puzzles: Kinds of puzzle, each an instance of your `kit.teaching.PuzzleKind`.
        lesson: A ready lesson for a class. Its experiment joins `experiments`.

    Examples:
        >>> from dataclasses import dataclass
        >>> @dataclass
        ... class Table(kit.State):
        ...     pass
        >>> class Toss(kit.Rules[Table]):
        ...     "A coin decides."
        ...
        ...     def actions(self, table, seat):
        ...         return ["toss"]
        ...
        ...     def apply(self, table, seat, action, chance, log):
        ...         table.end(chance.choose([0, 1]), "The coin has spoken.")
        >>> kit.GameSpec(rules=Toss()).rulebook.tagline
        'A coin decides.'
    """

    rules: AnyRules
    rulebook: Rulebook = field(default=_FROM_THE_RULES, kw_only=True)
    board: Board = field(default=_FROM_THE_RULES, kw_only=True)
    tactics: Tactics = field(default_factory=Tactics, kw_only=True)
    coach: Coach = field(default_factory=Coach, kw_only=True)
    experiments: Sequence[Experiment] = field(default=(), kw_only=True)
    challenges: Sequence[Challenge] = field(default=(), kw_only=True)
    puzzles: Sequence[PuzzleKind] = field(default=(), kw_only=True)
    lesson: Lesson | None = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        _require_a(Rules, "rules", self.rules)
        _check_declarations(self.rules)
        if self.rulebook is _FROM_THE_RULES:
            object.__setattr__(self, "rulebook", _rulebook_from(type(self.rules).__doc__ or ""))
        if self.board is _FROM_THE_RULES:
            object.__setattr__(self, "board", PlainBoard(self.rules))
        kinds = {"rulebook": Rulebook, "board": Board, "tactics": Tactics, "coach": Coach}
        for part, kind in kinds.items():
            _require_a(kind, part, getattr(self, part))
        self._name_all(Experiment, "experiments")
        self._name_all(Challenge, "challenges")
        for puzzle in self.puzzles:
            _require_a(PuzzleKind, "puzzles", puzzle)
            if not hasattr(puzzle, "question"):
                raise BadGame(f'{type(puzzle).__name__} asks nothing. Give it question = "...".')
        if self.lesson is not None:
            self._adopt_lesson(self.lesson)

    def _adopt_lesson(self, lesson: Lesson) -> None:
        """Make the lesson's experiment one of the game's, since that is how the lab finds both."""
        _require_a(Lesson, "lesson", lesson)
        number = len(self.experiments) + 1
        experiment = self._named(Experiment, "lesson", number, lesson.experiment)
        if experiment is not lesson.experiment:
            object.__setattr__(self, "lesson", replace(lesson, experiment=experiment))
        if all(known.name != experiment.name for known in self.experiments):
            object.__setattr__(self, "experiments", [*self.experiments, experiment])

    def _name_all(self, kind: type[_Named], part: str) -> None:
        numbered = enumerate(getattr(self, part), 1)
        named = [self._named(kind, part, number, given) for number, given in numbered]
        object.__setattr__(self, part, named)

    def _named(self, kind: type[_Named], part: str, number: int, given: _Named) -> _Named:
        """Give an experiment or a challenge the name by which it is found, such as "pig.turn"."""
        _require_a(kind, part, given)
        prefix = f"{self.rules.name}."
        name = prefix + (given.name.removeprefix(prefix) or str(number))
        return given if name == given.name else replace(given, name=name)

    def __repr__(self) -> str:
        return f"<GameSpec: {self.rules.name}>"


def _require_a(kind: type, part: str, given: object) -> None:
    if isinstance(given, type) and issubclass(given, kind):
        raise BadGame(f"GameSpec needs an instance. Write {part}={given.__name__}().")
    if not isinstance(given, kind):
        wanted = "df.experiment(function)" if kind is Experiment else f"a kit.{kind.__name__}"
        raise BadGame(f"GameSpec's {part} cannot take {quoted(given)}. Give {wanted}.")


def _check_declarations(rules: AnyRules) -> None:
    title = type(rules).__name__
    if not hasattr(rules, "state"):
        raise BadGame(
            f"{title} does not say what its position is. Write class {title}(kit.Rules[Table]), "
            "where Table is your subclass of kit.State."
        )
    if isinstance(rules, SimultaneousRules) and not issubclass(rules.state, SimultaneousState):
        raise BadGame(f"Base {rules.state.__name__} on kit.SimultaneousState, as {title} needs.")
    if issubclass(rules.state, SimultaneousState) and not isinstance(rules, SimultaneousRules):
        raise BadGame(f"Base {title} on kit.SimultaneousRules, as {rules.state.__name__} needs.")
    for kind in (rules.state, rules.options):
        if "__dataclass_fields__" not in vars(kind):
            frozen = "(frozen=True)" if kind is rules.options else ""
            raise BadGame(f"{kind.__name__} is no dataclass. Put @dataclass{frozen} above it.")
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,39}", rules.name):
        raise BadGame(
            f"{title}.name cannot be {quoted(rules.name)}. "
            "Give up to 40 small letters, digits, hyphens and underscores."
        )


def _rulebook_from(docstring: str) -> Rulebook:
    """The first paragraph is the tagline, and the others are the rules."""
    paragraphs = re.split(r"\n\s*\n", docstring.strip())
    tagline, *rules = (" ".join(paragraph.split()) for paragraph in paragraphs)
    return Rulebook(tagline, "", [Paragraph(str(n), "", text) for n, text in enumerate(rules, 1)])
