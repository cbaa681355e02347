"""The default log, which tells each move, roll and card that is no secret."""

from dogfight_nb.common.aliases import ChanceResult
from dogfight_nb.probability.cards import Card
from dogfight_nb.probability.chance import Chance, ChanceNode

from .events import Line, Log
from .rules import AnyRules
from .state import SimultaneousState, State


def _shown(value: object) -> object:
    return value.symbol if isinstance(value, Card) else value


def _plays(side: str, action: str, **_: object) -> str:
    return f"{side} plays {action.symbol}." if isinstance(action, Card) else f"{side}: {action}."


def _chooses(side: str, action: str, **_: object) -> str:
    return f"{side} chooses {_shown(action)}."


def _both_show(sides: tuple[str, str], actions: tuple[str, str]) -> str:
    return f"{sides[0]} shows {_shown(actions[0])}, and {sides[1]} {_shown(actions[1])}."


PLAYED = Line("played", "", _plays, 0.5)
CHOSE = Line("chose", "", _chooses, secret=("action",), covered="{side} chooses.")
SHOWN = Line("shown", "", _both_show, 1.2)
THROWN = {
    "die": Line("thrown", "", "The die shows {result}.", 0.8),
    "total": Line("thrown", "", "The dice show {result}.", 0.8),
    "coin": Line("thrown", "", "The coin shows {result}.", 0.8),
}
DRAWN = Line("thrown", "", lambda result, of: f"Up comes {_shown(result)}.", 0.8)


def tell_move(rules: AnyRules, state: State, seat: int, action: str, log: Log) -> None:
    """Log a move that is about to be made. Sealed choices are shown when the second is in."""
    if not isinstance(state, SimultaneousState):
        log.add(CHOSE if rules.is_secret(action) else PLAYED, seat=seat, action=action)
    elif state.sealed[1 - seat]:
        actions = tuple(choice or action for choice in state.sealed)
        log.add(SHOWN, sides=rules.sides, actions=actions)
    else:
        log.add(CHOSE if 1 - seat in state.to_act else PLAYED, seat=seat, action=action)


class Narrated(Chance):
    """Wraps a source of chance, and logs each of its results."""

    def __init__(self, source: Chance, log: Log) -> None:
        self._source = source
        self._log = log

    def outcome_of(self, node: ChanceNode) -> ChanceResult:
        result = self._source.outcome_of(node)
        self._tell(node, result)
        return result

    def place(self, node: ChanceNode) -> int:
        place = self._source.place(node)
        self._tell(node, node.outcomes[place])
        return place

    def _tell(self, node: ChanceNode, result: ChanceResult) -> None:
        self._log.add(THROWN.get(node.kind, DRAWN), result=result, of=node.kind)
