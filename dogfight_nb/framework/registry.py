"""The games that can be played, by name: ours, the registered ones and the installed ones."""

import copyreg
import warnings
from functools import cache
from importlib import import_module
from os import PathLike
from typing import Any

from dogfight_nb.common.errors import BadGame, BadOption, listed, quoted
from dogfight_nb.engine.game import Game
from dogfight_nb.engine.rules import Rules

from .spec import GameSpec

BUILT_IN = ("aces", "circuit", "squadron", "ww2", "korea")
ENTRY_POINTS = "dogfight_nb.games"

_registered: dict[str, GameSpec] = {}
# A game in progress keeps its own board and bots when its cell is changed and run again.
_by_rules_class: dict[type, GameSpec] = {}


def register(spec: GameSpec) -> None:
    """Make a game playable by its name. Registering that name again replaces it."""
    _registered[_name_of(spec)] = _by_rules_class[type(spec.rules)] = spec


def _name_of(spec: object) -> str:
    if not isinstance(spec, GameSpec):
        raise BadGame(f"{quoted(spec)} is no game. Give kit.GameSpec(rules=YourRules()).")
    if spec.rules.name in BUILT_IN:
        raise BadGame(
            f'"{spec.rules.name}" is one of the games that come with dogfight_nb. '
            f'Give {type(spec.rules).__name__} another, as in name = "my-{spec.rules.name}".'
        )
    return spec.rules.name


def game_names() -> tuple[str, ...]:
    """Our five, then the registered ones, then those installed that can be imported."""
    installed = (name for name, spec in _installed().items() if isinstance(spec, GameSpec))
    return tuple(dict.fromkeys((*BUILT_IN, *_registered, *installed)))


def spec_named(name: object) -> GameSpec:
    key = name.lower() if isinstance(name, str) else ""
    if key in BUILT_IN:
        return _built_in(key)
    found = _registered.get(key) or _installed().get(key)
    if isinstance(found, GameSpec):
        return found
    raise BadOption(
        found
        or f"There is no game {quoted(name)} installed or registered here. "
        f"Choose {listed(game_names())}."
    )


def spec_of(rules: Rules[Any]) -> GameSpec:
    return _by_rules_class.get(type(rules)) or spec_named(rules.name)


def rules_named(name: object) -> Rules[Any]:
    return spec_named(name).rules


@cache
def _built_in(name: str) -> GameSpec:
    spec: GameSpec = import_module(f"dogfight_nb.games.{name}.spec").SPEC
    return spec


@cache
def _installed() -> dict[str, GameSpec | str]:
    """Each game that a package declares, or else why it cannot be played."""
    from importlib.metadata import entry_points

    games: dict[str, GameSpec | str] = {}
    for entry in sorted(entry_points(group=ENTRY_POINTS), key=lambda entry: entry.name):
        try:
            spec = entry.load()
            games[_name_of(spec)] = spec
        except (Exception, SystemExit) as error:
            why = f'The installed game "{entry.name}" ({entry.value}) failed to load: {error!r}.'
            games.setdefault(entry.name, f"{why} Mend or uninstall it, and restart Python.")
            warnings.warn(why, stacklevel=1)
    return games


def _pickle(spec: GameSpec) -> tuple[Any, ...]:
    """A worker process finds an installed game by name, but has run none of a notebook's cells."""
    if type(spec.rules) in _by_rules_class:
        return _unpickle, (vars(spec),)
    return spec_named, (spec.rules.name,)


def _unpickle(parts: dict[str, Any]) -> GameSpec:
    return _by_rules_class.setdefault(type(parts["rules"]), GameSpec(**parts))


copyreg.pickle(GameSpec, _pickle)


def new_game(
    name: str, /, *, seed: int | None = None, chance: str = "seeded", **options: Any
) -> Game:
    """Start a game. With `chance="table"` it asks for real dice and cards."""
    rules = rules_named(name)
    if chance not in ("seeded", "table"):
        raise BadOption(f'chance cannot be {quoted(chance)}. Give "seeded" or "table".')
    return Game.start(rules, rules.options.read(options), seed, table=chance == "table")


def load(path: str | PathLike[str]) -> Game:
    """Open a saved game. It goes on as the saved one would have."""
    from dogfight_nb.common.files import read_bytes

    return game_from_bytes(read_bytes(path))


def game_from_bytes(content: bytes) -> Game:
    from dogfight_nb.engine.saved import read_timeline

    return Game(read_timeline(content, rules_named))
