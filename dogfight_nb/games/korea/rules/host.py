"""The host's moves: when each may be made, and which rule carries it out."""

from collections.abc import Callable

from dogfight_nb import Game, IllegalMove
from dogfight_nb.kit import NO_LOG, Chance, Log, Seeded

from . import (
    corrections,
    edits,
    generator,
    ledger,
    lines,
    moves,
    muster,
    old_revisions,
    results,
    roster_import,
)
from .moves import CallOff, Correct, Entered, HostMove, Muster, Result
from .state import REVISION, War

_EDITS: dict[type[Entered], Callable[[War, object, Log], None]] = {
    moves.EditPlayer: edits.edit_player,
    moves.EditPilot: edits.edit_pilot,
    moves.EditAircraft: edits.edit_aircraft,
    moves.EditHouse: edits.edit_house,
    moves.EditLength: edits.edit_length,
    moves.Remove: edits.remove,
    moves.ImportRoster: roster_import.replace_roster,
    moves.ImportRevision2: old_revisions.import_as_revision_2,
    moves.Accept: corrections.accept,
}


def play(game: Game, move: HostMove) -> None:
    """Play a host's move for a seat that is to act, so that its player's Undo takes it back."""
    game.play(next(iter(game.to_act), 0), move)


def validate(war: War, move: HostMove) -> None:
    """Raise a DogfightError unless the move can be carried out."""
    if war.outcome and isinstance(move, Muster | Result | CallOff):
        raise IllegalMove(f"The campaign is over. {war.outcome.reason} Lengthen it to fly on.")
    if isinstance(move, CallOff) and not war.mission:
        raise IllegalMove("There is no mission to call off. Start one first.")
    if isinstance(move, Result) and war.step != "briefing":
        raise IllegalMove("A result follows the briefing (K17). Set up a mission first.")
    if war.mission and not isinstance(move, CallOff | Result):
        raise IllegalMove("That is done between missions. Finish this one, or call it off.")
    apply(war.copy(), move, Seeded(0), NO_LOG)


def apply(war: War, move: HostMove, chance: Chance, log: Log) -> None:
    """Carry out a host's move that `validate` has accepted."""
    match move:
        case CallOff():
            war.mission = None
            war.step = "muster"
            war.to_act = (0, 1)
            log.add(lines.CALLED_OFF, number=len(war.ledger) + 1)
        case Muster():
            mission = muster.read(war, move.entry)
            mission.custom = True
            mission.revision = 2 if isinstance(move, moves.MusterRevision2) else REVISION
            generator.begin(war, mission, chance, log)
        case Result():
            ledger.close(war, results.entered(ledger.record_of(war), move.entry), chance, log)
        case Correct():
            corrections.correct(war, move.entry, chance, log)
        case moves.CorrectRevision1():
            old_revisions.correct_as_revision_1(war, move.entry, chance, log)
        case moves.CorrectRevision2():
            corrections.replace_result(war, move.entry, chance, log)
        case Entered():
            _EDITS[type(move)](war, move.entry, log)
