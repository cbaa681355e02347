"""The map: each side's targets and air force, the bombing run, and the score sheets."""

from collections import Counter
from collections.abc import Iterator
from math import ceil

from dogfight_nb.kit import Scene, counted
from dogfight_nb.kit.drawing import Markup, burst, el, posed, smoke, svg

from ..rules.lines import target_words
from ..rules.moves import Name
from ..rules.options import SIDES, Force, by_value, worth
from ..rules.view import SideView, WaveView
from . import pieces
from .reading import all_targets, is_campaign, view_of

ACROSS = 5


def in_words(scene: Scene, seat: int) -> str:
    """Describe a side's targets for a screen reader."""
    sides = view_of(scene)["sides"]
    standing = target_words(sides[seat]["targets"])
    aims = target_words(sides[1 - seat]["aims"])
    return f"{SIDES[seat]} defends {standing}. Under attack: {aims}."


def targets(scene: Scene, seat: int, across: int = ACROSS) -> Markup:
    """Draw a side's targets. In a campaign, those that the enemy has named are marked."""
    sides = view_of(scene)["sides"]
    named = sides[1 - seat]["aims"] if is_campaign(scene) else ""
    return pieces.ground(all_targets(scene), sides[seat]["targets"], named, across)


def size(scene: Scene, across: int = ACROSS) -> tuple[int, int]:
    """Give the width and height of what `targets` draws."""
    count = len(all_targets(scene))
    return min(count, across) * pieces.PLOT_WIDTH, ceil(count / across) * pieces.PLOT_HEIGHT


def force_of(scene: Scene, seat: int) -> Force | None:
    """Count a side's planes at home, or during a bombing run those in the air."""
    side = view_of(scene)["sides"][seat]
    if view_of(scene)["phase"] != "bomb":
        return Force(*side["reserve"]) if side["reserve"] else None
    bombers = sum(plane["bomber"] for plane in side["planes"])
    return Force(len(side["planes"]) - bombers, bombers)


def bombing_run(scene: Scene, seat: int) -> Iterator[Markup]:
    """Draw the enemy bomber that is over this side's ground, if there is one."""
    run = scene.showing("aimed", "bombed")
    if not run or run["seat"] == seat:
        return
    laid = pieces.plots(all_targets(scene), view_of(scene)["sides"][seat]["targets"], ACROSS)
    alike = [(stands, x + 31, y + 26) for rank, stands, x, y in laid if rank == run["target"]]
    ruins = sum(not stands for stands, _, _ in alike)
    _, x, y = alike[ruins - 1 if run.get("hit") else ruins]
    if "hit" in run:
        yield el("g", data_sound="bomb" if run["hit"] else "miss", data_key=scene.beat)
        yield burst(x, y, scene.beat, 1.4) if run["hit"] else smoke(x + 24, y + 22, scene.beat)
    bomber = pieces.plane(1 - seat, True, 52)
    yield posed("bomber", (x + (48 if "hit" in run else -34), y, 90), bomber)


def _previews(scene: Scene, seat: int) -> Iterator[Markup]:
    """Draw sights on the targets of whichever list is pointed at."""
    standing = view_of(scene)["sides"][seat]["targets"]
    for move in scene.actions:
        if isinstance(move, Name) and scene.me and scene.me.number != seat:
            sights = pieces.sights(all_targets(scene), standing, move.targets, ACROSS)
            yield el("g", sights, data_shown_by=move)


def _country(scene: Scene, seat: int) -> Markup:
    kinds = zip(force_of(scene, seat) or (), ("fighter", "bomber"), strict=False)
    planes = [
        el("span", pieces.plane_icon(seat, kind == "bomber"), counted(number, kind))
        for number, kind in kinds
    ]
    drawn = targets(scene, seat), bombing_run(scene, seat), _previews(scene, seat)
    return el(
        "div.df-panel.squadron-country",
        el("b", f"{SIDES[seat]}'s ground"),
        svg(*size(scene), drawn, label=in_words(scene, seat)),
        el("div.squadron-force", planes or "No air force to be seen yet"),
    )


def _wave_in_flight(side: SideView) -> WaveView:
    named = side["named"] or ""
    hit = by_value("".join((Counter(named) - Counter(side["aims"])).elements()))
    return {"sent": side["sent"] or [], "named": named, "destroyed": hit, "kills": side["kills"]}


def _row(number: int, wave: WaveView, penalty: int) -> Markup:
    charged = penalty if len(wave["destroyed"]) < len(wave["named"]) else 0
    entries = (
        "{} + {}".format(*wave["sent"]),
        wave["kills"],
        wave["named"] or "–",
        wave["destroyed"] or "–",
        worth(wave["destroyed"]),
        f"−{charged}" if charged else "–",
    )
    return el("tr", el("th", number, scope="row"), (el("td", entry) for entry in entries))


def _score_sheet(scene: Scene, seat: int) -> Markup | None:
    """Draw a side's waves, newest first. Their points and penalties add up to its score."""
    view = view_of(scene)
    side = view["sides"][seat]
    war_won = bool(side["targets"]) != bool(view["sides"][1 - seat]["targets"])
    penalty = 0 if war_won else view["options"]["penalty"]
    rows = [_row(number, wave, penalty) for number, wave in enumerate(side["sheet"], 1)]
    if view["phase"] == "bomb":
        rows.append(_row(len(rows) + 1, _wave_in_flight(side), penalty=0))
    if not rows:
        return None
    charged = side["points"] - side["score"]
    total = f"{side['points']} − {charged} = {side['score']}".replace("-", "−")
    heads = ("wave", "sent", "kills", "named", "hit", "points", "penalty")
    label = "War won: no penalties" if war_won else f"{SIDES[seat]}'s score"
    return el(
        "div.df-panel.squadron-sheet",
        el(
            "table",
            el("thead", el("tr", (el("th", head) for head in heads))),
            el("tbody", reversed(rows)),
            el("tfoot", el("tr", el("th", label, colspan=5), el("td", total, colspan=2))),
        ),
        tabindex=0,
        role="group",
        aria_label=f"{SIDES[seat]}'s score sheet. Planes sent are fighters + bombers.",
    )


def both_countries(scene: Scene) -> Markup:
    """Draw the map: each side's targets, air force and score sheet."""
    sheets = [_score_sheet(scene, seat) if is_campaign(scene) else None for seat in (0, 1)]
    scoring = (
        "Only bombers score: a factory (K) is worth 3, a bridge (Q) 2 and a lorry (J) 1. "
        f"A wave that leaves a named target standing costs {view_of(scene)['options']['penalty']}."
    )
    return el(
        "div.squadron-map",
        (
            el(f"div.squadron-side-{seat}", _country(scene, seat), sheet)
            for seat, sheet in enumerate(sheets)
        ),
        is_campaign(scene) and not any(sheets) and el("p.df-panel.squadron-scoring", scoring),
    )
