"""Corrections as revision 1 of the rules made them, so that its saved campaigns replay whole.

It took all that it had worked out as typed, rolled afresh for what was then left open, and
removed any needless replacement who had not flown.
"""

from dataclasses import replace

from dogfight_nb.kit import NO_LOG, Chance, Log, Seeded

from . import corrections, ledger, results, roster
from .state import Sortie, War


def correct(war: War, data: object, chance: Chance, log: Log) -> None:
    old, changes = corrections.begin(war, data, log)
    all_typed = replace(old, planes=tuple(map(_as_typed, old.planes)))
    new = ledger.settled(results.entered(all_typed, changes), chance, log)
    today = ledger.settled(results.entered(old, changes), Seeded(0), NO_LOG)
    new = replace(new, planes=tuple(map(_with_sources, new.planes, today.planes)))
    for was, now in corrections.store(war, old, new):
        corrections.change_experience(war, new.number, was, now, log)
        if was.status != now.status:
            _change_status(war, new.number, was, now, log)
    ledger.announce(war, new, log)


def _as_typed(sortie: Sortie) -> Sortie:
    return replace(sortie, sources=None)


def _with_sources(then: Sortie, today: Sortie) -> Sortie:
    """Where both revisions agree, a later correction still knows what was typed and rolled."""
    rolled_afresh = then.kept.survival_dice or then.kept.bombing_dice
    return today if _as_typed(today) == _as_typed(then) and not rolled_afresh else then


def _change_status(war: War, number: int, was: Sortie, now: Sortie, log: Log) -> None:
    if was.lost != now.lost:
        corrections.change_of_fate(war, number, now, NO_LOG)
    if now.lost:
        ledger.lose(war, now, log)
    elif not corrections.lost_later(war, number, now.pilot):
        successor = roster.successor(war, now.pilot)
        if successor and successor.number not in roster.has_flown(war):
            roster.strike(war, successor)
