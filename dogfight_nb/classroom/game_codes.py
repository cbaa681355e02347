"""Handing out a set of house rules, or a position, as a code."""

import json
import zlib
from collections.abc import Mapping
from typing import Any

from dogfight_nb.common.errors import BadOption
from dogfight_nb.common.files import MOST_BYTES, parse_json
from dogfight_nb.common.options import from_form, settings_of
from dogfight_nb.engine.game import Game
from dogfight_nb.framework.registry import game_names, new_game, rules_named
from dogfight_nb.probability.seeds import read_seed

from . import codes

_HEAD = (10,)  # the game


def _head(game: str) -> tuple[int]:
    return (codes.tag(_HEAD[0], game),)


def rules_code(game: str, options: Mapping[str, Any]) -> str:
    """Return a code for a new game with these options."""
    rules = rules_named(game)
    settings = settings_of(rules.options)
    changed = {
        name: settings[name].kind.to_text(value)
        for name, value in rules.options.read(options).as_dict().items()
        if value != settings[name].default
    }
    return codes.seal("H", _HEAD, _head(game), codes.pack_settings(changed))


def position_code(game: Game) -> str:
    """Return a code with both sides' secrets, but not the moves so far or the dice to come."""
    from dogfight_nb.engine.position import write_position

    if game.outcome or game.pending:
        cause = "is over" if game.outcome else "waits for a real roll or card"
        raise BadOption(f"This game {cause}. Hand out a position in which someone is to move.")
    content = {"options": game.options, "position": write_position(game.state)}
    packed = zlib.compress(json.dumps(content, separators=(",", ":")).encode(), 9)
    code = codes.seal("P", _HEAD, _head(game.name), packed)
    if len(code) > codes.LONGEST_CODE:
        raise BadOption("This position is too large for a code. Save it, and hand out the file.")
    return code


def game_from(code: str, seed: int | None = None) -> Game:
    """Start a game, with dice of its own, from either kind of code."""
    from dogfight_nb.engine.position import read_position

    kind = "P" if codes.kind_of(code) == "P" else "H"
    head, tail = codes.unseal(code, kind, _HEAD)
    name = next((game for game in game_names() if list(_head(game)) == head), None)
    if name is None:
        raise codes.damaged()
    rules = rules_named(name)
    if kind == "H":
        settings = settings_of(rules.options)
        options = from_form(settings, codes.unpack_settings(tail, settings))
        return new_game(name, seed=seed, **options)
    try:
        content = parse_json(zlib.decompressobj().decompress(tail, MOST_BYTES))
    except zlib.error:
        raise codes.damaged() from None
    match content:
        case {"options": dict(options), "position": dict(position)}:
            state = read_position(rules, rules.options.read(options), position)
            return Game.at_position(rules, state, read_seed(seed))
    raise codes.damaged()
