"""The debrief's sums in words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from dogfight_nb.classroom.debrief import Chapter, Choice, Debrief
from dogfight_nb.classroom.debrief_sums import Cause, Row, for_seat, rows_of, signed
from dogfight_nb.drawing.markup import Markup, el
from dogfight_nb.framework.coach import Luck

_BIG_SWING = 5  # points


@dataclass(frozen=True)
class Wording:
    """For one seat's side of a game. `people` are the seats that were played at this screen."""

    debrief: Debrief
    seat: int
    people: Sequence[int]

    def name(self, seat: int) -> str:
        return "You" if tuple(self.people) == (seat,) else self.debrief.game.sides[seat]

    def whose(self, seat: int) -> str:
        return "Your" if tuple(self.people) == (seat,) else f"{self.name(seat)}'s"

    def cause(self, cause: Cause) -> str:
        return {
            "luck": "Luck",
            "own": f"{self.whose(self.seat)} mistakes",
            "other": f"{self.whose(1 - self.seat)} mistakes",
            "rest": "Guesses" if self.debrief.judge.guesses else "Unexplained",
        }[cause]

    def verdict(self, totals: Mapping[Cause, int]) -> str:
        """What mattered most to the result."""
        result = for_seat(self.seat, self.debrief.result)
        if result == 50:
            return "The game was a draw."
        parts = {("good luck", "bad luck"): totals["luck"]}
        parts["better play", "weaker play"] = totals["own"] + totals["other"]
        if self.debrief.judge.guesses:
            parts["lucky guesses", "unlucky guesses"] = totals["rest"]
        towards = 1 if result else -1
        causes = [(towards * part, words[part < 0]) for words, part in parts.items()]
        (most, cause), (next_most, other), *_ = causes = sorted(causes, reverse=True)
        did = f"{self.name(self.seat)} {'won' if result else 'lost'}"
        if most <= 0:
            return f"{did}, with no clear turning point."
        if 2 * next_most > most:
            return f"{did} by a mix of {cause} and {other}."
        least, against = causes[-1]
        return f"{did} mostly by {cause}{f', despite {against}' if least < -_BIG_SWING else ''}."

    def key(self) -> str:
        judge = self.debrief.judge
        rest = "Unexplained is the estimate correcting itself."
        if judge.guesses:
            rest = f"Guesses are how the secret {judge.guesses} met, and any error in the estimate."
        return (
            f"Each total adds up the points from every step. {judge.about_luck} {rest} "
            "A mistake is a move worse than the best, on what could be known then."
        )

    def _luck(self, row: Row, luck: Luck) -> Iterator[Markup | str]:
        yield f"Luck: {luck.what}"
        terms = [(way.chance, for_seat(self.seat, way.then), way.words) for way in luck.ways]
        if terms:
            is_whole = sum(chance * then for chance, then, _ in terms) == row.instead
            products = (
                el("span", "+ " if index else "Average: ", f"{chance} × {then}% ({words}) ")
                for index, (chance, then, words) in enumerate(terms)
            )
            yield el("small", products, el("span", f"{'=' if is_whole else '≈'} {row.instead}%"))
        yield el("small", f"{row.got}% as it fell − {row.instead}% on average")

    def _choice(self, row: Row, choice: Choice) -> Iterator[Markup | str]:
        yield f"{self.name(choice.seat)} played "
        yield el("b", self.debrief.judge.describe(choice.actions))
        yield el("small", f"{row.got}% after that − {row.instead}% after the best move")

    def _row(self, row: Row, chapter: Chapter) -> Iterator[Markup | str]:
        yield el(f"i.df-{row.cause}")
        if isinstance(row.source, Luck):
            yield from self._luck(row, row.source)
        elif row.source:
            yield from self._choice(row, row.source)
            if row.source is chapter.mistake(self.seat):
                yield el("small", el("b", "Best: "), row.source.better)
        elif secrets := self.debrief.judge.guesses:
            yield f"Guesses: how the secret {secrets} met"
        else:
            yield "Unexplained: the estimate corrects itself"

    def column_sum(self, chapter: Chapter) -> Markup:
        """From the seat's chance before a chapter to its chance after, cause by cause."""
        before, after = (for_seat(self.seat, each) for each in (chapter.before, chapter.after))
        lines = [
            (f"{self.whose(self.seat)} chance before", f"{before}%"),
            *((self._row(row, chapter), signed(row.points)) for row in rows_of(chapter, self.seat)),
            (f"{self.whose(self.seat)} chance after", f"= {after}%"),
        ]
        rows = (el("tr", el("th", words, scope="row"), el("td", sum_)) for words, sum_ in lines)
        return el("table.df-sum", el("tbody", rows))
