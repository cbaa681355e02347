"""Line icons, 24 across."""

from functools import cache

from dogfight_nb.common.errors import BadOption, listed, quoted

from .markup import Markup, el, svg

_STROKES = {
    "back": "M15 5L8 12L15 19",
    "forward": "M9 5L16 12L9 19",
    "first": "M17 5L10 12L17 19M6 5V19",
    "last": "M7 5L14 12L7 19M18 5V19",
    "close": "M6 6L18 18M18 6L6 18",
    "undo": "M8 4L3 9L8 14M3 9H14A6 6 0 0 1 14 21H9",
    "redo": "M16 4L21 9L16 14M21 9H10A6 6 0 0 0 10 21H15",
    "link": "M10 14L14 10M11 7L13 5A4.2 4.2 0 0 1 19 11L17 13M13 17L11 19A4.2 4.2 0 0 1 5 13L7 11",
    "again": "M20 4V10H14M20 10A8.5 8.5 0 1 0 19 17",
    "odds": "M19 5L5 19M7 4.5A2.5 2.5 0 1 0 7.01 4.5M17 14.5A2.5 2.5 0 1 0 17.01 14.5",
    "pace": "M3 6L11 12L3 18ZM13 6L21 12L13 18Z",
    "book": "M12 6Q8 3 3 5V19Q8 17 12 20Q16 17 21 19V5Q16 3 12 6V20",
    "new": "M12 5V19M5 12H19",
    "download": "M12 3V15M7 10L12 15L17 10M4 20H20",
    "upload": "M12 15V3M7 8L12 3L17 8M4 20H20",
    "folder": "M3 6H10L12 9H21V20H3Z",
    "bin": "M4 7H20M9 7V4H15V7M6 7L7 21H17L18 7M10 11V17M14 11V17",
    "play": "M7 4L20 12L7 20Z",
    "pause": "M8 5V19M16 5V19",
    "list": "M4 6H20M4 12H20M4 18H14",
    "lab": "M9 3H15M10 3V10L4.5 19Q4 21 6 21H18Q20 21 19.5 19L14 10V3M7 15H17",
    "hint": "M9 18H15M10 21H14M9 15C3 10 7 3 12 3C17 3 21 10 15 15Z",
    "chart": "M3 4V20H21M6 15L11 9L15 13L21 5",
    "print": "M7 8V3H17V8M7 17H3V8H21V17H17M7 13H17V21H7Z",
    "eye": "M2 12Q12 0 22 12Q12 24 2 12M12 9A3 3 0 1 0 12.01 9",
    "tick": "M4 13L10 19L20 6",
    "sight": "M12 5A7 7 0 1 0 12.01 5M12 1V8M12 16V23M1 12H8M16 12H23",
    "lock": "M5 11H19V21H5ZM8 11V7A4 4 0 0 1 16 7V11",
    "copy": "M9 9H20V21H9ZM5 15H4V3H15V5",
    "projector": "M4 9V4H9M15 4H20V9M20 15V20H15M9 20H4V15",
    "people": "M9 4A3.5 3.5 0 1 0 9.01 4M2 21Q2 14 9 14T16 21M16 4.5Q21 7.5 16 11M19 15q3 2 3 6",
    "dice": "M4 4H20V20H4ZM8.5 8.5H8.6M12 12H12.1M15.5 15.5H15.6",
    "dots": "M3 21H21M6 17H6.1M12 17H12.1M18 17H18.1M12 12H12.1M18 12H18.1M12 7H12.1",
    "tree": "M3 12H7L12 6H21M7 12L12 18H21M14 6L17 11H21",
    "sliders": "M3 7H21M3 17H21M9 3V11M16 13V21",
    "more": "M5 11A1 1 0 1 0 5.01 11M12 11A1 1 0 1 0 12.01 11M19 11A1 1 0 1 0 19.01 11",
    "sound": "M3 9H7L12 5V19L7 15H3ZM16 9Q18 12 16 15M19 6Q23 12 19 18",
    "mute": "M3 9H7L12 5V19L7 15H3ZM16 9.5L21 14.5M21 9.5L16 14.5",
    "unticked": "M4 4H20V20H4Z",
    "ticked": "M4 4H20V20H4ZM8 12L11 15L16 9",
    "star": "M12 3L14.8 9L21 9.7L16.4 14L17.6 20.4L12 17.2L6.4 20.4L7.6 14L3 9.7L9.2 9Z",
    "clock": "M12 3A9 9 0 1 0 12.01 3M12 7V12L15 14",
    "arrow": "M12 20V4M5 11L12 4L19 11",
}


@cache
def icon(name: str, turn: int = 0) -> Markup:
    """Draw the icon with this `name`, such as "dice". `turn` is in degrees clockwise."""
    if name not in _STROKES:
        known = listed(sorted(_STROKES), most=len(_STROKES))
        raise BadOption(f"There is no icon {quoted(name)}. Choose {known}.")
    stroke = el("path", d=_STROKES[name], transform=f"rotate({turn} 12 12)" if turn else None)
    return svg(24, 24, stroke, class_="df-icon")
