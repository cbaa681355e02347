"""The debrief in words: its verdict, and what each change in the chance of winning was."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from dogfight_nb.classroom.debrief import Choice, Debrief
from dogfight_nb.classroom.debrief_sums import Cause, Row, for_seat
from dogfight_nb.framework.coach import Luck

_WORTH_A_MENTION = 5  # points, for a cause that worked against the result


def _sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."


@dataclass(frozen=True)
class Wording:
    """The words for one seat's side of a game. `people` are the seats played at this screen."""

    debrief: Debrief
    seat: int
    people: Sequence[int]

    def name(self, seat: int) -> str:
        """Name a side, as "You" if it is the only person here."""
        return "You" if tuple(self.people) == (seat,) else self.debrief.game.sides[seat]

    def whose(self, seat: int) -> str:
        """Give "Your", or the like for a side with a name."""
        name = self.name(seat)
        if name == "You":
            return "Your"
        return f"{name}'" if name.endswith("s") else f"{name}'s"

    def total_name(self, cause: Cause) -> str:
        """Name the total of one cause."""
        return {
            "luck": "Luck",
            "own": f"{self.whose(self.seat)} mistakes",
            "other": f"{self.whose(1 - self.seat)} mistakes",
            "rest": "Guesses" if self.debrief.judge.guesses else "Corrections",
        }[cause]

    def verdict(self, totals: Mapping[Cause, int]) -> str:
        """Say in one line what mattered most to the result."""
        result = for_seat(self.seat, self.debrief.result)
        if result == 50:
            return "The game was a draw."
        play = totals["own"] + totals["other"]
        causes = [
            (totals["luck"], "good luck" if totals["luck"] >= 0 else "bad luck"),
            (play, "better play" if play >= 0 else "weaker play"),
        ]
        if self.debrief.judge.guesses:
            guesses = totals["rest"]
            causes.append((guesses, "lucky guesses" if guesses >= 0 else "unlucky guesses"))
        # From here on, a cause's points count towards the result, whichever that was.
        sign = 1 if result else -1
        ranked = sorted(((sign * points, words) for points, words in causes), reverse=True)
        most, main_cause = ranked[0]
        next_most, next_cause = ranked[1]
        least, opposing_cause = ranked[-1]
        did = f"{self.name(self.seat)} {'won' if result else 'lost'}"
        if most <= 0:
            return f"{did}, with no clear turning point."
        if 2 * next_most > most:
            return f"{did} by a mix of {main_cause} and {next_cause}."
        if least < -_WORTH_A_MENTION:
            return f"{did} mostly by {main_cause}, despite {opposing_cause}."
        return f"{did} mostly by {main_cause}."

    def key(self) -> str:
        """Explain the causes."""
        judge = self.debrief.judge
        rest = "A correction is the estimate catching up with something that it left out."
        if judge.guesses:
            rest = f"Guesses are how the secret {judge.guesses} met, and any error in the estimate."
        return (
            f"Each total adds up the points from every step. {judge.about_luck} "
            f"A mistake is a move worse than the best, on what could be known then. {rest}"
        )

    def heading(self, row: Row) -> str:
        """Name the kind of change, such as "Bad luck"."""
        if isinstance(row.source, Choice):
            return f"{self.whose(row.source.seat)} mistake"
        if row.source:
            return "Good luck" if row.points > 0 else "Bad luck"
        if self.debrief.judge.guesses:
            return "Lucky guess" if row.points > 0 else "Unlucky guess"
        return "A correction"

    def what_happened(self, row: Row) -> str:
        """Say in a sentence what caused a change."""
        source, judge = row.source, self.debrief.judge
        if isinstance(source, Choice):
            return f"{self.name(source.seat)} played {judge.describe(source.actions)}."
        if isinstance(source, Luck):
            return _sentence(source.what)
        if judge.guesses:
            return "How the two secret choices met."
        return "The estimate takes in the new position."
