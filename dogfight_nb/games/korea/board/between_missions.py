"""Between missions: the score, the last report and the pilots."""

from collections.abc import Iterator

from dogfight_nb.kit import Scene, counted, listed
from dogfight_nb.kit.drawing import Markup, button, el, icon, join, svg, text

from ..rules.muster import usual_raider
from ..rules.state import SIDES
from ..rules.view import CampaignView, PilotView, RecordView
from . import cover, rolls, terrain
from .host.house_values import fly_on
from .host.sheet import link
from .parts import (
    campaign,
    is_club,
    mission_name,
    points,
    progress,
    score_table,
    skill_badge,
    title,
)
from .planes import icon_of

_FATES = {"returned": " (safe)", "POW": " (captured)", "MIA": " (missing)", "KIA": " (lost)"}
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
    """Draw two formations closing over the mountains, 480 by 130, with the score between them."""
    parts = [cover.mountains(480, 130)]
    for seat, way in ((0, 1), (1, -1)):
        for back, y in ((54, 26), (54, 104), (0, 65)):
            parts.append(cover.jet(seat, 240 - way * (132 + back), y, 90 * way, 50))
        parts.append(text(240 - way * 50, 82, points(view["points"][seat]), 34, font_weight=800))
        parts.append(text(240 - way * 52, 101, SIDES[seat], 12))
    parts += [text(240, 36, progress(view), 17), text(240, 121, "victory points", 11)]
    return el("g", parts, color="#f6f1da")


def picture(view: CampaignView) -> Markup:
    """Draw the score and the first few pilots, for a stored notebook."""
    pilots = view["pilots"][:8]
    lines = (
        text(
            240,
            156 + 20 * row,
            f"{pilot['name']}: {pilot['aircraft']}, {pilot['level']}, "
            f"{counted(pilot['kills'], 'kill')}, {pilot['status']}",
            fill=terrain.ON_PAPER.lines,
        )
        for row, pilot in enumerate(pilots)
    )
    height = 150 + 20 * len(pilots)
    paper = el("rect", width=480, height=height, fill=terrain.ON_PAPER.land)
    return svg(480, height, paper, _banner(view), lines, label=progress(view))


def stage(scene: Scene) -> Markup:
    """Show the score, the pilots, the last mission's report and the way to the host's sheets."""
    view = campaign(scene)
    un, communist = map(points, view["points"])
    score = f"{progress(view)}. Victory points: {SIDES[0]} {un}, {SIDES[1]} {communist}."
    warning = f"⚠ {counted(len(view['conflicts']), 'conflict')} after a correction"
    flown = bool(view["missions"])
    body = el(
        "div.korea-room",
        svg(480, 130, _banner(view), label=score, class_="korea-banner"),
        bool(view["conflicts"]) and link(warning, "records"),
        _report(scene, view["missions"][-1]) if flown else _HOW,
        el("div.korea-sides", (el("div.korea-side", _cards(view, seat)) for seat in (0, 1))),
        not view["players"] and el("p.df-panel", "The roster is empty. Add your club's players."),
        tabindex=0,
        class_=flown and "korea-report",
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


def _report(scene: Scene, record: RecordView) -> Markup:
    number = record["number"]
    ending = []
    for event in scene.events:
        if event.kind == "begun":
            number = event.facts["number"]
        elif event.kind == "over" and number == record["number"]:
            ending = [" ", event.text]
    fallen = [
        sortie["name"] + _FATES.get(sortie["fate"], "")
        for sortie in record["planes"]
        if sortie["condition"] == "destroyed"
    ]
    return el(
        "div.df-panel.korea-stack",
        el("h3", f"Report on mission {record['number']}, {title(record)}"),
        el("p", el("b", _verdict(record)), ending),
        score_table(record),
        el("p", f"Planes lost: {listed(fallen, 'and')}." if fallen else "Nobody was shot down."),
    )


def _cards(view: CampaignView, seat: int) -> list[Markup]:
    """Draw a card for each of a side's most experienced active pilots."""
    types = {aircraft["name"] for aircraft in view["aircraft"] if aircraft["seat"] == seat}
    pilots = [p for p in view["pilots"] if p["status"] == "Active" and p["aircraft"] in types]
    pilots.sort(key=lambda pilot: -pilot["experience"])
    return [_card(view, pilot) for pilot in pilots[:_MOST_CARDS]]


def _news(view: CampaignView, pilot: PilotView) -> Iterator[str]:
    for news in view["news"]:
        if news["replaced_by"] == pilot["name"]:
            yield f"replaces {news['name']}"
        elif news["name"] == pilot["name"] and news["earned"]:
            yield f"+{news['earned']} exp."
            if news["promoted"]:
                yield "promoted"
            if news["ace"]:
                yield "now an ace"


def _card(view: CampaignView, pilot: PilotView) -> Markup:
    record = f"{pilot['experience']} exp., {counted(pilot['kills'], 'kill')}"
    news = ", ".join(_news(view, pilot))
    return el(
        "div.df-panel.korea-pilot.korea-card",
        icon_of(view, pilot["aircraft"]),
        el(
            "span",
            el("b", pilot["name"]),
            pilot["ace"] and el("small", " ace"),
            news and el("small", " ", el("span.df-gain", news)),
            skill_badge(pilot["level"], el("small", record)),
        ),
    )


def tray(scene: Scene) -> Markup:
    """Offer the next mission, above the last rolls of the one before."""
    view = campaign(scene)
    last_rolls = bool(view["missions"]) and rolls.of_this_turn(scene)
    if scene.view["outcome"] or not scene.me or scene.in_challenge:
        return join(last_rolls)
    raider = usual_raider(len(view["missions"]))
    club = is_club(view)
    take_off = button(
        icon("play"),
        "Take off",
        look="" if club else "primary",
        title="The flights are chosen and placed for you",
        data_action="@auto:take-off",
        data_focus=True,
    )
    plan = button("Plan it first", title="Choose and place your planes", data_action="@auto:start")
    usual = el(
        "div.df-panel.korea-stack",
        el("h3", f"{'Or fly' if club else 'Next'}: {mission_name(raider)}"),
        el("div.korea-pairs", take_off, plan),
        el("p", _SWEEP if raider is None else _RAID),
    )
    words = icon("list"), "Set up a club mission"
    custom = not scene.shared and link(words, "mission", look="primary" if club else "")
    return join((custom, usual) if club else (usual, custom), last_rolls)
