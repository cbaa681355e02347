"""One folder a game. Each has the same modules, listed in docs/adding-a-game.md."""

from functools import cache
from importlib import import_module
from os import PathLike
from typing import Any

from dogfight_nb.common.errors import BadOption, listed, quoted
from dogfight_nb.engine.game import Game
from dogfight_nb.engine.record import Record
from dogfight_nb.engine.rules import Rules
from dogfight_nb.engine.timeline import Run
from dogfight_nb.probability.chance import read_seed

NAMES = ("aces", "circuit", "squadron", "ww2", "korea")


def rules_named(name: object) -> Rules[Any]:
    if not isinstance(name, str) or name.lower() not in NAMES:
        raise BadOption(f"There is no game {quoted(name)}. Choose {listed(NAMES)}.")
    return _rules(name.lower())


@cache
def _rules(name: str) -> Rules[Any]:
    rules: Rules[Any] = import_module(f"{__name__}.{name}.game").RULES
    return rules


def new_game(
    name: str, /, *, seed: int | None = None, chance: str = "seeded", **options: Any
) -> Game:
    """Start a game. With `chance="table"` it asks for real dice and cards."""
    rules = rules_named(name)
    if chance not in ("seeded", "table"):
        raise BadOption(f'chance cannot be {quoted(chance)}. Give "seeded" or "table".')
    record = Record(rules, rules.options.read(options), read_seed(seed), chance == "table")
    return Game(Run(record, fresh=True))


def load(path: str | PathLike[str]) -> Game:
    """Open a saved game. It goes on as the saved one would have."""
    from dogfight_nb.common.files import read_bytes

    return load_bytes(read_bytes(path))


def load_bytes(content: bytes) -> Game:
    from dogfight_nb.engine.saved import read_run

    return Game(read_run(content, rules_named))
