"""The games that can be played, by name."""

from functools import cache
from importlib import import_module
from os import PathLike
from typing import Any

from dogfight_nb.common.errors import BadOption, listed, quoted
from dogfight_nb.engine.game import Game
from dogfight_nb.engine.record import Record
from dogfight_nb.engine.rules import Rules
from dogfight_nb.engine.timeline import Timeline
from dogfight_nb.probability.chance import read_seed

from .spec import GameSpec

BUILT_IN = ("aces", "circuit", "squadron", "ww2", "korea")


def game_names() -> tuple[str, ...]:
    return BUILT_IN


def spec_named(name: object) -> GameSpec:
    if not isinstance(name, str) or name.lower() not in game_names():
        raise BadOption(f"There is no game {quoted(name)}. Choose {listed(game_names())}.")
    return _built_in(name.lower())


def spec_of(rules: Rules[Any]) -> GameSpec:
    return spec_named(rules.name)


def rules_named(name: object) -> Rules[Any]:
    return spec_named(name).rules


@cache
def _built_in(name: str) -> GameSpec:
    spec: GameSpec = import_module(f"dogfight_nb.games.{name}.spec").SPEC
    return spec


def new_game(
    name: str, /, *, seed: int | None = None, chance: str = "seeded", **options: Any
) -> Game:
    """Start a game. With `chance="table"` it asks for real dice and cards."""
    rules = rules_named(name)
    if chance not in ("seeded", "table"):
        raise BadOption(f'chance cannot be {quoted(chance)}. Give "seeded" or "table".')
    record = Record(rules, rules.options.read(options), read_seed(seed), chance == "table")
    return Game(Timeline(record, fresh=True))


def load(path: str | PathLike[str]) -> Game:
    """Open a saved game. It goes on as the saved one would have."""
    from dogfight_nb.common.files import read_bytes

    return load_bytes(read_bytes(path))


def load_bytes(content: bytes) -> Game:
    from dogfight_nb.engine.saved import read_timeline

    return Game(read_timeline(content, rules_named))
