"""Names for the values whose type is truly open, because a file or a user's own code decides it."""

from typing import Any, TypeAlias

Json: TypeAlias = Any
"""What JSON can hold: None, True or False, a number, a string, or a list or dict of those."""

JsonObject: TypeAlias = dict[str, Json]
"""JSON values by name, such as a stored position or a message to a browser."""

OptionValue: TypeAlias = Any
"""The value of a game's option or an experiment's parameter. Its `OptionKind` decides its type."""

ChanceResult: TypeAlias = Any
"""What one roll, toss or draw gave: a number, a card, or one of the things chosen among."""

TypeHint: TypeAlias = Any
"""An annotation as Python holds it at run time, such as `list[Card]`."""
