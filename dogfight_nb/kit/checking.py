"""The check that every game should pass. It is `kit.check_game` too."""

from dogfight_nb.framework.conformance import check_game

__all__ = ["check_game"]
