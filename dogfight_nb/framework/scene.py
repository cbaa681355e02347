"""What a board is given to draw from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from dogfight_nb.drawing.markup import Markup, el
from dogfight_nb.engine.events import Event, Fact
from dogfight_nb.engine.rules import View
from dogfight_nb.engine.seat import Seat
from dogfight_nb.probability.distribution import Distribution
from dogfight_nb.probability.experiment import Experiment

Notes: TypeAlias = dict[str, Any]
"""What a board remembers between clicks, such as the open tab. Each board has its own keys."""


@dataclass
class Scene:
    """One moment of a game, as the person at the screen may know it.

    A board draws from its scene and from nothing else, so it cannot give a secret away.

    Args:
        view: The position, from `game.view(seat)`.
        events: The log so far, from `game.log(seat)`.
        me: The person's seat while they have a decision to make, and otherwise None.
        event: The event that the board has stopped to show, such as a roll, or None.
        show_odds: Whether the player has Odds switched on.
        notes: The board's own settings, such as an open tab. They last for the game.
        draft: The board's own settings that last for one decision, such as a half-made move.
        links: The odds on the page that can be clicked. `lab_command` fills it in.
        in_challenge: Whether this is a challenge, where no shortcut should be offered.
        shared: Whether the other player is a person at another screen.

    Examples:
        >>> game = df.new_game("circuit", seed=7)
        >>> scene = kit.Scene(game.view(0), game.log(0), me=game.seat(0))
        >>> scene.actions == game.legal_actions(0)
        True
        >>> kit.Scene(game.view(0), game.log(0)).actions
        ()
    """

    view: View
    events: Sequence[Event]
    me: Seat | None = None
    event: Event | None = None
    show_odds: bool = True
    notes: Notes = field(default_factory=dict)
    draft: Notes = field(default_factory=dict)
    links: list[tuple[Experiment, object, str]] = field(default_factory=list)
    in_challenge: bool = False
    shared: bool = False

    @property
    def actions(self) -> Sequence[str]:
        """The actions that the person can take now. It is empty while they must wait."""
        return self.me.legal_actions if self.me else ()

    @property
    def beat(self) -> int:
        """A number that changes with every event. Use it in a key to play an animation once."""
        return len(self.events)

    def showing(self, *kinds: str) -> Mapping[str, Fact] | None:
        """Find out whether the board has stopped to show a certain kind of event.

        Args:
            kinds: The kinds of event to look for, such as "hit".

        Returns:
            The event's facts, or None if no event of those kinds is being shown.
        """
        return self.event.facts if self.event and self.event.kind in kinds else None

    def latest(self, *kinds: str) -> Event | None:
        """Find the most recent event of a certain kind.

        Args:
            kinds: The kinds of event to look for.

        Returns:
            That event, or None if there has not been one.
        """
        return next((event for event in reversed(self.events) if event.kind in kinds), None)

    def stake(self, action: str) -> Experiment | None:
        """Find the experiment that settles an action.

        Args:
            action: One of `actions`.

        Returns:
            The experiment, or None if nothing is at stake or Odds is switched off.
        """
        return self.me.stake(action) if self.me and self.show_odds else None

    def odds(self, action: str) -> Distribution | None:
        """Work out the exact chances that ride on an action.

        Args:
            action: One of `actions`.

        Returns:
            The chance of each outcome, or None if nothing is at stake or Odds is switched off.
        """
        stake = self.stake(action)
        return stake.exact() if stake else None

    def lab_command(
        self, experiment: Experiment, outcome: object = None, headline: str = ""
    ) -> str:
        """Make a command that opens the working behind some odds.

        Args:
            experiment: The experiment to open in the lab.
            outcome: The outcome whose chance is shown, a list of them, or a function that
                accepts some.
            headline: A name for those outcomes.

        Returns:
            A value for a control's `data_ui`.
        """
        self.links.append((experiment, outcome, headline))
        return f"lab:{len(self.links) - 1}"

    def lab_link(
        self,
        experiment: Experiment,
        *children: object,
        outcome: object = None,
        headline: str = "",
        **attributes: object,
    ) -> Markup:
        """Draw some odds as a button that opens their working.

        Args:
            experiment: The experiment to open in the lab.
            children: What the button shows.
            outcome: The outcome whose chance is shown, as for `lab_command`.
            headline: A name for that outcome.
            attributes: More attributes for the button, as for `el`.

        Returns:
            The button.
        """
        return el(
            "button.df-odds",
            children,
            type="button",
            data_ui=self.lab_command(experiment, outcome, headline),
            title=f"{experiment.question} See the working.",
            **attributes,
        )
