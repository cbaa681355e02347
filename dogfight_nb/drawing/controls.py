"""Buttons and forms. The attributes that the script acts on are in docs/guides/adding-a-game.md."""

from collections.abc import Mapping
from typing import Any

from dogfight_nb.common.options import Number, OneOf, OptionKind, Setting, Switch

from .commands import Command
from .icons import icon
from .markup import Markup, el


def button(*children: Any, look: str = "", **attributes: Any) -> Markup:
    """`look` is "primary", "quiet", or other classes."""
    classes = "df-primary" if look == "primary" else "df-quiet" if look == "quiet" else look
    return el("button.df-button", children, type="button", class_=classes, **attributes)


def tool(picture: str, caption: str, command: Command | str, **attributes: Any) -> Markup:
    """A toolbar button: an icon over a word."""
    return el(
        "button.df-tool",
        icon(picture),
        el("span", caption),
        type="button",
        data_ui=command,
        **attributes,
    )


def upload(
    content: Any, command: Command | str, accept: str, look: str = "df-tool", multiple: bool = False
) -> Markup:
    """A button that picks a file, or several if `multiple`, and sends it with the command."""
    picker = el(
        "input.df-unseen", type="file", accept=accept, data_upload=command, multiple=multiple
    )
    return el("label", content, picker, class_=look)


def hotspot(label: str, *children: Any, **attributes: Any) -> Markup:
    """A part of a picture that works as a button."""
    return el("g.df-hotspot", children, role="button", tabindex=0, aria_label=label, **attributes)


def field(name: str, kind: OptionKind, value: Any, **attributes: Any) -> Markup:
    """The labelled control for one option."""
    shown = kind.to_text(value)
    if isinstance(kind, Switch):
        box = el("input", type="checkbox", name=name, checked=shown == "True", **attributes)
        return el("label.df-field.df-switch", box, el("span", kind.label))
    if isinstance(kind, OneOf):
        choices = (
            el(
                "option",
                kind.to_words(each),
                value=kind.to_text(each),
                selected=kind.to_text(each) == shown,
            )
            for each in kind.choices
        )
        control = el("select", choices, name=name, **attributes)
    elif isinstance(kind, Number):
        limits = {"min": kind.low, "max": kind.high}
        control = el("input", type="number", name=name, value=shown, **limits, **attributes)
    else:
        control = el("input", type="text", name=name, value=shown, title=kind.allowed, **attributes)
    return el("label.df-field", el("span", kind.label), control)


def text_field(name: str, words: str, value: Any = "", **attributes: Any) -> Markup:
    box = el(
        "input",
        type="text",
        name=name,
        value=value,
        autocomplete="off",
        autocorrect="off",
        spellcheck="false",
        **attributes,
    )
    return el("label.df-field", el("span", words), box)


def fields(settings: Mapping[str, Setting], values: Mapping[str, Any], **attributes: Any) -> Markup:
    """Controls for a set of options. `options.from_form` reads them back."""
    return el(
        "div.df-fields",
        (
            field(name, kind, values.get(name, default), **attributes)
            for name, (kind, default) in settings.items()
        ),
    )


def pills(name: str, label: str, choices: Mapping[str, str], chosen: str) -> Markup:
    """One of a few, side by side."""
    options = (
        el(
            "label",
            el("input", type="radio", name=name, value=value, checked=value == chosen),
            words,
        )
        for value, words in choices.items()
    )
    return el("fieldset.df-pills", el("legend", label), options)
