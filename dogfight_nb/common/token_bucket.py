"""A limit on a rate, which lets a burst through."""

from time import monotonic


class TokenBucket:
    """Holds up to `most` tokens, and gains `each_second` of them every second."""

    def __init__(self, most: float, each_second: float) -> None:
        self.most = most
        self._each_second = each_second
        self._left = most
        self._counted = monotonic()

    @property
    def left(self) -> float:
        return min(self.most, self._left + (monotonic() - self._counted) * self._each_second)

    @property
    def seconds_in_debt(self) -> float:
        return max(0, -self.left / self._each_second)

    def spend(self, amount: float = 1) -> None:
        """Take tokens out, even if that leaves a debt."""
        self._left = self.left - amount
        self._counted = monotonic()

    def take_one(self) -> bool:
        """Take a token if there is one, and say whether there was."""
        if self.left < 1:
            return False
        self.spend()
        return True
