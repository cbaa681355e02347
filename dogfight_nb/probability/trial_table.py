"""Trials kept one by one, each with its rolls and cards."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from dogfight_nb.common.display import data_frame
from dogfight_nb.common.errors import TooLarge, counted

from .outcomes import Outcome, as_outcome
from .trials import ChanceResult

MOST_KEPT = 1_000_000  # trials
MOST_CELLS = 20_000_000  # trials times columns
_UNNAMED = {"die": "roll", "coin": "toss"}


class Trials(Sequence[Any]):
    """The outcomes in the order in which they came."""

    def __init__(self, trials: Iterable[tuple[Sequence[ChanceResult], Any]]) -> None:
        self._outcomes: list[Outcome] = []
        self._columns: dict[tuple[str, int], dict[int, Any]] = {}
        for row, (throws, outcome) in enumerate(trials):
            self._outcomes.append(as_outcome(outcome))
            made = Counter[str]()
            for question, result in throws:
                name = question.why or _UNNAMED.get(question.kind, question.kind)
                made[name] += 1
                self._columns.setdefault((name, made[name]), {})[row] = result
            if len(self) * len(self._columns) > MOST_CELLS:
                raise TooLarge(
                    f"That table would have more than {MOST_CELLS:,} cells. "
                    "Ask for fewer trials, or count them with sample()."
                )

    def __getitem__(self, index: Any) -> Any:
        return self._outcomes[index]

    def __len__(self) -> int:
        return len(self._outcomes)

    def __repr__(self) -> str:
        first = ", ".join(map(repr, self[:10])) + ", …" * (len(self) > 10)
        return f"<{counted(len(self), 'trial')}: {first}>"

    def _repr_html_(self) -> str:
        from dogfight_nb.drawing import displays

        return str(displays.trials(self))

    def columns(self, rows: int) -> dict[str, list[Any]]:
        """The first rows of the table. A roll that a trial did not make is None."""
        table = {"outcome": self[:rows]}
        for (name, number), results in self._columns.items():
            heading = f"{name} {number}" if (name, 2) in self._columns else name
            while heading in table:
                heading += "′"
            table[heading] = [results.get(row) for row in range(min(rows, len(self)))]
        return table

    def to_frame(self) -> Any:
        """A pandas table, with a row for each trial and a column for each roll or card."""
        return data_frame(self.columns(len(self)))
