"""The dot sanity track on the pages. Storyteller always has it, and a percentile campaign may."""

from dataclasses import dataclass

from campaigns.visibility.viewer import Viewer
from endtimes.web.display import Figure, Rating, Remark, Summary
from endtimes.web.rulesets.base import HorrorPanel, saved_horrors
from sheets.fields import Json

THERAPIES = {"derangement": "For the worst derangement, monthly"}


@dataclass(frozen=True)
class Words:
    """Labels for the dot track. A campaign that also has SAN needs ones that tell the two tracks apart."""

    track: str
    editor: str
    humanity: str


def horror_panel(viewer: Viewer, heading: str) -> HorrorPanel:
    template = "dot_sanity/table/horror-panel.html"
    return HorrorPanel("dots", heading, "group-sanity-loss", template, saved_horrors(viewer, "loss"))


def roster_figures(c: Json) -> list[Figure]:
    if not (mind := c["dot_sanity"]):
        return []
    will = mind["willpower"]
    return [
        Figure("T.S.", mind["temporary"], mind["max_temporary"], "ts", adjustable=True),
        Figure("P.S.", mind["permanent"]),
        Figure("Willpower", will["temporary"], will["permanent"], "willpower", adjustable=True),
    ]


def troubles(c: Json) -> list[Remark]:
    if not (mind := c["dot_sanity"]):
        return []
    return [
        Remark("Out of play" if mind["out_of_play"] else ""),
        Remark(f"Derangement dots to place: {mind['dots_owed']}" if mind["dots_owed"] else ""),
        *(Remark(f"{row['name']} {row['dots']}", danger=False) for row in mind["derangements"]),
    ]


def summary(c: Json) -> Summary:
    if not (mind := c["dot_sanity"]):
        return Summary()
    rows = [*mind["lores"], *mind["derangements"], {"name": "Dots owed", "dots": mind["dots_owed"]}]
    return Summary(
        figures=[
            ("T.S.", mind["temporary"]),
            ("P.S.", mind["permanent"]),
            ("Will", mind["willpower"]["permanent"]),
            ("Hum.", mind["humanity"]),
        ],
        ratings=[Rating(row["name"], row["dots"]) for row in rows if row["dots"]],
    )
