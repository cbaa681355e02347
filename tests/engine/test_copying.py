from dataclasses import dataclass, field
from typing import Any

from dogfight_nb.engine.state import Own, State


@dataclass
class Pile:
    cards: list[int]


@dataclass(frozen=True)
class Report:
    kills: int


@dataclass
class Table(State):
    piles: tuple[Pile, Pile] = field(default_factory=lambda: (Pile([1]), Pile([2])))
    spare: Pile | None = field(default_factory=lambda: Pile([3]))
    hands: Own[list[int]] = field(default_factory=lambda: [[4], [5]])
    by_name: dict[str, list[int]] = field(default_factory=lambda: {"a": [6]})
    mixed: tuple[int, list[int]] = field(default_factory=lambda: (1, [7]))
    anything: Any = field(default_factory=lambda: [[8]])
    reports: tuple[Report, ...] = (Report(1),)


def test_a_copy_shares_only_what_cannot_change():
    table = Table()
    twin = table.copy()
    assert twin == table
    assert twin.reports is table.reports
    lists = twin.piles[1].cards, twin.spare.cards, twin.hands[0], twin.by_name["a"], twin.mixed[1]
    for each in (*lists, twin.anything[0]):
        each.clear()
    assert table == Table()
