"""The games that can be played, by name: ours, the registered ones and the installed ones."""

import copyreg
import warnings
from collections.abc import Callable
from functools import cache
from importlib import import_module
from os import PathLike
from typing import Any

from dogfight_nb.common.errors import BadGame, BadOption, listed, quoted
from dogfight_nb.common.files import read_bytes
from dogfight_nb.engine.game import Game
from dogfight_nb.engine.rules import AnyRules

from .spec import GameSpec

BUILT_IN = ("aces", "circuit", "squadron", "ww2", "korea")
ENTRY_POINTS = "dogfight_nb.games"

_registered: dict[str, GameSpec] = {}
# A game in progress keeps its own board and bots when its cell is changed and run again.
_by_rules_class: dict[type, GameSpec] = {}


def register(spec: GameSpec) -> None:
    """Make a game of your own playable by its name, on a board and everywhere else.

    Registering that name again replaces it. Games in progress keep their old rules.

    Args:
        spec: The game, such as `kit.GameSpec(rules=YourRules())`.

    Examples:
        >>> from dataclasses import dataclass
        >>> @dataclass
        ... class Table(kit.State):
        ...     pass
        >>> class Toss(kit.Rules[Table]):
        ...     def actions(self, table, seat):
        ...         return ["toss"]
        ...
        ...     def apply(self, table, seat, action, chance, log):
        ...         table.end(chance.choose([0, 1]), "The coin decides.")
        >>> df.register(kit.GameSpec(rules=Toss()))
        >>> df.new_game("toss").legal_actions(0)
        ('toss',)
    """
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
    """List the games that can be played.

    Returns:
        The names of our five, then of the registered games, then of those that are installed.

    Examples:
        >>> df.game_names()[:5]
        ('aces', 'circuit', 'squadron', 'ww2', 'korea')
    """
    installed = (name for name, spec in _installed().items() if isinstance(spec, GameSpec))
    return tuple(dict.fromkeys((*BUILT_IN, *_registered, *installed)))


def spec_named(name: object) -> GameSpec:
    """Find a game by its name, or raise BadOption."""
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


def spec_of(rules: AnyRules) -> GameSpec:
    """Find the game that some rules belong to, even if its name has been registered again."""
    return _by_rules_class.get(type(rules)) or spec_named(rules.name)


def rules_named(name: object) -> AnyRules:
    """Find a game's rules by its name, or raise BadOption."""
    return spec_named(name).rules


@cache
def _built_in(name: str) -> GameSpec:
    spec: GameSpec = import_module(f"dogfight_nb.games.{name}.spec").SPEC
    return spec


@cache
def _installed() -> dict[str, GameSpec | str]:
    """Load each game that a package declares. One that fails has the reason in its place."""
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


def _pickle(spec: GameSpec) -> tuple[Callable[..., GameSpec], tuple[object]]:
    """Send a registered game by value, since a worker has run none of a notebook's cells."""
    if type(spec.rules) in _by_rules_class:
        return _unpickle, (vars(spec),)
    return spec_named, (spec.rules.name,)


def _unpickle(parts: dict[str, Any]) -> GameSpec:
    return _by_rules_class.setdefault(type(parts["rules"]), GameSpec(**parts))


copyreg.pickle(GameSpec, _pickle)


def new_game(
    name: str, /, *, seed: int | None = None, chance: str = "seeded", **options: object
) -> Game:
    """Start a game. This imports no widget library.

    Args:
        name: One of `game_names()`, such as "aces".
        seed: Fixes every roll and card, so that the same moves give the same game on every
            machine. None gives a new game each time.
        chance: "seeded", or "table" for a game that asks for real dice and cards.
        **options: The game's options, which its page of the manual lists.

    Returns:
        The game, at its first decision.

    Examples:
        >>> game = df.new_game("circuit", seed=7, track=10)
        >>> game.view(0)["spaces"]
        [0, 5]
    """
    rules = rules_named(name)
    if chance not in ("seeded", "table"):
        raise BadOption(f'chance cannot be {quoted(chance)}. Give "seeded" or "table".')
    return Game.start(rules, rules.options.read(options), seed, table=chance == "table")


def load(path: str | PathLike[str]) -> Game:
    """Open a saved game. Its moves are checked by playing them again, and no code in it is run.

    Args:
        path: A file that `Game.save` or the Save button wrote.

    Returns:
        The game, which goes on as the saved one would have.

    Raises:
        BadFile: If the file cannot be read, or holds an impossible game.

    Examples:
        >>> df.new_game("circuit", seed=7).save("race.dogfight.json")
        >>> df.load("race.dogfight.json").to_act
        (0, 1)
    """
    return game_from_bytes(read_bytes(path))


def game_from_bytes(content: bytes) -> Game:
    """Open a saved game as `load` does, from the `content` that `Game.to_bytes` gave."""
    from dogfight_nb.engine.saved import read_timeline  # cattrs is slow to import.

    return Game(read_timeline(content, rules_named))
