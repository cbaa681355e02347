"""What must hold at any position of any game. Each check is given a copy that it may spoil."""

import json
import re
from contextlib import suppress
from dataclasses import fields
from math import sqrt
from random import Random
from typing import Any
from xml.etree import ElementTree

from dogfight_nb.common.errors import BadFile, BadGame, TooLarge, listed, quoted
from dogfight_nb.engine.game import Game
from dogfight_nb.engine.position import read_position, write_position
from dogfight_nb.engine.secrets import secrets_from
from dogfight_nb.probability.cards import Card
from dogfight_nb.probability.experiment import Experiment

from .bots import LEVELS, Bot, bot
from .coach import Coach
from .registry import game_from_bytes, spec_of
from .scene import Scene
from .tactics import ACE, VETERAN

_SAME_DICE = (
    "Take every die and card from `chance`, keep all that changes in the position, "
    "and sort a set before you loop over it."
)


def require(condition: object, game: Game, method: str, complaint: str) -> None:
    if not condition:
        raise BadGame(f"{type(game.rules).__name__}.{method} {complaint}")


def play_at_random(game: Game, luck: Random) -> None:
    seat = luck.choice(game.to_act)
    game.play(seat, luck.choice(game.legal_actions(seat)))


def _everything(game: Game) -> Any:
    seen = [(game.view(seat), game.log(seat)) for seat in (0, 1, None)]
    return write_position(game.state), seen, [*map(game.legal_actions, (0, 1))]


def position_is_all_in_its_fields(game: Game) -> None:
    state = game.state
    name = type(state).__name__
    if extra := getattr(state, "__dict__", {}).keys() - {each.name for each in fields(state)}:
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
            cure = "Give only numbers, strings, None, lists, and dicts with string keys."
            require(plain, game, "view", f"gave {quoted(value)} for {key!r}. {cure}")


def looking_changes_nothing(game: Game) -> None:
    state, rules = game.state, game.rules
    before = write_position(state)
    for method in (rules.actions, rules.view):
        for seat in game.to_act:
            method(state, seat)
        unchanged = write_position(state) == before
        require(unchanged, game, method.__name__, "changed the position. Leave that to apply.")


def actions_are_their_own_notation(game: Game) -> None:
    for legal in map(game.legal_actions, game.to_act):
        twice = f"lists a move twice: {quoted(legal)}. List each once."
        require(len({*legal}) == len(legal), game, "actions", twice)
        for action in legal:
            is_read = list(game.read(str(action))) == [action]
            cure = "Part its words with single spaces, and list each kind of Move in `notation`."
            require(is_read, game, "read", f"does not give back {quoted(action)}. {cure}")


def undo_copies_and_saves_go_on_alike(game: Game) -> None:
    before = _everything(game)
    twins = [game.copy(), game_from_bytes(game.to_bytes()), game.copy()]
    play_at_random(twins[-1], Random(0))
    twins[-1].undo()
    for each in (*twins, game):
        same = _everything(each) == before
        require(same, game, "apply", f"changed a copy of the position. {_SAME_DICE}")
        luck = Random(1)
        for _ in range(20):
            if each.to_act:
                play_at_random(each, luck)
    same = all(_everything(twin) == _everything(game) for twin in twins)
    require(same, game, "apply", f"did two things with the same dice. {_SAME_DICE}")


def simultaneous_moves_may_come_in_either_order(game: Game) -> None:
    moves = [(seat, game.legal_actions(seat)[0]) for seat in game.to_act]
    other_way = game.copy()
    for each, ordered in ((game, moves), (other_way, moves[::-1])):
        for seat, action in ordered:
            waits = "stopped waiting for a seat that had not moved. Use SimultaneousRules."
            require(seat in each.to_act, game, "apply", waits)
            each.play(seat, action)
    same = all(game.view(seat) == other_way.view(seat) for seat in (0, 1))
    require(same, game, "apply", "depends on which seat chose first. Use SimultaneousRules.")


