"""Buttons and forms. The attributes that the script acts on are in docs/internals/screens.md."""

from collections.abc import Mapping

from dogfight_nb.common.options import Number, OneOf, OptionKind, Setting, Switch

from .commands import Command
from .icons import icon
from .markup import Attribute, Markup, el


def button(*children: object, look: str = "", **attributes: Attribute) -> Markup:
    """Draw a button.

    Args:
        *children: What it shows.
        look: "primary" for the main choice, "quiet" for a minor one, or else CSS classes.
        **attributes: As for `el`. `data_action` plays a move, and `data_ui` calls a command.
    """
    classes = f"df-{look}" if look in ("primary", "quiet") else look
    return el("button.df-button", children, type="button", class_=classes, **attributes)


def tool(picture: str, caption: str, command: Command | str, **attributes: Attribute) -> Markup:
    """Draw a toolbar button, which is an icon over a word.

    Args:
        picture: The name of the icon.
        caption: The word.
        command: What it does.
        **attributes: More attributes for the element, as for `el`.
    """
    return el(
        "button.df-tool",
        icon(picture),
        el("span", caption),
        type="button",
        data_ui=command,
        **attributes,
    )


def upload(
    content: object,
    command: Command | str,
    accept: str,
    look: str = "df-tool",
    multiple: bool = False,
) -> Markup:
    """Draw a button that lets someone choose a file.

    Args:
        content: What it shows.
        command: What is called, with the file in `click.content`.
        accept: The endings to offer, such as ".csv,.xlsx".
        look: Its CSS classes.
        multiple: Whether several files may be chosen at once.
    """
    picker = el(
        "input.df-unseen", type="file", accept=accept, data_upload=command, multiple=multiple
    )
    return el("label", content, picker, class_=look)


def hotspot(label: str, *children: object, **attributes: Attribute) -> Markup:
    """Make a part of a picture work as a button, by mouse, touch and keyboard.

    Args:
        label: What a screen reader calls it.
        *children: That part of the picture.
        **attributes: As for `el`. `data_action` plays a move, and `data_ui` calls a command.
    """
    return el("g.df-hotspot", children, role="button", tabindex=0, aria_label=label, **attributes)


def field(name: str, kind: OptionKind, value: object, **attributes: Attribute) -> Markup:
    """Draw the labelled control for one option.

    Args:
        name: Its name in `click.fields`.
        kind: Its declaration, such as a `Number`, which decides the kind of control.
        value: The value to show.
        **attributes: More attributes for the element, as for `el`.
    """
    shown = kind.to_text(value)
    if isinstance(kind, Switch):
        box = el("input", type="checkbox", name=name, checked=shown == "True", **attributes)
        return el("label.df-field.df-switch", box, el("span", kind.label))
    if isinstance(kind, OneOf):
        choices = (
            el(
                "option",
                kind.to_words(choice),
                value=kind.to_text(choice),
                selected=kind.to_text(choice) == shown,
            )
            for choice in kind.choices
        )
        control = el("select", choices, name=name, **attributes)
    elif isinstance(kind, Number):
        limits = {"min": kind.low, "max": kind.high}
        control = el("input", type="number", name=name, value=shown, **limits, **attributes)
    else:
        control = el("input", type="text", name=name, value=shown, title=kind.allowed, **attributes)
    return el("label.df-field", el("span", kind.label), control)


def text_field(name: str, words: str, value: object = "", **attributes: Attribute) -> Markup:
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


def fields(
    settings: Mapping[str, Setting], values: Mapping[str, object], **attributes: Attribute
) -> Markup:
    """Draw the controls for a set of options. `from_form` reads them back.

    Args:
        settings: The declarations, from `settings_of`.
        values: The values to show, by name. Any other option shows its default.
        **attributes: More attributes for each control, as for `el`.
    """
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
