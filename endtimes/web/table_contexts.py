"""What each of a campaign's live pages is drawn from."""

from campaigns.actions.common.settings import OptionsSerializer
from campaigns.journal import journal_access
from campaigns.log import movements, recaps, sanity_history
from campaigns.members import invites
from campaigns.models import Seat
from campaigns.visibility import tracker
from campaigns.visibility.viewer import Viewer
from endtimes.web import charts
from endtimes.web.markdown import illustrated
from endtimes.web.sheet_contexts import Context
from rules.core import clock
from rules.core.sheet import CHARACTERISTICS, Sheet, plain
from rules.core.world import DURATIONS, World
from rules.percentile import figures, injury
from rules.percentile.skills import values
from rules.storyteller import pools

NPCS_AT_HAND = 8


def _watched(sheet: Sheet, world: World) -> dict[str, int | None]:
    names = world.options.watched
    if world.storyteller:
        known = pools.traits(sheet)
        return {name: known[plain(name)].dots if plain(name) in known else None for name in names}
    return {name: _figure(sheet, name, world) for name in names}


def _figure(sheet: Sheet, name: str, world: World) -> int | None:
    """A skill, a characteristic, Idea, Know or Luck."""
    if plain(name) in CHARACTERISTICS:
        return figures.characteristic(sheet, plain(name))
    if name.title() in figures.NAMED_ROLLS:
        return figures.named_roll(sheet, name.title())
    return values.effective_of(sheet, name, world) if sheet.skill_id(name) else None


def roster_rows(viewer: Viewer, seats: list[Seat]) -> list[Context]:
    def row(seat: Seat) -> Context:
        watched = _watched(seat.sheet, viewer.campaign.world) if viewer.is_keeper else {}
        return viewer.character(seat, brief=True) | {"watched": watched, "acts": viewer.controls(seat)}

    return [row(seat) for seat in seats]


def _overdue(viewer: Viewer, seats: list[Seat]) -> list[Seat]:
    """The dying whose time is up. Nobody dies until the keeper says so."""
    if not viewer.is_keeper or viewer.campaign.world.storyteller:
        return []
    living = {seat.pk: seat for seat in seats + tracker.combatants(viewer) if seat.status == Seat.Status.ACTIVE}
    return [seat for seat in living.values() if injury.out_of_time(seat.sheet, viewer.campaign.world)]


def table(viewer: Viewer, subject: int) -> Context:
    roster = viewer.roster
    newest = viewer.newest_npcs(NPCS_AT_HAND + 1)
    return {
        "regions": ["controls", "party", "others", "link", "show"],
        "party": roster_rows(viewer, sorted(roster.party, key=lambda seat: seat.player_id != viewer.member.pk)),
        "departed": [viewer.character(seat, brief=True) for seat in roster.characters if seat not in roster.party],
        "others": roster_rows(viewer, newest[:NPCS_AT_HAND]),
        "creatures": [(str(seat), seat.sheet.san_loss) for seat in newest if viewer.is_keeper and seat.sheet.san_loss],
        "more": len(newest) > NPCS_AT_HAND,
        "overdue": [(seat.pk, str(seat)) for seat in _overdue(viewer, roster.party + newest)],
    }


def people(viewer: Viewer, subject: int) -> Context:
    members = [member for member in viewer.roster.members.values() if member.active]
    playing = {member: [str(seat) for seat in viewer.roster.party if seat.player_id == member.pk] for member in members}
    open_invites = invites.open_to(viewer) if viewer.is_keeper else []
    return {"regions": ["members"], "playing": playing, "frame": [f"invite-{each.pk}" for each in open_invites]}


def settings(viewer: Viewer, subject: int) -> Context:
    viewer.require_keeper("change the settings")
    return {
        "regions": ["fields"],
        "c": viewer.campaign_json(),
        "rungs": DURATIONS,
        "choices": {key: dict(getattr(field, "choices", {})) for key, field in OptionsSerializer().fields.items()},
        "units": {unit: unit for unit in clock.UNITS},
    }


def frame_only(viewer: Viewer, subject: int) -> Context:
    return {"regions": []}


def notes(viewer: Viewer, subject: int) -> Context:
    everything = viewer.campaign.notes.order_by("-pk").defer("text")
    return {
        "regions": ["entries"],
        "notes": journal_access.readable(viewer, everything),
        "may_edit": journal_access.may_edit,
        "deleted": journal_access.restorable(viewer, everything),
    }


def note(viewer: Viewer, subject: int) -> Context:
    found = journal_access.find(viewer, subject)
    editable = journal_access.may_edit(viewer, found)
    return {
        "regions": ["text", *(["editor"] if editable else [])],
        "note": journal_access.note_json(viewer, found),
        "pictures": found.pictures,
        "html": illustrated(found),
    }


def recap(viewer: Viewer, subject: int) -> Context:
    told = recaps.Recap(viewer, subject, charted=charts.MOST_SESSIONS)
    seats = [seat for seat in viewer.roster.characters if viewer.controls(seat) and seat.in_play]
    drawn = {
        track: charts.of_party(
            {
                (seat.pk, str(seat)): sanity_history.outline(told.accounts[seat.pk], track, told.periods)
                for seat in seats
            },
            track,
        )
        for track in movements.tracks(viewer.campaign.world)
    }
    return {
        "regions": ["recap"],
        "recap": told.json(),
        "charts": drawn,
        "reach": told.reach,
        "whole": told.reach == told.periods,
    }
