"""A position as JSON, and back."""

from dogfight_nb.common.aliases import JsonObject
from dogfight_nb.common.errors import BadFile
from dogfight_nb.common.options import Options

from .codec import from_json, to_json
from .rules import AnyRules
from .state import SimultaneousState, State


def write_position(state: State) -> JsonObject:
    """Give a position as JSON values, without its options."""
    position: JsonObject = to_json(state)
    del position["options"]
    return position


def in_current_layout(rules: AnyRules, data: JsonObject) -> JsonObject:
    """Rearrange a stored position, in case an earlier release laid its fields out differently."""
    try:
        return rules.migrated_position(data)
    except (LookupError, ValueError, TypeError, AttributeError) as error:
        raise BadFile("The position is damaged. Open an unedited copy.") from error


def read_position(rules: AnyRules, options: Options, data: JsonObject) -> State:
    """Build a stored position, or raise BadFile if play could not go on from it."""
    data = in_current_layout(rules, data)
    state = from_json({**data, "options": options}, rules.state, "The position")
    try:
        playable = state.to_act in ((0,), (1,), (0, 1))
        if state.outcome:
            playable = not state.to_act and state.outcome.winner in (0, 1, None)
        rules.check(state)
        if isinstance(state, SimultaneousState):
            state.sealed = [_as_listed(rules, state, seat) for seat in (0, 1)]
        for seat in (0, 1, None):
            rules.view(state, seat)
        playable = playable and all(rules.actions(state, seat) for seat in state.to_act)
    except (LookupError, ValueError, TypeError, AttributeError, AssertionError):
        playable = False
    if not playable:
        raise BadFile("That position is impossible: nobody can move. Open an unedited saved game.")
    return state


def _as_listed(rules: AnyRules, state: SimultaneousState, seat: int) -> str | None:
    """Turn a sealed choice, which a file holds as text, back into the rules' own kind of move."""
    choice = state.sealed[seat]
    if choice is None:
        return None
    legal = rules.actions(state, seat)
    return legal[legal.index(choice)]
