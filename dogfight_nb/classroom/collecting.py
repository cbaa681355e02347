"""Taking in what a class sends its teacher, whether pasted, in a spreadsheet or as many files."""

from collections.abc import Callable, Mapping, Sequence

from dogfight_nb.common.errors import BadFile, DogfightError, listed
from dogfight_nb.common.files import format_of
from dogfight_nb.common.sheets import read_sheet
from dogfight_nb.framework.question import Question
from dogfight_nb.probability.naming import name_of

from .hand_ins import MOST_HAND_INS, FoundHandIns, HandIn, Source, find_hand_ins
from .pool import find_codes, refuse_if_too_long
from .work import Work

NO_CODES = "There is no result code or hand-in in that. Give what the pupils copied or saved."


def text_of_files(files: Sequence[bytes]) -> tuple[str, list[str]]:
    """Return the text of some files or zips, and a note on any that could not be used.

    One bad file among several costs only itself. Files are known by their numbers, since their
    names may be pupils'.
    """
    if len(files) > MOST_HAND_INS:
        raise BadFile(f"That is more than {MOST_HAND_INS:,} files. Choose fewer at once.")
    texts, unread = [], []
    for number, content in enumerate(files, 1):
        try:
            if format_of(content):
                raise BadFile("That is saved work. Pupils make a hand-in under Quiz, at Hand in.")
            texts.append(read_sheet(content).text.rstrip("\r\n"))
        except DogfightError:
            if len(files) == 1:
                raise
            unread.append(number)
    notes = [f"Not hand-ins: {_numbered('file', unread)}."] if unread else []
    return "\n".join(texts), notes


def _numbered(noun: str, numbers: Sequence[int]) -> str:
    """Write some numbers as "line 4", or "lines 1–3 and 7"."""
    numbers = sorted(set(numbers))
    runs = listed(name_of(numbers, numbers).split(", "), "and", most=30)
    return f"{noun} {runs}" if len(numbers) == 1 else f"{noun}s {runs}"


def add_hand_ins(
    kept: dict[int, HandIn],
    found: FoundHandIns,
    source: Source,
    quiz_of: Callable[[HandIn], Mapping[str, Question]],
) -> list[str]:
    """Keep one hand-in for each seat, and return a note on all that was not simply added.

    Args:
        kept: The hand-ins so far, by seat. It is changed.
        found: The new ones.
        source: The lesson or notebook that they must be from.
        quiz_of: Gives the questions that a hand-in's pupil was asked, by key.
    """
    foreign, doubled = [], []
    for hand_in in found.hand_ins:
        earlier = kept.get(hand_in.seat)
        if hand_in.source != source or not hand_in.responses.keys() & quiz_of(hand_in).keys():
            foreign.append(hand_in.seat)
            continue
        if earlier and earlier != hand_in:
            doubled.append(hand_in.seat)
        if not earlier or hand_in.tries >= earlier.tries:
            kept[hand_in.seat] = hand_in
    notes = [f"Hand-ins read: {len(found.hand_ins)}."] if found.hand_ins else []
    if foreign:
        notes.append(f"Answers to other questions, not counted: {_numbered('seat', foreign)}.")
    if doubled:
        notes.append(f"Two hand-ins, so the fuller one counts: {_numbered('seat', doubled)}.")
    if found.damaged:
        notes.append(f"A typo or cut short, not counted: {_numbered('line', found.damaged)}.")
    return notes


def collect(work: Work, text: str) -> list[str]:
    """Add a text's result codes to a teacher's pool, and its hand-ins to their marks.

    Returns:
        Notes on what was read, and on what was not counted.
    """
    refuse_if_too_long(text)
    found = find_hand_ins(text)
    results = find_codes(found.rest)
    if not (results.entries or found.hand_ins or found.damaged):
        raise BadFile(NO_CODES)
    notes = []
    if results.entries and work.pool:
        work.pool.add(results.entries)
        notes.append(f"Result codes read: {len(results.entries)}.")
    elif results.entries:
        notes.append("Result codes count only in their own class, which is not open here.")
    notes += add_hand_ins(work.hand_ins, found, work.source, work.quiz_of)
    if results.bare_lines and not found.hand_ins:
        notes.append(f"No code on {_numbered('line', results.bare_lines)}.")
    return notes
