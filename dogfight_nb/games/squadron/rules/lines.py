"""What the log of Dogfight Squadron says."""

from collections.abc import Callable

from dogfight_nb.kit import SUIT_SYMBOLS, Card, Line, counted, listed

from .options import POINTS, SIDES, Force

IN_A_NUTSHELL = "The plane behind shoots if it matches both cards. If not, they swap places."
MANOEUVRES = {"H": "climb", "D": "dive", "C": "peel left", "S": "peel right"}  # S1
_DOES = {"H": "climbs", "D": "dives", "C": "peels left", "S": "peels right"}
TARGET_NAMES = {"K": "factory", "Q": "bridge", "J": "lorry"}
_PLURALS = {"K": "factories", "Q": "bridges", "J": "lorries"}


def symbols(suits: str) -> str:
    return "".join(SUIT_SYMBOLS[suit] for suit in suits)


def force_words(force: Force) -> str:
    kinds = zip(force, ("fighter", "bomber"), strict=True)
    return listed((counted(count, kind) for count, kind in kinds if count), "and") or "no planes"


def target_words(targets: str) -> str:
    words = []
    for rank in POINTS:
        if count := targets.count(rank):
            name = TARGET_NAMES[rank] if count == 1 else _PLURALS[rank]
            words.append(f"{count} {name} ({rank})")
    return listed(words, "and") or "no targets"


def _gave(side: str, hands: tuple[tuple[int, str], ...], **_: object) -> str:
    given = (f"{symbols(suits)} to plane {number}" for number, suits in hands)
    return f"{side} gives {listed(given, 'and', most=4)}."


def _flipped(side: str, plane: int, suit: str, **_: object) -> str:
    return f"{side} {plane} flips {SUIT_SYMBOLS[suit]} and {_DOES[suit]}."


def _followed(side: str, plane: int, suit: str, **_: object) -> str:
    return f"{side} {plane} matches {SUIT_SYMBOLS[suit]} and stays on the tail."


def _strayed(side: str, plane: int, suit: str, **_: object) -> str:
    return f"{side} {plane} {_DOES[suit]} with {SUIT_SYMBOLS[suit]}: no match."


def _turned_up(side: str, plane: int, suits: str, **_: object) -> str:
    return f"{side} {plane} is free, and shows {symbols(suits)}."


def _cut(ending: str) -> Callable[..., str]:
    def text(cards: tuple[Card, Card], **facts: object) -> str:
        return f"{cards[0].symbol} against {cards[1].symbol}: {ending.format(**facts)}"

    return text


def _bombed(side: str, cards: tuple[Card, Card], target: str, hit: bool, **_: object) -> str:
    name = TARGET_NAMES[target]
    points = counted(POINTS[target], "point")
    ending = f"destroys a {name}, for {points}" if hit else f"misses the {name}"
    return f"{cards[0].symbol} against {cards[1].symbol}: {side} {ending}."


def _chose_force(verb: str) -> Callable[..., str]:
    return lambda side, force, **_: f"{side} {verb} {force_words(force)}."


def _named(side: str, named: str, **_: object) -> str:
    return f"{side} names {target_words(named)}."


def _forces(forces: tuple[Force, Force]) -> str:
    return " ".join(f"{SIDES[seat]} has {force_words(forces[seat])}." for seat in (0, 1))


def _launched(side: str, wave: int, force: Force, named: str, **_: object) -> str:
    return f"Wave {wave}: {side} sends {force_words(force)}, and names {target_words(named)}."


def _returned(side: str, force: Force, **_: object) -> str:
    return f"{side} gets {force_words(force)} home."


FIRST = Line("first", "S4", "The coin says that {side}'s tailed planes go first.")
ROUND = Line("round", "S2", "Round {round} begins.")
JOINED = Line("joined", "S11", "{side} {plane}, a new fighter, joins the fight.", 1.0)
_TAILS = "{side} {plane} wins the toss, and gets on the tail of {other} {foe}."
PAIRED = Line("paired", "S2", _TAILS, 0.9)
BOMBERS_PAIRED = Line("paired", "S16", _TAILS, 0.9)
POUNCED = Line("pounced", "S16", "{side} {plane} pounces on {other} {foe}, a bomber.", 0.8)
HELD_BACK = Line("held_back", "S16", "{side} leaves the bombers alone.")
GAVE = Line("gave", "S3", _gave, secret=("hands",), covered="{side} gives each plane its cards.")
FLIP = Line("flipped", "S5", _flipped, 0.8)
TOOK_OVER = Line("took_over", "S6", "{side} {plane} takes over the chase from {side} {was}.", 0.8)
FOLLOWED = Line("followed", "S7", _followed, 0.8)
STRAYED = Line("strayed", "S7", _strayed, 0.6)
BROKE_OFF = Line("broke_off", "S7", "{side} {plane} has no card left to follow with.", 0.6)
SWAPPED = Line("swapped", "S7", "{side} {plane} gets away, and is now tailing {other} {foe}.", 0.9)
ESCAPED = Line("escaped", "S15", "{side} {plane} shakes off {other} {foe}. Both are free.", 0.9)
FIRED = Line("fired", "S8", "{side} {plane} fires at {other} {foe}, and cuts {card.symbol}…", 1.3)
_MISS = "a miss. {side} {plane} stays on the tail."
_HIT = "{other} {foe} is shot down!"
MISSED = Line("cut", "S9", _cut(_MISS), 1.5)
ACE_MISSED = Line("cut", "S11", _cut(f"an ace has no rank, so {_MISS}"), 1.5)
HIT = Line("cut", "S9", _cut(_HIT), 1.9)
PICTURE_HIT = Line("cut", "S10", _cut(f"a picture, so {_HIT}"), 1.9)
BACKFIRED = Line("cut", "S10", _cut("a picture downs the shooter, {side} {plane}!"), 1.9)
BOTH_FELL = Line("cut", "S10", _cut("two pictures down {side} {plane} and {other} {foe}!"), 1.9)
ACE = Line("ace", "S11", "{side}'s ace calls up a new fighter for next round.")
ENDED = Line("ended", "S13", "{reason}")
BOMBING = Line("bombing", "S17", "The fight is over, and the bombers go in.", 1.0)
AIMED = Line("aimed", "S18", "A {side} bomber attacks, and cuts {card.symbol}…", 1.0)
BOMBED = Line("bombed", "S18", _bombed, 1.5)
ENDED_ON_POINTS = Line("ended", "S17", "{reason}")
DEALT = Line("dealt", "S19", "Blue's cards are dealt face down.")
TURNED_UP = Line("turned_up", "S19", _turned_up, 0.8)
BOUGHT = Line("bought", "S22", _chose_force("buys"), 0, ("force",), "{side} buys an air force.")
FORCES = Line("forces", "S22", _forces)
SENT = Line("sent", "S23", _chose_force("readies"), 0, ("force",), "{side} readies a wave.")
NAMED = Line("named", "S23", _named, 0, ("named",), "{side} settles on its targets.")
LAUNCHED = Line("launched", "S23", _launched, 1.2)
RETURNED = Line("returned", "S24", _returned)
FAILED = Line("failed", "S27", "{side} left a named target standing: a penalty of {penalty}.")
WAR_WON = Line("ended", "S25", "{reason}")
CAMPAIGN_ENDED = Line("ended", "S26", "{reason}")
