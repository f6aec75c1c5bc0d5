"""A log entry as an item of a page's list. What it shows and offers is settled here, for `log/item.html` to draw."""

from jinja2 import Environment, pass_environment
from markupsafe import Markup

from campaigns.actions import in_log
from campaigns.actions.late_clock import tipped
from campaigns.engine.revisions.corrections import overrulable
from campaigns.engine.revisions.undo import may_undo
from campaigns.log.log_entries import Line, LogEntry
from endtimes.web.display import Context
from endtimes.web.fragments import fragment
from endtimes.web.headlines import Headline
from endtimes.web.rulesets import pages_of

MOST_OPEN_STEPS = 9
IN_SECRET = "Rolled in secret. Only the keeper sees the result."


@pass_environment
def log_item(env: Environment, entry: LogEntry, *, controls: bool = True, revealed: bool = False) -> Markup:
    event, shown, result = entry.event, in_log(entry.event.action), entry.result
    lines, steps, rolls = entry.lines, entry.steps, entry.rolls
    rolled, acts = [line for line in lines if line.results], controls and not event.undone
    has_rule = entry.open and (rolled or rolls or "session" in result)
    is_roll = bool(rolls) or entry.is_free_roll
    flags = {
        "news": is_roll or rolled or (event.audience in ("public", "secret") and shown.news),
        "mine": entry.own and not entry.viewer.is_keeper,
        "revealed": revealed,
        "unlogged": not entry.visible or event.folded,
    }
    values: Context = {
        "id": event.pk,
        "seq": event.seq,
        "campaign": event.campaign_id,
        "clock": event.clock,
        "created": event.created.isoformat(timespec="seconds"),
        "undone": event.undone,
        "flags": [flag for flag, applies in flags.items() if applies],
        "result": {key: result[key] for key in ("saves", "last_save", "total", "session") if key in result},
        "secrecy": _secrecy(entry, is_roll=is_roll),
        "real_dice": any(roll.typed for roll in rolls),
        "by": entry.by,
        "steps": steps,
        "rule": pages_of(entry.viewer.campaign).rule(event.action) if has_rule else None,
        **_buttons(entry, acts=acts),
    }
    if not rolled:
        return fragment(env, "log/brief.html", **values, **_brief(env, entry, lines, steps))
    return fragment(
        env,
        "log/rolled.html",
        **values,
        label=entry.label,
        title=entry.title if shown.titled else "",
        headlines=_headlines(env, entry, rolled, acts=acts),
        tipped=bool(controls and entry.viewer.is_keeper and tipped(event)),
        steps_open=controls and shown.steps_open and len(steps) <= MOST_OPEN_STEPS and not rolled[0].grave,
    )


def _secrecy(entry: LogEntry, *, is_roll: bool) -> str:
    if entry.event.audience == "secret" and entry.open:
        return "Secret"
    return "Private" if is_roll and entry.event.audience != "public" else ""


def _buttons(entry: LogEntry, *, acts: bool) -> Context:
    event, as_keeper = entry.event, acts and entry.viewer.is_keeper
    return {
        "revealable": as_keeper and event.revealable,
        "overrulable": as_keeper and bool(overrulable(event)),
        "undo": ("Redo" if event.is_undo else "Undo") if acts and may_undo(entry) else "",
    }


def _headlines(env: Environment, entry: LogEntry, rolled: list[Line], *, acts: bool) -> list[tuple[Line, str]]:
    """Each line, and the buttons that follow from its results. In a group's event, the viewer's own come first."""
    leading = [line for line in rolled if entry.event.character_id or line.id in entry.own]
    return [
        *((line, Headline(env, line).draw("offers", entry) if acts and not line.replaced else "") for line in leading),
        *((line, "") for line in rolled if not (entry.event.character_id or line.id in entry.own)),
    ]


def _brief(env: Environment, entry: LogEntry, lines: list[Line], steps: list[str]) -> Context:
    event, shown = entry.event, in_log(entry.event.action)
    names = (
        ", ".join(line.name for line in lines) if shown.by_name and (len(lines) < 3 or event.action == "ask") else ""
    )
    link = env.get_template(f"log/links/{shown.link}.html").render(entry=entry, e=event) if shown.link else ""
    return {
        "title": names or entry.result.get("label") or entry.title,
        "summary": "" if steps else entry.title if entry.visible else entry.viewer.campaign.worded(IN_SECRET),
        "link": Markup(link) if link else "",
    }
