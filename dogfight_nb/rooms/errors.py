"""The ways in which a room says no. Their words are safe to show to any guest."""

from dogfight_nb.common.errors import DogfightError

CLOSED = "The host has closed this room."
REMOVED = "The host has removed you from this room. If they let you back in, press Try again."
MOVED = "The room has been opened in another place."
ELSEWHERE = "This seat is now open in another window."
NOT_OPEN = "This room is not open. The page will join by itself when the host opens it."
HOST_AWAY = "The room is waiting for its host to open it again."


class Refused(DogfightError):
    """A browser is turned away.

    Args:
        why: What the person is told.
        final: False if the page should go on trying by itself.
    """

    def __init__(self, why: str, final: bool = True) -> None:
        super().__init__(why)
        self.final = final


class NotRead(Refused):
    """A room's files could not be read just now, though nothing suggests that they are damaged."""

    def __init__(self, error: BaseException) -> None:
        words = f"The room's files could not be read ({cause_of(error)}). Try again in a moment."
        super().__init__(words, final=False)


class NotSaved(Refused):
    """A change could not be written to disk, so it has not happened."""

    def __init__(self, error: BaseException) -> None:
        self.cause = cause_of(error)
        words = f"That could not be saved ({self.cause}), so nothing has changed. Try again."
        super().__init__(words, final=False)


def cause_of(error: BaseException | None) -> str:
    """Give the system's own words for a failure, without the path of the file."""
    while error is not None:
        if isinstance(error, OSError) and error.strerror:
            return error.strerror
        error = error.__cause__
    return "the disk refused it"


class TooLargeToSave(OSError):
    """Content that could be written, but would be refused when it was read back."""

    def __init__(self) -> None:
        super().__init__(0, "it is too large for a room")
