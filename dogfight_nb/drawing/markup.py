"""HTML and SVG that escapes by default.

MarkupSafe and the builders on top of it have no pure-Python wheel, which JupyterLite needs.
"""

from base64 import b64encode
from collections.abc import Iterable
from functools import cache
from html import escape
from types import FunctionType, MethodType
from typing import Any, TypeAlias

Attribute: TypeAlias = Any
"""The value of an element's attribute: text, a number, a command, True, False or None."""

_VOID = frozenset({"br", "hr", "img", "input", "meta"})
_FUNCTIONS = frozenset({FunctionType, MethodType})


class Markup(str):
    """Text that is already safe to put in a page."""

    __slots__ = ()


def join(*children: object) -> Markup:
    """Put pieces of markup one after another.

    Args:
        *children: Text, numbers, markup, or iterables of them. Text is escaped, and None and False
            are left out.
    """
    return Markup("".join([_child(child) for child in children]))


def _child(child: object) -> str:
    if type(child) is Markup:
        return child
    if child is None or child is False:
        return ""
    if isinstance(child, str) or not hasattr(child, "__iter__"):
        return escape(str(child), quote=False)
    return "".join([_child(inner) for inner in child])


def coordinate(value: float) -> str:
    """Write a `value` for SVG, to two decimal places and alike on every machine."""
    return f"{round(value + 1e-7, 2) + 0.0:g}"


@cache
def _attribute(keyword: str) -> str:
    return keyword.rstrip("_").replace("_", "-")


def el(selector: str, /, *children: object, **attributes: Attribute) -> Markup:
    """Make an HTML or SVG element.

    Args:
        selector: The tag, and any classes after dots, such as "p.note".
        *children: Its content, as for `join`.
        **attributes: Underscores in their names become hyphens. True gives a bare attribute, and
            None or False none at all. `class_` adds to the selector's classes.

    Examples:
        >>> print(kit.el("p.note", "1 < 2", data_key=3))
        <p class="note" data-key="3">1 &lt; 2</p>
    """
    tag, _, classes = selector.partition(".")
    classes = f"{classes.replace('.', ' ')} {attributes.pop('class_', None) or ''}".strip()
    parts = [f'<{tag} class="{escape(classes)}"' if classes else f"<{tag}"]
    for keyword, value in attributes.items():
        if value is None or value is False:
            continue
        if type(value) is float:
            value = coordinate(value)
        elif type(value) in _FUNCTIONS:
            raise TypeError(
                f"A control cannot call {value.__qualname__}, which is not a command. "
                "Put @command above it, or @kit.board_command if it belongs to a board."
            )
        elif type(value) is not int:
            value = "" if value is True else escape(str(value))
        parts.append(f' {_attribute(keyword)}="{value}"')
    if tag in _VOID:
        return Markup("".join(parts) + "/>")
    return Markup(f"{''.join(parts)}>{_child(children)}</{tag}>")


def svg(
    width: float, height: float, *children: object, label: str = "", **attributes: Attribute
) -> Markup:
    """Make a picture that scales to fit its place.

    Args:
        width: Its width, in its own coordinates.
        height: Its height.
        *children: Its parts.
        label: What a screen reader says for it. Without one it is only decoration.
        **attributes: More attributes for the element, as for `el`.
    """
    described = {"role": "img", "aria_label": label} if label else {"aria_hidden": "true"}
    box = f"0 0 {coordinate(width)} {coordinate(height)}"
    return el("svg", children, viewBox=box, **(described | attributes))


def moved(
    x: float, y: float, *children: object, scale: float = 1, **attributes: Attribute
) -> Markup:
    """Group some parts of a picture, and shift them.

    Args:
        x: How far to the right.
        y: How far down.
        *children: The parts.
        scale: How many times larger to draw them.
        **attributes: More attributes for the element, as for `el`.
    """
    zoom = "" if scale == 1 else f" scale({scale:.4g})"
    return el(
        "g", children, transform=f"translate({coordinate(x)} {coordinate(y)}){zoom}", **attributes
    )


def repeated(shape: str, places: Iterable[tuple[float, float]]) -> str:
    """Path data for a shape, given in relative steps, at each place. One path draws quickest."""
    return "".join(f"M{coordinate(x)} {coordinate(y)}{shape}" for x, y in places)


def text(x: float, y: float, words: object, size: float = 13, **attributes: Attribute) -> Markup:
    """Write centred words in a picture, in the theme's ink.

    Args:
        x: Where their middle is.
        y: Where their baseline is.
        words: The words, or a number.
        size: The size of the font.
        **attributes: More attributes for the element, as for `el`.
    """
    defaults = {"text_anchor": "middle", "fill": "currentColor", "font_weight": 600}
    return el("text", words, x=x, y=y, font_size=size, **(defaults | attributes))


def standalone(picture: Markup) -> bytes:
    """An SVG as a file, with what it would have taken from the page and does not set itself."""
    from_the_page = {
        "xmlns": "http://www.w3.org/2000/svg",
        "color": "#14283c",
        "font-family": "system-ui, Helvetica, Arial, sans-serif",
    }
    opening_tag = picture.partition("<svg")[2].partition(">")[0]
    added = "".join(
        f' {name}="{value}"'
        for name, value in from_the_page.items()
        if f' {name}="' not in opening_tag
    )
    return picture.replace("<svg", f"<svg{added}", 1).encode()


def image(picture: Markup, alt: str, width: int) -> Markup:
    """An SVG as an <img>, the one form that an untrusted notebook shows."""
    source = "data:image/svg+xml;base64," + b64encode(standalone(picture)).decode()
    return el("img", src=source, alt=alt, width=width)
