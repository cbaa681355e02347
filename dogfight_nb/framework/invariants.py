"""What must hold at any position of any game. `check_game` runs each of `INVARIANTS`.

Each is given its own copy of a game, which it may play on. If the game breaks the invariant, it
raises BadGame with the method at fault and how to mend it.
"""

import json
import re
from contextlib import suppress
from dataclasses import fields
from math import sqrt
from numbers import Real
from random import Random
from typing import Any
from xml.etree import ElementTree

from dogfight_nb.common.errors import BadFile, BadGame, TooLarge, listed, quoted
from dogfight_nb.drawing.markup import standalone
from dogfight_nb.engine.game import Game
from dogfight_nb.engine.position import read_position, write_position
from dogfight_nb.engine.secrets import secrets_from
from dogfight_nb.probability.cards import Card
from dogfight_nb.probability.experiment import Experiment

from .bots import LEVELS, Bot, bot
from .coach import Coach, Judge, PlayedMove
from .registry import game_from_bytes, spec_of
from .scene import Scene
from .tactics import ACE, VETERAN

_ROUNDING = 1e-9
_SAME_DICE = (
    "Take every die and card from `chance`, keep all that changes in the position, "
    "and sort a set before you loop over it."
)


def blame_unless(condition: object, game: Game, method: str, complaint: str) -> None:
    """Raise BadGame, naming a method of the game's rules, unless the condition holds."""
    if not condition:
        raise BadGame(f"{type(game.rules).__name__}.{method} {complaint}")


def play_at_random(game: Game, rng: Random) -> None:
    """Make one random move."""
    seat = rng.choice(game.to_act)
    game.play(seat, rng.choice(game.legal_actions(seat)))


def _snapshot(game: Game) -> object:
    """Gather all that can be observed of a game, to compare with another."""
    seen = [(game.view(seat), game.log(seat)) for seat in (0, 1, None)]
    return write_position(game.state), seen, [*map(game.legal_actions, (0, 1))]


def position_is_all_in_its_fields(game: Game) -> None:
    state = game.state
    name = type(state).__name__
    if extra := getattr(state, "__dict__", {}).keys() - {field.name for field in fields(state)}:
        raise BadGame(f"{name} has no field {listed(sorted(extra))}. Declare it, with its type.")
    try:
        read_position(game.rules, state.options, json.loads(json.dumps(write_position(state))))
    except (BadFile, TypeError) as error:
        cause = str(error).partition(". Open")[0]
        raise BadGame(f"{name} cannot be saved. {cause}. Make each field's type true.") from error


def views_are_json(game: Game) -> None:
    for view in map(game.view, (0, 1, None)):
        for key, value in view.items():
            plain = json.loads(json.dumps(value, default=repr)) == value
            advice = "Give only numbers, strings, None, lists, and dicts with string keys."
            blame_unless(plain, game, "view", f"gave {quoted(value)} for {key!r}. {advice}")


def looking_changes_nothing(game: Game) -> None:
    state = game.state
    rules = game.rules
    before = write_position(state)
    for method in (rules.actions, rules.view):
        for seat in game.to_act:
            method(state, seat)
        unchanged = write_position(state) == before
        blame_unless(unchanged, game, method.__name__, "changed the position. Leave that to apply.")


def actions_are_their_own_notation(game: Game) -> None:
    for legal in map(game.legal_actions, game.to_act):
        twice = f"lists a move twice: {quoted(legal)}. List each once."
        blame_unless(len({*legal}) == len(legal), game, "actions", twice)
        for action in legal:
            is_read = list(game.read(str(action))) == [action]
            advice = "Part its words with single spaces, and list each kind of Move in `notation`."
            blame_unless(is_read, game, "read", f"does not give back {quoted(action)}. {advice}")


def undo_copies_and_saves_go_on_alike(game: Game) -> None:
    before = _snapshot(game)
    twins = [game.copy(), game_from_bytes(game.to_bytes()), game.copy()]
    play_at_random(twins[-1], Random(0))
    twins[-1].undo()
    for twin in (*twins, game):
        same = _snapshot(twin) == before
        blame_unless(same, game, "apply", f"changed a copy of the position. {_SAME_DICE}")
        rng = Random(1)
        for _ in range(20):
            if twin.to_act:
                play_at_random(twin, rng)
    same = all(_snapshot(twin) == _snapshot(game) for twin in twins)
    blame_unless(same, game, "apply", f"did two things with the same dice. {_SAME_DICE}")


