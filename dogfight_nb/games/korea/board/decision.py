"""The choices of the section that is to fly next, each with its exact odds."""

from fractions import Fraction
from typing import NamedTuple, Self

from dogfight_nb.kit import BoardContext, Click, Experiment, Scene, board_command
from dogfight_nb.kit.drawing import chance_text

from ..rules.forecast import Forecast, Prospect, hit_chances
from ..rules.moves import Order
from ..rules.state import Plane, War

EXITS = {"target": "To target", "friendly": "Goes home", "unfriendly": "Risky exit"}


@board_command
def height(click: Click, context: BoardContext) -> None:
    """Choose whether the next manoeuvre dives, stays level or climbs."""
    context.draft["climb"] = click.value


class OrderChoice(NamedTuple):
    """One order, and where it leads. It has no stake or chances while Odds is off."""

    move: Order
    prospect: Prospect
    stake: Experiment | None = None
    hit: Fraction = Fraction(0)  # the chance that the section scores at least one hit
    risk: Fraction = Fraction(0)  # the chance that it takes at least one
    next_hit: Fraction = Fraction(0)  # with no shot now, the best chance that it sets up


class Decision:
    """Everything that the map and the tray show about the order that a player is to give."""

    def __init__(self, scene: Scene) -> None:
        assert scene.me
        self.war: War = scene.me.guess()  # It holds nothing that this seat cannot see.
        self.forecast = Forecast(self.war, scene.me.number)
        self.planes: list[Plane] = self.war.current.members(self.forecast.section)
        self.shows_odds = scene.show_odds
        # A challenge asks the player to work out which moves leave the map.
        self.shows_exits = scene.show_odds or not scene.in_challenge
        # Challenges tell the player that the enemy will fly straight on, and show where to.
        self.shows_enemy_ahead = self.war.step == "plot" and (scene.show_odds or scene.in_challenge)
        self.choices = [self._choice(move) for move in scene.actions if isinstance(move, Order)]
        self._offered: dict[str, list[OrderChoice]] = {}
        self._draft = scene.draft
        self._made_for = scene.beat, scene.show_odds

    @classmethod
    def of(cls, scene: Scene) -> Self:
        """Work the choices out once, and keep them in the scene's draft until they change."""
        decision: Self | None = scene.draft.get("decision")
        if not decision or decision._made_for != (scene.beat, scene.show_odds):
            decision = scene.draft["decision"] = cls(scene)
        return decision

    def _choice(self, move: Order) -> OrderChoice:
        prospect = self.forecast.after(move.course)
        if not self.shows_odds or not (prospect.fired or prospect.faced):
            return OrderChoice(move, prospect)
        stake = self.forecast.stake(prospect)
        return OrderChoice(move, prospect, stake, *hit_chances(stake.exact()))

    def choices_that(self, climb: str) -> list[OrderChoice]:
        """List the choices with one change of height."""
        return [choice for choice in self.choices if choice.move.course.climb == climb]

    @property
    def climb(self) -> str:
        """The change of height that the player has picked."""
        climb: str = self._draft.get("climb", "level")
        return climb if self.choices_that(climb) else "level"

    @property
    def offered(self) -> list[OrderChoice]:
        """The choices at that height. Only these are worth the time that looking ahead takes."""
        if self.climb not in self._offered:
            self._offered[self.climb] = [*map(self._looking_ahead, self.choices_that(self.climb))]
        return self._offered[self.climb]

    @property
    def is_for_bombers(self) -> bool:
        """Whether the section has gunners, and no guns that must be aimed by flying."""
        return self.war.current.flights[self.planes[0].flight].aircraft.role == "bomber"

    def _looking_ahead(self, choice: OrderChoice) -> OrderChoice:
        if choice.hit or self.is_for_bombers or not self.shows_odds:
            return choice
        return choice._replace(next_hit=self.forecast.best_hit_next_turn(choice.prospect))

    @property
    def places(self) -> list[int]:
        """The hexes that the map must show: the section's, and all that its leader can reach."""
        ends = (choice.prospect.planes[0].trail[-1] for choice in self.choices)
        return [*(plane.hex for plane in self.planes), *ends]

    @property
    def places_ahead(self) -> list[int]:
        """The hexes where the enemy is shown after his move, for the map to include if it can."""
        return [enemy.hex for enemy in self.forecast.enemies] if self.shows_enemy_ahead else []

    def describe(self, choice: OrderChoice) -> str:
        """Put a choice and its odds into words, for a screen reader."""
        words = f"{name_of(choice)}, {choice.move.course.climb}"
        if choice.prospect.exit and self.shows_exits:
            return f"{words}. Leaves the fight: {EXITS[choice.prospect.exit].lower()}"
        if choice.next_hit:
            words += f". Sets up a hit next turn with chance {chance_text(choice.next_hit)}"
        if self.shows_odds:
            return (
                f"{words}. You hit {chance_text(choice.hit)}, they hit {chance_text(choice.risk)}"
            )
        return words


def name_of(choice: OrderChoice) -> str:
    """Name a choice's manoeuvre, such as "Hard left"."""
    return choice.move.course.manoeuvre.replace("-", " ").capitalize()
