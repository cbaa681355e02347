"""A game that members of a room play, each on a screen of their own."""

from .seating import Seating
from .table_screen import TableScreen


class Table(Seating):
    def screen_for(self, member: int) -> TableScreen:
        """Anyone who is not one of its players watches."""
        with self.game.timeline.lock:
            self.viewers.add(member)
            return TableScreen(self, member)
