"""How a person likes games to be shown. The browser remembers it from one visit to the next."""

from collections.abc import Callable
from types import MappingProxyType
from typing import Any

from ..progress import Progress

PACES = {"normal": 1.0, "fast": 0.35, "instant": 0.0, "slow": 1.7}  # how long each pause lasts

_RECORD = "settings"
_DEFAULTS = MappingProxyType(
    {"pace": "normal", "show_odds": True, "sound": False, "every_move": False}
)


class Settings:
    """The settings of one screen. Each follows the browser's, unless code has overridden it."""

    def __init__(self, progress: Callable[[], Progress]) -> None:
        self._progress = progress  # A screen has no session until it is opened.
        self.overrides: dict[str, Any] = {}

    def __getitem__(self, name: str) -> Any:
        if name in self.overrides:
            return self.overrides[name]
        default = _DEFAULTS[name]
        stored = self._progress().get(_RECORD).get(name)
        is_valid = type(stored) is type(default) and (name != "pace" or stored in PACES)
        return stored if is_valid else default

    def choose(self, name: str, value: object) -> None:
        """Take a person's choice. One that code has overridden changes for this screen only."""
        if name in self.overrides:
            self.overrides[name] = value
        else:
            self._progress().update(_RECORD, **{name: value})

    def toggle(self, name: str) -> None:
        """Switch a setting on if it is off, and off if it is on."""
        self.choose(name, not self[name])
