"""One attack, spelled out: pilot against pilot, and crew against crew."""

from dogfight_nb.games.ww2.rules.lines import ACE_BEATS_ACE
from dogfight_nb.games.ww2.rules.state import ACES, SIDES, SKILL
from dogfight_nb.games.ww2.rules.strikes import Strike
from dogfight_nb.kit import Card, drawing
from dogfight_nb.kit.drawing import Markup, el, svg

from .choices import ShownAttack
from .formation import SEATS

_RESULTS = ("No hits: the plane flies on.", "One hit does no harm.", "Two hits shoot it down!")


def chip(card: Card) -> Markup:
    """Draw a small card, to put in HTML."""
    return svg(24, 30, drawing.card_chip(card), class_="df-chip", label=card.name)


def _row(seat: str, mine: Card, theirs: Card, hit: bool | None) -> Markup:
    if hit is None:
        verb = "against"
        verdict = "?"
    elif hit:
        verb = "beats"
        verdict = "Hit"
    else:
        verb = "ties with" if SKILL[mine] == SKILL[theirs] else "loses to"
        verdict = "Miss"
    result = el("b", verdict, class_=hit and "df-gain")
    return el("div.ww2-row", el("span", seat), chip(mine), el("span", verb), chip(theirs), result)


def _reason(strike: Strike) -> str:
    """Explain what equal cards did, if there were any."""
    pairs = zip(strike.airmen, strike.against, strict=True)
    equals = [mine for mine, theirs in pairs if SKILL[mine] == SKILL[theirs]]
    if ACES.intersection(equals):
        return ACE_BEATS_ACE
    return "A tie is a miss." if equals else ""


def panel(attack: ShownAttack, strike: Strike, foretells: bool) -> Markup:
    """Compare the four cards. The result is told only if it is past, or if `foretells`."""
    tells = foretells or attack.is_over
    hits = strike.hits if tells else (None, None)
    result = _RESULTS[sum(strike.hits)] if tells else "Both cards must win."
    verb = "attacks" if attack.is_over else "aims at"
    return el(
        "div.df-panel.ww2-attack",
        el(
            "b.ww2-title",
            f"{SIDES[attack.seat]}'s {attack.plane.symbol} {verb} the {strike.target.symbol}",
        ),
        map(_row, SEATS, strike.airmen, strike.against, hits),
        el("p", el("b", result), " ", tells and _reason(strike)),
    )
