"""HTML and SVG that escapes by default.

MarkupSafe and the builders on top of it have no pure-Python wheel, which JupyterLite needs.
"""

from base64 import b64encode
from collections.abc import Iterable
from functools import cache
from html import escape
from typing import Any

_VOID = frozenset({"br", "hr", "img", "input", "meta"})


class Markup(str):
    """Text that is already safe to put in a page."""

    __slots__ = ()


def join(*children: Any) -> Markup:
    """Markup from text, numbers, markup and iterables of them. None and False are left out."""
    return Markup("".join([_child(child) for child in children]))


def _child(child: Any) -> str:
    if type(child) is Markup:
        return child
    if child is None or child is False:
        return ""
    if isinstance(child, str) or not hasattr(child, "__iter__"):
        return escape(str(child), quote=False)
    return "".join([_child(each) for each in child])


def coordinate(value: float) -> str:
    """A coordinate, short and the same on every machine."""
    return f"{round(value + 1e-7, 2) + 0.0:g}"


@cache
def _attribute(keyword: str) -> str:
    return keyword.rstrip("_").replace("_", "-")


def el(selector: str, /, *children: Any, **attributes: Any) -> Markup:
    """An element, such as `el("p.note", text, data_key=3)`.

    Underscores in attribute names become hyphens. True gives a bare attribute,
    and None or False none at all. `class_` adds to the selector's classes.
    """
    tag, _, classes = selector.partition(".")
    classes = f"{classes.replace('.', ' ')} {attributes.pop('class_', None) or ''}".strip()
    parts = [f'<{tag} class="{escape(classes)}"' if classes else f"<{tag}"]
    for keyword, value in attributes.items():
        if value is None or value is False:
            continue
        if type(value) is float:
            value = coordinate(value)
        elif type(value) is not int:
            value = "" if value is True else escape(str(value))
        parts.append(f' {_attribute(keyword)}="{value}"')
    if tag in _VOID:
        return Markup("".join(parts) + "/>")
    return Markup(f"{''.join(parts)}>{_child(children)}</{tag}>")


def svg(width: float, height: float, *children: Any, label: str = "", **attributes: Any) -> Markup:
    """A picture that scales to fit. Without a label it is decoration."""
    described = {"role": "img", "aria_label": label} if label else {"aria_hidden": "true"}
    box = f"0 0 {coordinate(width)} {coordinate(height)}"
    return el("svg", children, viewBox=box, **(described | attributes))


def moved(x: float, y: float, *children: Any, scale: float = 1, **attributes: Any) -> Markup:
    """An SVG group, shifted and scaled."""
    zoom = "" if scale == 1 else f" scale({scale:.4g})"
    return el(
        "g", children, transform=f"translate({coordinate(x)} {coordinate(y)}){zoom}", **attributes
    )


def repeated(shape: str, places: Iterable[tuple[float, float]]) -> str:
    """Path data for a shape, given in relative steps, at each place. One path draws quickest."""
    return "".join(f"M{coordinate(x)} {coordinate(y)}{shape}" for x, y in places)


def text(x: float, y: float, words: Any, size: float = 13, **attributes: Any) -> Markup:
    """Centred SVG text in the theme's ink."""
    defaults = {"text_anchor": "middle", "fill": "currentColor", "font_weight": 600}
    return el("text", words, x=x, y=y, font_size=size, **(defaults | attributes))


def standalone(picture: Markup) -> bytes:
    """An SVG as a file, with what it would have taken from the page."""
    return picture.replace(
        "<svg",
        '<svg xmlns="http://www.w3.org/2000/svg" color="#14283c" '
        'font-family="system-ui, Helvetica, Arial, sans-serif"',
        1,
    ).encode()


def image(picture: Markup, alt: str, width: int) -> Markup:
    """An SVG as an <img>, the one form that an untrusted notebook shows."""
    source = "data:image/svg+xml;base64," + b64encode(standalone(picture)).decode()
    return el("img", src=source, alt=alt, width=width)