def simultaneous_moves_may_come_in_either_order(game: Game) -> None:
    moves = [(seat, game.legal_actions(seat)[0]) for seat in game.to_act]
    other_way = game.copy()
    for twin, ordered in ((game, moves), (other_way, moves[::-1])):
        for seat, action in ordered:
            waits = "stopped waiting for a seat that had not moved. Use SimultaneousRules."
            blame_unless(seat in twin.to_act, game, "apply", waits)
            twin.play(seat, action)
    same = all(game.view(seat) == other_way.view(seat) for seat in (0, 1))
    blame_unless(same, game, "apply", "depends on which seat chose first. Use SimultaneousRules.")


def agrees_with_sampling(experiment: Experiment, trials: int = 200) -> bool:
    """Say whether each outcome's count in a sample is within 4.5 deviations of its odds."""
    exact = experiment.exact()
    counts = experiment.sample(trials, seed=1)
    return counts.keys() <= exact.keys() and all(
        abs(counts[outcome] - trials * p) <= 4.5 * sqrt(trials * p * (1 - p)) + 2
        for outcome, p in exact.items()
    )


def odds_agree_with_sampling(game: Game) -> None:
    seat = game.to_act[0]
    for action in game.legal_actions(seat)[:2]:
        stake = game.stake(seat, action)
        complaint = f"gives odds for {quoted(action)} that trials do not bear out. {_SAME_DICE}"
        with suppress(TooLarge):  # The board offers to estimate those.
            blame_unless(not stake or agrees_with_sampling(stake), game, "stake", complaint)


def _trials(stake: Experiment | None) -> object:
    return stake and dict(stake.sample(20, seed=1))


def _known_to(game: Game, seat: int) -> dict[str, Any]:
    """Gather all that a seat gets from a game, under the name of the method that gives it."""
    me = game.seat(seat)
    return {
        "view": me.view,
        "actions": me.legal_actions,
        "redeal": write_position(me.imagine(seed=1).state),
        "stake": [_trials(me.stake(action)) for action in me.legal_actions[:4]],
    }


def _require_same_knowledge(game: Game, twin: Game, seat: int) -> None:
    theirs = _known_to(twin, seat)
    for method, known in _known_to(game, seat).items():
        complaint = f"tells seat {seat} something that depends on a secret. Use only what it sees."
        blame_unless(known == theirs[method], game, method, complaint)


def secrets_stay_secret(game: Game) -> None:
    """A seat cannot tell the game from one whose secrets have been dealt again."""
    for seat in (0, 1):
        twin = game.seat(seat).imagine(seed=9)
        game.rules.check(twin.state)
        _require_same_knowledge(game, twin, seat)


def secret_moves_stay_secret(game: Game) -> None:
    """The other seat cannot tell two games apart that differ only in one secret move."""
    seat = game.to_act[0]
    twin = game.copy()
    secret = [action for action in game.legal_actions(seat) if game.rules.is_secret(action)]
    if len(game.to_act) == 2 and len(secret) > 1:
        game.play(seat, secret[0])
        twin.play(seat, secret[-1])
        if game.to_act == twin.to_act:
            _require_same_knowledge(game, twin, 1 - seat)
            same = all(game.log(viewer) == twin.log(viewer) for viewer in (1 - seat, None))
            blame_unless(same, game, "apply", "logs a secret choice. Log it once both have chosen.")


def log_names_no_unseen_card(game: Game) -> None:
    """A seat's log never names a card that it could see neither before a move nor after it."""
    seat = game.to_act[0]
    for action in game.legal_actions(seat)[-4:]:
        after = game.copy()
        after.play(seat, action)
        for viewer in (0, 1):
            unseen = _unseen_cards(game, viewer) & _unseen_cards(after, viewer)
            for event in after.log(viewer)[len(game.log(viewer)) :]:
                named = {*re.findall(r"\w+[♥♦♣♠]?", event.text)}
                leaked = any({card, card.symbol} & named for card in unseen)
                advice = "Use a Line with `secret`, or keep a card that is shown in a public field."
                complaint = f"tells seat {viewer} {event.text!r} after {action}. {advice}"
                blame_unless(not leaked, game, "apply", complaint)


