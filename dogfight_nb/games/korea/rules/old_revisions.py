"""What keeps campaigns from earlier revisions of the rules replaying whole.

When an old file is opened, each move whose effect has since changed gets a verb of its own,
such as "correct-1", and so plays out as it did. docs/internals/formats/korea.md lists them.
"""

from dataclasses import replace

from dogfight_nb.kit import NO_LOG, Chance, Log, Seeded

from . import corrections, ledger, results, roster, roster_import
from .state import Sortie, War


def migrated(action: str, revision: int) -> str:
    """Return the action that does today what this one did under an earlier revision."""
    verb, _, rest = action.partition(" ")
    if verb == "correct":
        return f"correct-{revision} {rest}"
    is_raid = verb == "muster" and ('"planes"' in rest or '"bombs"' in rest)
    if is_raid or verb in ("abort", "roster"):
        return f"{verb}-2 {rest}"
    return action


def import_as_revision_2(war: War, data: object, log: Log) -> None:
    """Import a roster, and forget all that its sheet does not say about a pilot."""
    roster_import.replace_roster(war, data, log, keeps_history=False)


def correct_as_revision_1(war: War, data: object, chance: Chance, log: Log) -> None:
    """Correct a result as revision 1 did.

    It took all that it had worked out as typed, rolled afresh for what was then left open, and
    removed any needless replacement who had not flown.
    """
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
    """Keep what was typed and rolled wherever both revisions agree, for later corrections."""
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
            roster.remove(war, successor)
