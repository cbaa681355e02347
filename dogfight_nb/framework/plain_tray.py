"""The tray that a board has by default: a button for each action, over its odds."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction

from dogfight_nb.common.display import label
from dogfight_nb.common.errors import TooLarge
from dogfight_nb.drawing.controls import button
from dogfight_nb.drawing.markup import Markup, el
from dogfight_nb.drawing.odds import percent
from dogfight_nb.probability.experiment import Experiment

from .scene import Scene

_MOST_ACTIONS_UNCROWDED = 8
_MOST_ACTIONS_WITH_ODDS = 40
_MOST_OUTCOMES_SHOWN = 3


def plain_tray(scene: Scene, caption: Callable[[Scene, str], object]) -> Markup:
    """Draw the scene's actions, each on a button that shows its `caption`."""
    actions = list(scene.actions)
    is_crowded = len(actions) > _MOST_ACTIONS_UNCROWDED
    if is_crowded:  # A move that is one of a kind comes first, where it will be found.
        verbs = Counter(action.split()[0] for action in actions)
        actions.sort(key=lambda action: verbs[action.split()[0]])

    def choice(action: str) -> Markup:
        stake = scene.stake(action) if len(actions) <= _MOST_ACTIONS_WITH_ODDS else None
        return el(
            "div.df-move",
            button(caption(scene, action), look="primary", data_action=action),
            stake and _odds_links(scene, stake, 1 if is_crowded else _MOST_OUTCOMES_SHOWN),
            data_key=action,
        )

    return el("div.df-moves", map(choice, actions), class_=is_crowded and "df-crowded")


def _odds_links(scene: Scene, stake: Experiment, most: int) -> Markup:
    """Draw the chance of each outcome, or of the likeliest few. Each opens its working."""
    try:
        odds = stake.exact()
    except TooLarge:
        return el("div", scene.lab_link(stake, "too many ways", el("b", "estimate")))
    # With room for just one, it is the same outcome for every move.
    shown = sorted(odds, key=label if most == 1 else lambda outcome: -odds[outcome])[:most]
    links = (
        scene.lab_link(stake, label(outcome), el("b", _brief(odds[outcome])), outcome=outcome)
        for outcome in odds
        if outcome in shown
    )
    others = len(odds) - len(shown)
    return el("div", links, most > 1 and others > 0 and scene.lab_link(stake, f"{others} more"))


def _brief(chance: Fraction) -> str:
    return str(chance) if chance.denominator < 1000 else percent(chance)