def agrees_with_sampling(experiment: Experiment, trials: int = 200) -> bool:
    exact, counts = experiment.exact(), experiment.sample(trials, seed=1)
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
            require(not stake or agrees_with_sampling(stake), game, "stake", complaint)


def _trials(stake: Experiment | None) -> object:
    return stake and dict(stake.sample(20, seed=1))


def _known_to(game: Game, seat: int) -> dict[str, Any]:
    """All that a seat gets from a game, by the method that it comes from."""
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
        require(known == theirs[method], game, method, complaint)


def secrets_stay_secret(game: Game) -> None:
    for seat in (0, 1):
        twin = game.seat(seat).imagine(seed=9)
        game.rules.check(twin.state)
        _require_same_knowledge(game, twin, seat)


def secret_moves_stay_secret(game: Game) -> None:
    seat, twin = game.to_act[0], game.copy()
    secret = [each for each in game.legal_actions(seat) if game.rules.is_secret(each)]
    if len(game.to_act) == 2 and len(secret) > 1:
        game.play(seat, secret[0])
        twin.play(seat, secret[-1])
        if game.to_act == twin.to_act:
            _require_same_knowledge(game, twin, 1 - seat)
            same = all(game.log(viewer) == twin.log(viewer) for viewer in (1 - seat, None))
            require(same, game, "apply", "logs a secret choice. Log it once both have chosen.")


def log_names_no_unseen_card(game: Game) -> None:
    """One that a seat could see neither before a move nor after it."""
    seat = game.to_act[0]
    for action in game.legal_actions(seat)[-4:]:
        after = game.copy()
        after.play(seat, action)
        for viewer in (0, 1):
            unseen = _unseen_cards(game, viewer) & _unseen_cards(after, viewer)
            for event in after.log(viewer)[len(game.log(viewer)) :]:
                named = {*re.findall(r"\w+[♥♦♣♠]?", event.text)}
                leaked = any({card, card.symbol} & named for card in unseen)
                cure = "Use a Line with `secret`, or keep a card that is shown in a public field."
                complaint = f"tells seat {viewer} {event.text!r} after {action}. {cure}"
                require(not leaked, game, "apply", complaint)


def _unseen_cards(game: Game, seat: int) -> set[Card]:
    seen = repr(game.view(seat))
    items = (item for secret in secrets_from(game.state, seat) for item in secret.items)
    return {item for item in items if isinstance(item, Card) and f"'{item}'" not in seen}


def bots_and_hints_are_legal_and_fair(game: Game) -> None:
    """Whatever the secrets are, they say the same. The default rookie stands for all defaults."""
    seat, spec = game.to_act[0], spec_of(game.rules)
    own = (each for each in LEVELS[1:] if spec.tactics.of(each) not in (VETERAN, ACE))
    players: dict[str, Bot] = {f"Tactics.{level}": bot(level, seed=2) for level in own}
    if type(spec.coach) is not Coach:
        players["Coach.advise"] = lambda me: spec.coach.advise(me).action
    seats = game.seat(seat), game.seat(seat).imagine(seed=9).seat(seat)
    for name, player in players.items():
        action, again = map(player, seats)
        if action not in game.legal_actions(seat):
            raise BadGame(f"{name} chose {quoted(action)}. Choose one of me.legal_actions.")
        if action != again:
            raise BadGame(f"{name} chose {action}, then {again}. Use only `me`, and `luck`.")


def board_can_be_drawn_and_played(game: Game) -> None:
    board = spec_of(game.rules).board
    for seat in (None, *game.to_act):
        me = None if seat is None else game.seat(seat)
        scene = Scene(game.view(seat), game.log(seat), me)
        try:
            ElementTree.fromstring(board.picture(scene))
        except (ElementTree.ParseError, TypeError) as error:
            raise BadGame(f"{type(board).__name__}.picture gave no SVG. Use kit.el.") from error
        page = f"{board.stage(scene)}{board.tray(scene)}"
        if me and not (board.prompt(scene) and "data-action" in page):
            raise BadGame(
                f"{type(board).__name__} shows no prompt, or no move to click. "
                "Give a control data_action=action for each of scene.actions."
            )


PROMISES = (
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
)