def _unseen_cards(game: Game, seat: int) -> set[Card]:
    seen = repr(game.view(seat))
    items = (item for secret in secrets_from(game.state, seat) for item in secret.items)
    return {item for item in items if isinstance(item, Card) and f"'{item}'" not in seen}


def bots_and_hints_are_legal_and_fair(game: Game) -> None:
    """Bots and hints choose a legal move, and the same one whatever the secrets are."""
    seat = game.to_act[0]
    spec = spec_of(game.rules)
    # The default veteran and ace are slow, and differ from the default rookie only in effort.
    own = (level for level in LEVELS[1:] if spec.tactics.of(level) not in (VETERAN, ACE))
    players: dict[str, Bot] = {f"Tactics.{level}": bot(level, seed=2) for level in own}
    if type(spec.coach) is not Coach:
        players["Coach.advise"] = lambda me: spec.coach.advise(me).action
    seats = game.seat(seat), game.seat(seat).imagine(seed=9).seat(seat)
    for name, player in players.items():
        action, again = map(player, seats)
        if action not in game.legal_actions(seat):
            raise BadGame(f"{name} chose {quoted(action)}. Choose one of me.legal_actions.")
        if action != again:
            raise BadGame(f"{name} chose {action}, then {again}. Use only `me`, and `rng`.")


def judge_gives_chances(game: Game) -> None:
    """Each figure that a debrief asks for is a chance, and `worth` depends on no secret."""
    judge = spec_of(game.rules).coach
    if not isinstance(judge, Judge):
        return
    name = type(judge).__name__

    def require_chance(method: str, value: object) -> None:
        if not (isinstance(value, Real) and -_ROUNDING <= float(value) <= 1 + _ROUNDING):
            raise BadGame(f"{name}.{method} gave {quoted(value)}. Give a chance from 0 to 1.")

    before = game.state.copy()
    if judge.chapter(before):
        require_chance("win_chance", judge.win_chance(before))
    me = game.seat(game.to_act[0])
    action = me.legal_actions[0]
    worth = judge.worth(me, action)
    require_chance("worth", worth)
    if worth != judge.worth(me.imagine(seed=9).seat(me.number), action):
        raise BadGame(f"{name}.worth gave two answers for what one seat knows. Use only `me`.")
    told = len(game.unfiltered_log)
    game.play(me.number, action)
    events = game.unfiltered_log[told:]
    for luck in judge.luck(PlayedMove(me.number, action, before, game.state, events, game.rules)):
        require_chance("luck", luck.got)
        require_chance("luck", luck.mean)


def board_can_be_drawn_and_played(game: Game) -> None:
    board = spec_of(game.rules).board
    for seat in (None, *game.to_act):
        me = None if seat is None else game.seat(seat)
        scene = Scene(game.view(seat), game.log(seat), me)
        try:
            ElementTree.fromstring(standalone(board.picture(scene)))
        except (ElementTree.ParseError, AttributeError) as error:
            raise BadGame(f"{type(board).__name__}.picture gave no SVG. Use kit.el.") from error
        page = f"{board.stage(scene)}{board.tray(scene)}"
        if me and not (board.prompt(scene) and "data-action" in page):
            raise BadGame(
                f"{type(board).__name__} shows no prompt, or no move to click. "
                "Give a control data_action=action for each of scene.actions."
            )


INVARIANTS = (
    position_is_all_in_its_fields,
    looking_changes_nothing,
    views_are_json,
    actions_are_their_own_notation,
    undo_copies_and_saves_go_on_alike,
    simultaneous_moves_may_come_in_either_order,
    secrets_stay_secret,
    secret_moves_stay_secret,
    log_names_no_unseen_card,
    odds_agree_with_sampling,
    board_can_be_drawn_and_played,
    bots_and_hints_are_legal_and_fair,
    judge_gives_chances,
)
