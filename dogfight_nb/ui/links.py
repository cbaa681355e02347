"""Opens whatever a link or a code stands for. docs/guides/links.md lists them all.

A link is the menu's address, then "#", then a target. A target is a code, or a word and a name
with "/" between, such as "play/aces".
"""

from collections.abc import Callable
from urllib.parse import quote, unquote

from dogfight_nb.builder.ready_made import ready_made
from dogfight_nb.classroom import codes
from dogfight_nb.classroom.question_codes import question_from
from dogfight_nb.common.errors import BadOption, listed, quoted
from dogfight_nb.framework.registry import spec_named

from . import learn
from .builder.screen import BuilderScreen
from .challenge import ChallengeScreen
from .game.first_game import open_first_game
from .lab.lessons_screen import LessonsScreen, lesson_work, open_code
from .puzzles.screen import open_puzzles
from .screen import ScreenSession

LONGEST_LINK = 2 * codes.LONGEST_CODE


def open_learn(session: ScreenSession, game: str) -> None:
    """Open a game's challenges, where this browser left off."""
    if not (series := spec_named(game).challenges):
        raise BadOption("That game has no challenges. Play it, and open its Rules.")
    session.open(ChallengeScreen(learn.place_in(session.progress, series), series))


def open_lesson(session: ScreenSession, name: str) -> None:
    """Open the list of lessons, and over it the one that is named, if any."""
    work = lesson_work(name.replace("-", " ")) if name else None
    session.open(lessons := LessonsScreen())
    if work:
        lessons.open_work(work)


def open_builder(session: ScreenSession, name_or_code: str) -> None:
    """Open the builder: afresh, on a ready-made question, or on the one in a code."""
    model = None
    if name_or_code:
        is_code = any(letter.isdecimal() for letter in name_or_code)
        model = question_from(name_or_code) if is_code else ready_made(name_or_code)
    session.open(BuilderScreen(model))


OPENERS: dict[str, Callable[[ScreenSession, str], None]] = {
    "play": open_first_game,
    "learn": open_learn,
    "lesson": open_lesson,
    "build": open_builder,
    "puzzles": open_puzzles,
}


def open_target(session: ScreenSession, text: str) -> None:
    """Open a target, or a whole link, as it was typed or pasted."""
    if len(text) > LONGEST_LINK:
        raise BadOption(f"That is too long for a link or a code: over {LONGEST_LINK:,} characters.")
    # Chat apps and sentences leave marks round a link.
    target = unquote(text).rpartition("#")[2].strip(" \t\r\n.,<>()/\"'")
    word, has_name, name = target.partition("/")
    if opener := OPENERS.get(word.lower()):
        opener(session, name.lower())
    elif word.lower() in ("http:", "https:"):
        raise BadOption("That link names no game or lesson. Open it in the address bar.")
    elif has_name:
        raise BadOption(f"A link cannot open {quoted(word)}. It begins with {listed(OPENERS)}.")
    elif codes.is_for_a_room(target) and (join_page := session.front_page.join_page):
        session.order({"visit": f"{join_page}?code={quote(codes.plain(target))}"})
    else:
        open_code(session, target)
