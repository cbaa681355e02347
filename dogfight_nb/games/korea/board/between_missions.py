"""Between missions: the score, the last debrief and the pilots."""

from collections.abc import Iterator

from dogfight_nb.kit import Scene, counted, drawing, listed
from dogfight_nb.kit.drawing import Markup, button, el, icon, in_the_sky, join, moved, svg, text

from ..rules.muster import usual_raider
from ..rules.state import SIDES
from ..rules.view import CampaignView, PilotView, RecordView
from . import rolls
from .host.house_values import fly_on
from .host.sheet import link
from .parts import (
    LIVERIES,
    campaign,
    is_club,
    mission_name,
    points,
    progress,
    score_table,
    silhouette,
    skill_badge,
    title,
)

_FATES = {"returned": " (safe)", "POW": " (captured)", "MIA": " (missing)", "KIA": " (killed)"}
_MOST_CARDS = 6
_SWEEP = "Jets against jets. Shoot down half of the enemy to drive them off."
_RAID = "Three bombers run for their target, and enemy fighters try to stop them."
_HOW = el(
    "div.df-panel.korea-stack",
    el("h3", "How it works"),
    el("p", el("b", "1. Set up. "), "Dice decide who flies, and who finds whom."),
    el("p", el("b", "2. Fight. "), "Choose a move in secret. All move, then all fire."),
    el("p", el("b", "3. Come home. "), "Hits train your pilots. Most points wins."),
    el("small", "The dogfight is our own design. It is not Check Your 6!."),
)


def _banner(view: CampaignView) -> Markup:
    """Two formations closing, 480 by 130, with the score between them."""
    parts: list[Markup] = []
    for seat, way in ((0, 1), (1, -1)):
        plane = el(
            "g", drawing.plane("swept jet", LIVERIES[seat], 50), transform=f"rotate({90 * way})"
        )
        for back, y in ((54, 26), (54, 104), (0, 65)):
            x = 240 - way * (128 + back)
            trail = el("path", d=f"M{x - way * 24} {y}h{-way * 70}", stroke="#fff", stroke_width=4)
            parts += [el("g", trail, opacity=0.6), moved(x, y, plane)]
        parts.append(text(240 - way * 50, 82, points(view["points"][seat]), 34, font_weight=800))
        parts.append(text(240 - way * 52, 101, SIDES[seat], 12))
    return join(parts, text(240, 36, progress(view), 17), text(240, 121, "victory points", 11))


def picture(view: CampaignView) -> Markup:
    """For a stored notebook."""
    lines = (
        text(
            240,
            166 + 20 * row,
            f"{each['name']}: {each['aircraft']}, {each['level']}, "
            f"{counted(each['kills'], 'kill')}, {each['status']}",
            13,
        )
        for row, each in enumerate(view["pilots"][:8])
    )
    height = 160 + 20 * min(8, len(view["pilots"]))
    return in_the_sky(480, height, moved(0, 8, _banner(view)), lines, label=progress(view))


def stage(scene: Scene) -> Markup:
    view = campaign(scene)
    un, communist = map(points, view["points"])
    score = f"{progress(view)}. Victory points: {SIDES[0]} {un}, {SIDES[1]} {communist}."
    warning = f"⚠ {counted(len(view['conflicts']), 'conflict')} after a correction"
    flown = bool(view["missions"])
    body = el(
        "div.korea-room",
        svg(480, 130, _banner(view), label=score, class_="korea-banner"),
        bool(view["conflicts"]) and link(warning, "records"),
        el("div.korea-sides", (el("div.korea-side", _cards(view, seat)) for seat in (0, 1))),
        _debrief(scene, view["missions"][-1]) if flown else _HOW,
        not view["players"] and el("p.df-panel", "The roster is empty. Add your club's players."),
        tabindex=0,
        class_=flown and "korea-debrief",
    )
    sheets = el(
        "div.korea-sheet-links",
        link("Roster", "roster"),
        link("Records", "records"),
        link("House values", "house"),
        scene.view["outcome"]
        and button("Fly on", look="primary", data_ui=fly_on, title="Go on with no last mission"),
    )
    return el("div.korea-between", body, not (scene.in_challenge or scene.shared) and sheets)


