"""The parts of the host's forms."""

from collections.abc import Iterable, Mapping
from typing import Any

from dogfight_nb.drawing.markup import Markup, el


def _labelled(label: str, control: Markup) -> Markup:
    return el("label.df-field", el("span", label), control)


def select(name: str, label: str, choices: Mapping[Any, str] | Iterable[Any], value: Any) -> Markup:
    words = choices if isinstance(choices, Mapping) else {each: each for each in choices}
    options = (el("option", words[key], value=str(key), selected=key == value) for key in words)
    return _labelled(label, el("select", options, name=name))


def grouped(name: str, label: str, groups: Mapping[str, Iterable[str]], value: str) -> Markup:
    """A choice under headings. An empty value means none."""

    def option(each: str) -> Markup:
        return el("option", each or "None", value=each, selected=each == value)

    parts = (el("optgroup", map(option, names), label=key) for key, names in groups.items())
    return _labelled(label, el("select", not value and option(""), parts, name=name))


def entry(name: str, label: str, value: Any = "") -> Markup:
    """A field for text, or for a count if the value is one."""
    kind = {"type": "number", "min": 0} if isinstance(value, int) else {"type": "text"}
    return _labelled(label, el("input", name=name, value=value, autocomplete="off", **kind))


def tick(name: str, label: Any, ticked: bool) -> Markup:
    box = el("input", type="checkbox", name=name, checked=ticked)
    return el("label.df-field.df-switch", box, el("span", label))


def count_in(fields: Mapping[str, str], name: str) -> int | str:
    """What was typed, as a number if it is one. The rules refuse anything else."""
    text = fields.get(name, "").strip() or "0"
    return int(text) if text.removeprefix("-").isdecimal() and len(text) < 20 else text
