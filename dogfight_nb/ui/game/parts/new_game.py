"""Setting up a new game, and saying who plays one."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from dogfight_nb.common.errors import BadOption
from dogfight_nb.common.options import from_form, settings_of
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button, fields, pills, tool
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.framework.bots import LEVELS
from dogfight_nb.framework.registry import new_game
from dogfight_nb.framework.scene import Scene

from ...screen import Click, Link
from ..match import HUMAN, OWN_BOT, Player, players_named
from ..part import Part, Sheet
from .saving import Saving, move_on

if TYPE_CHECKING:
    from ..screen import GameScreen

_SOURCES_OF_CHANCE = {"seeded": "On screen", "table": "Real ones"}


class NewGame(Part):
    """The form for a new game's players, dice and options."""

    def more_tools(self, scene: Scene) -> object:
        return tool("new", "New game and options", self.on_setup)

    def ending_buttons(self, scene: Scene) -> object:
        return button(
            icon("sliders"),
            look="df-spare",
            data_ui=self.on_setup,
            aria_label="New game and options",
            title="New game and options",
        )

    @command
    def on_setup(self, click: Click) -> None:
        """Open the form, or fill it in from the preset that the click names."""
        rules, options = self.game.rules, self.game.options
        if click.value:
            options = rules.options.read(rules.presets.get(click.value, {})).as_dict()
        form = partial(self._form, {**click.fields, **options}, self.screen.session.clicks)
        self.screen.dialog = Sheet("New game", form)

    @command
    def on_new(self, click: Click) -> None:
        options = from_form(settings_of(self.game.rules.options), click.fields)
        game = new_game(self.game.name, chance=click.fields.get("@chance", "seeded"), **options)
        move_on(self.screen, game, self._players_chosen(click))
        if self.screen.match.shares_secrets:
            self.screen.keep_from_now()

    @command
    def on_seats(self, click: Click) -> None:
        self.screen.start(self.game, self._players_chosen(click))

    def _players_chosen(self, click: Click) -> list[Player]:
        present = self.game.players or ("", "")
        names = [click.fields.get(f"@seat{seat}", present[seat]) for seat in (0, 1)]
        if players := players_named(names, self.screen.match.players):
            return players
        raise BadOption("Choose who flies each side first.")

    def _form(self, values: Mapping[str, Any], version: int, scene: Scene) -> Markup:
        """Draw the form. A new `version` replaces whatever was typed in its options."""
        game, rules = self.game, self.game.rules
        present = [OWN_BOT if callable(player) else player for player in self.screen.match.players]
        seats = _seats(self.screen, [values.get(f"@seat{seat}", present[seat]) for seat in (0, 1)])
        chance = values.get("@chance", "table" if game.uses_real_dice else "seeded")
        presets = (
            button(name, data_ui=self.on_setup.given(name), data_discard=True)
            for name in ("Standard", *rules.presets)
        )
        is_unfinished = bool(game.moves) and not game.outcome
        return el(
            "div.df-setup",
            el("div.df-row", seats, pills("@chance", "Dice and cards", _SOURCES_OF_CHANCE, chance)),
            el("div.df-row", el("b", "Rules"), presets),
            el("div", fields(settings_of(rules.options), values), data_key=f"options-{version}"),
            el(
                "div.df-row.df-footer",
                button(
                    icon("play"), "Start", look="primary", data_ui=self.on_new, data_submit=True
                ),
                is_unfinished and el("span.df-muted", "The game in progress stays in Saved work."),
                is_unfinished
                and button(icon("download"), "Download it", data_ui=Saving.on_download),
                button(icon("people"), "Hand out as a code", data_ui=Link.HANDOUT),
            ),
            data_form=f"new-game:{game.name}",
        )


def _seats(screen: "GameScreen", chosen: Sequence[str]) -> Markup:
    groups = []
    for seat, side in enumerate(screen.game.sides):
        choices = {HUMAN: "A person"} | {level: level.title() for level in LEVELS}
        if callable(screen.match.players[seat]):
            choices[OWN_BOT] = "Your bot"
        groups.append(pills(f"@seat{seat}", f"Who flies {side}?", choices, chosen[seat]))
    return join(groups)


def who_is_playing(screen: "GameScreen") -> Markup:
    """Ask who plays a saved game. It takes the whole screen, so that no hand is drawn."""
    heading = f"Who is playing {screen.game.rules.title}?"
    form = el(
        "div.df-panel",
        el("p", "This saved game does not say. Nothing is shown or played until you do."),
        _seats(screen, (HUMAN, HUMAN)),
        button(icon("play"), "Open the game", look="primary", data_ui=NewGame.on_seats),
        data_form=True,
    )
    return join(
        el("div.df-header", screen.back_button(), el("h2", heading)), el("div.df-who", form)
    )