def _verdict(record: RecordView) -> str:
    un, communist = record["points"]
    if un == communist:
        return "The mission was a draw."
    return f"The {SIDES[communist > un]} side did better, by {points(abs(un - communist))}."


def _debrief(scene: Scene, record: RecordView) -> Markup:
    number, ending = record["number"], []
    for event in scene.events:
        if event.kind == "begun":
            number = event.facts["number"]
        elif event.kind == "over" and number == record["number"]:
            ending = [" ", event.text]
    fallen = [
        each["name"] + _FATES.get(each["fate"], "")
        for each in record["planes"]
        if each["condition"] == "destroyed"
    ]
    return el(
        "div.df-panel.korea-stack",
        el("h3", f"Debrief: mission {record['number']}, {title(record)}"),
        el("p", el("b", _verdict(record)), ending),
        score_table(record),
        el("p", f"Planes lost: {listed(fallen, 'and')}." if fallen else "Nobody was shot down."),
    )


def _cards(view: CampaignView, seat: int) -> list[Markup]:
    """A side's most experienced active pilots."""
    types = {each["name"] for each in view["aircraft"] if each["seat"] == seat}
    pilots = [p for p in view["pilots"] if p["status"] == "Active" and p["aircraft"] in types]
    pilots.sort(key=lambda pilot: -pilot["experience"])
    return [_card(view, pilot) for pilot in pilots[:_MOST_CARDS]]


def _news(view: CampaignView, pilot: PilotView) -> Iterator[str]:
    for each in view["news"]:
        if each["replaced_by"] == pilot["name"]:
            yield f"replaces {each['name']}"
        elif each["name"] == pilot["name"] and each["earned"]:
            yield f"+{each['earned']} exp."
            yield from ["promoted"] * bool(each["promoted"]) + ["now an ace"] * each["ace"]


def _card(view: CampaignView, pilot: PilotView) -> Markup:
    record = f"{pilot['experience']} exp., {counted(pilot['kills'], 'kill')}"
    news = ", ".join(_news(view, pilot))
    return el(
        "div.df-panel.korea-pilot.korea-card",
        silhouette(view, pilot["aircraft"]),
        el(
            "span",
            el("b", pilot["name"]),
            pilot["ace"] and el("small", " ace"),
            news and el("small", " ", el("span.df-gain", news)),
            skill_badge(pilot["level"], el("small", record)),
        ),
    )


def tray(scene: Scene) -> Markup:
    view = campaign(scene)
    if scene.view["outcome"]:
        more = el("p.df-panel", el("b", "Fly on"), " keeps these pilots. A rematch starts afresh.")
        return join(
            not (scene.in_challenge or scene.shared) and more,
            rolls.panel(scene, "bombing", "survival", most=3),
        )
    raider, club = usual_raider(len(view["missions"])), is_club(view)
    start = button(
        icon("play"),
        "Start the mission",
        look="" if club else "primary",
        data_action="@auto:start",
        data_focus=True,
    )
    usual = el(
        "div.df-panel.korea-stack",
        el("h3", f"{'Or fly' if club and scene.me else 'Next'}: {mission_name(raider)}"),
        el("p", _SWEEP if raider is None else _RAID),
        scene.me and start,
    )
    muster = (scene.me and not scene.shared) and el(
        "div.df-panel.korea-stack",
        el("h3", "A club evening") if club else el("small", "To choose the players and planes:"),
        link((icon("list"), "Muster a mission"), "muster", look="primary" * club),
    )
    latest = bool(view["missions"]) and rolls.panel(scene, "bombing", "survival")
    return join((muster, usual) if club else (usual, muster), latest)
