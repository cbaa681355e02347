"""The cards beside the track: the last two played, and the ones that the enemy may still hold."""

from collections.abc import Iterator

from dogfight_nb.games.circuit.rules import rules
from dogfight_nb.games.circuit.rules.state import FLYING_CARDS, SIDES
from dogfight_nb.kit import CARDS, SUIT_SYMBOLS, Card, counted, drawing
from dogfight_nb.kit.drawing import CARD_HEIGHT, CARD_WIDTH, Markup, el, svg

from .poster import LIVERIES
from .table import Table, in_order

# Red and black alternate, so that a phone's two rows each hold one colour.
_ALL_CARDS = sorted(FLYING_CARDS, key=lambda card: (card.value, "HSDC".index(card.suit)))
_GAP = el("i.circuit-gone")


def restriction(table: Table, seat: int) -> str:
    """Say how a pilot's last card limits the one being chosen (C6, C10)."""
    last = table.planes[seat].last
    if table.scene.event or table.scene.view["outcome"] or not last:
        return ""
    if rules.too_fast_to_turn(last):
        return "Too fast to turn"
    return f"Must beat a {last.rank}" if last in rules.SLOW_CARDS else ""


def top_card(table: Table, seat: int) -> Markup:
    """Draw the top of a pilot's discards, or the back of a card if there are none."""
    discards = table.view["discards"][seat]
    if not discards:
        return drawing.card_back(LIVERIES[seat].body)
    is_new = table.scene.showing("revealed") is not None
    face = drawing.card_face(discards[-1])
    return el("g.df-flip", face, data_key=discards[-1], data_sound=is_new and "card")


def last_played(table: Table, seat: int) -> Markup:
    """Draw a pilot's last card, what it forbids, and how many cards are left to draw."""
    discards = table.view["discards"][seat]
    name = CARDS[discards[-1]].name if discards else "none"
    label = f"{SIDES[seat]}'s last card: {name}."
    return el(
        "div.circuit-played",
        el("b", SIDES[seat]),
        svg(CARD_WIDTH, CARD_HEIGHT, top_card(table, seat), label=label, class_="df-card"),
        el("strong", restriction(table, seat)),
        el("small", f"{table.view['pile_sizes'][seat]} to draw"),
        style=f"--circuit-side:{LIVERIES[seat].body}",
    )


def _chip(card: Card, marks: Markup | None = None) -> Markup:
    face = card.rank, el("span", SUIT_SYMBOLS[card.suit])
    return el("i", face, marks, class_=card.red and "circuit-red")


def _marks(table: Table, reply: Card) -> Iterator[Markup]:
    """Mark a reply, for each card in the hand that would hit it or be hit by it."""
    for mine in table.choices:
        dealt, taken = table.damage(mine, reply)
        if dealt:
            yield el("u.circuit-deals", f"+{dealt}", data_shown_by=mine)
        elif taken:
            yield el("u.circuit-takes", f"−{taken}", data_shown_by=mine)


def _unseen(table: Table) -> Markup:
    """Lay out all thirty cards, with a gap for each that the enemy cannot play."""
    seen = {*table.hand, *table.view["discards"][0], *table.view["discards"][1]}
    possible = set(table.replies) or set(_ALL_CARDS) - seen
    chips = (
        _chip(card, drawing.join(_marks(table, card) if table.replies else ()))
        if card in possible
        else _GAP
        for card in _ALL_CARDS
    )
    listed = ", ".join(card.symbol for card in _ALL_CARDS if card in possible)
    if table.replies:
        enemy = SIDES[1 - table.seat]
        how = "weighted by all that you have seen" if table.options.remember else "equally likely"
        heading = f"Odds assume {enemy} plays one of {counted(len(possible), 'card')}, {how}"
    else:
        heading = f"{counted(len(possible), 'card')} not in view"
    grid = el("div.circuit-unseen", chips, role="img", aria_label=listed)
    return el("div.circuit-count", el("p", heading), grid)


def _discards(table: Table) -> Markup:
    """Lay out each pilot's discards, with a place for each card until the reshuffle."""
    places = rules.CARDS_DEALT - table.options.hand + 1
    piles = (
        el(
            "div.circuit-discards",
            map(_chip, in_order(pile)),
            [_GAP] * (places - len(pile)),
            role="img",
            aria_label=f"{SIDES[seat]}: {', '.join(CARDS[card].symbol for card in pile) or 'none'}",
            style=f"--circuit-side:{LIVERIES[seat].wing}",
        )
        for seat, pile in enumerate(table.view["discards"])
    )
    return el("div.circuit-count", el("p", "Discards"), piles)


def count(table: Table) -> Markup:
    """Count the cards for the player. With odds off, only the discards are shown."""
    return _unseen(table) if table.scene.show_odds else _discards(table)
